"""Open pages keep up with the log, or say why not, whatever the browser and the network do."""

import shutil
import signal
from pathlib import Path

import pytest

from tests.served import PHONE, post

pytestmark = pytest.mark.browser
PLAYERS = ("Bran", "Ilse", "Kesh", "Odo", "Wren")
# `cut()` makes the streams that are open carry nothing more, and does not close them.
LOSSY = """
    const plain = fetch;
    let cuts = 0;
    window.cut = () => cuts++;
    window.fetch = async (url, options) => {
      const born = cuts, response = await plain(url, options);
      if (url !== "events") return response;
      const transform = (chunk, onward) => born === cuts && onward.enqueue(chunk);
      return new Response(response.body.pipeThrough(new TransformStream({ transform })), response);
    };
"""
HIDE = """hidden => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
def server(ref, serve):
    ref.play("\n".join(["rules advanced", *(f"add {name} --hp 24 --con 12 --save 13" for name in PLAYERS)]))
    return serve(ref)


@pytest.fixture
def tab(browser, troubles):
    """Tabs of one browser, which share its connections and a clock that the test can move."""
    context = browser.new_context()
    context.set_default_timeout(20_000)
    context.on("weberror", lambda error: troubles.append(error.error))
    context.add_init_script(LOSSY)
    context.clock.install()

    def open_tab(link, hidden=False):
        page = context.new_page()
        if hidden:
            page.add_init_script(f"({HIDE})(true)")
        else:
            page.add_init_script("document.addEventListener('shown', () => (window.heard = true))")
        page.goto(link)
        if not hidden:
            page.wait_for_function("() => window.heard")
        return page

    yield open_tab
    context.close()


def shows(page, where, words):
    page.locator(where, has_text=words).first.wait_for()


def stop_the_clock(page):
    """So that no retry can do what the test expects of something else."""
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 3)


def enter(screen, line):
    screen.fill("#line", line)
    screen.press("#line", "Enter")


@pytest.mark.parametrize("hidden", [False, True])
def test_many_tabs_leave_a_connection_for_the_next_blow(server, tab, hidden):
    phones = [tab(server.players[name], hidden) for name in PLAYERS]
    screen = tab(server.referee)
    enter(screen, "hit Wren 7")
    shows(screen, ".tile", "17/24")
    phones[-1].evaluate(HIDE, False)
    shows(phones[-1], ".face", "Jack")
    assert [page.is_hidden("#offline") for page in (*phones, screen)] == [True] * 6


def test_a_stream_that_dies_in_silence_is_replaced(server, tab):
    phone = tab(server.players["Bran"])
    phone.evaluate("cut()")
    server.ref.says("hit Bran 7")
    assert "Jack" not in phone.inner_text("main")
    phone.clock.fast_forward(11_000)
    shows(phone, ".face", "Jack")
    assert phone.is_hidden("#offline")


@pytest.mark.skipif(not hasattr(signal, "SIGSTOP"), reason="Windows cannot suspend by a signal")
def test_a_suspended_server_is_noticed_and_so_is_its_return(server, tab):
    phone = tab(server.players["Bran"])
    server.process.send_signal(signal.SIGSTOP)
    try:
        phone.clock.fast_forward(11_000)
        shows(phone, "#offline", "Not connected")
    finally:
        server.process.send_signal(signal.SIGCONT)
    phone.wait_for_selector("#offline", state="hidden")
    server.ref.says("hit Bran 7")
    shows(phone, ".face", "Jack")


@pytest.mark.parametrize(
    "waking",
    [
        "document.dispatchEvent(new Event('visibilitychange'))",
        "dispatchEvent(new Event('online'))",
        "dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))",
    ],
)
def test_a_phone_that_wakes_catches_up_with_no_wait(server, tab, waking):
    phone = tab(server.players["Bran"])
    stop_the_clock(phone)
    phone.evaluate("cut()")
    server.ref.says("hit Bran 7")
    assert "Jack" not in phone.inner_text("main")
    phone.evaluate(waking)
    shows(phone, ".face", "Jack")


@pytest.mark.parametrize("how", ["restored", "synced", "synced unheard"])
def test_a_screen_follows_a_log_that_goes_back(server, tab, how):
    ref = server.ref
    ref.says("backup earlier.db")
    ref.play("hit Bran 1\nhit Bran 1\nhit Bran 1")
    screen = tab(server.referee)
    if how == "synced unheard":
        screen.evaluate("cut()")
    if how == "restored":
        ref.says("backup --restore earlier.db")
    else:
        Path(shutil.copy("earlier.db", "arriving.db")).replace(ref.path)
    if how == "synced unheard":
        enter(screen, "hit Bran 2")
        shows(screen, "#outcome", "Nothing was recorded")
    screen.locator(".tile", has_text="21/24").wait_for(state="detached")
    enter(screen, "hit Bran 7")
    shows(screen, ".tile", "17/24")
    assert screen.get_attribute("#clock", "data-seen") == server.seen()


def test_a_retired_characters_phone_says_so_and_carries_on_when_they_are_back(server, visit):
    phone = visit(server.players["Bran"], PHONE)
    server.ref.says("retire Bran")
    shows(phone, "#left", "no longer in the campaign")
    assert phone.is_hidden("#offline")
    server.ref.says("undo")
    shows(phone, "h1", "Bran")
    server.ref.says("hit Bran 7")
    shows(phone, ".face", "Jack")


def test_a_renewed_link_says_so(server, tab):
    phone = tab(server.players["Bran"])
    post(f"{server.referee}renew", holder="Bran#3")
    shows(phone, "#offline", "Ask the referee for a new one")
