"""The referee's pages record only what was meant: double taps, slow links, refusals and stale screens."""

import shutil
import time
from contextlib import nullcontext
from itertools import cycle
from pathlib import Path

import pytest

from tests.referee import Referee
from tests.served import pause, post

TABLET = {"width": 1024, "height": 768}
GAPS = (0.08, 0.25, 0.4)
PARTY = """
    rules advanced
    add Bran --hp 24 --con 12 --save 13
    add Ilse --hp 24 --con 12 --save 13 --class Seer
    add Pim --hp 9 --con 12
"""
FAILED_SAVES = "hit Bran 19 --card 7\nhit Ilse 19 --card 7\nsave Bran 15\nsave Ilse 15"
# The worst that a redraw could do: a button over the whole page.
TRAP = """() => document.body.insertAdjacentHTML("beforeend",
    `<button id="trap" style="position: fixed; inset: 0; z-index: 99">Trap</button>`) ||
    document.getElementById("trap").addEventListener("click", () => (window.sprung = true))"""
UNFOLD = """() => document.querySelectorAll("details").forEach((each) => {
    each.removeAttribute("name");
    each.open = true;
}) ?? document.querySelectorAll("form").forEach((form) => (form.noValidate = true))"""


@pytest.fixture
def server(ref, serve):
    ref.play(PARTY)
    return serve(ref)


class Finger:
    """Each tap carries its own time, as a real one does, so a busy machine cannot stretch the gap."""

    def __init__(self, page, touch=False):
        self.page, self.touch, self.input = page, touch, page.context.new_cdp_session(page)

    def tap(self, target):
        x, y = target.evaluate("""(each) => {
            each.scrollIntoView({ block: "center" });
            const box = each.getClientRects()[0];
            return [box.x + box.width / 2, box.y + box.height / 2];
        }""")
        pause(self.page)
        self.at, self.time = {"x": x, "y": y}, time.time()
        self.again(0)

    def again(self, gap):
        press = {**self.at, "button": "left", "clickCount": 1}
        touch = {"touchStart": {"touchPoints": [self.at]}, "touchEnd": {"touchPoints": []}}
        method = f"Input.dispatch{'Touch' if self.touch else 'Mouse'}Event"
        mouse = {"mousePressed": press, "mouseReleased": press}
        for name, details in (touch if self.touch else mouse).items():
            self.input.send(method, {"type": name, "timestamp": self.time + gap, **details})

    def double_tap(self, target, gap):
        self.tap(target)
        time.sleep(max(0, self.time + gap - time.time()))
        self.again(gap)


def answered(page):
    page.wait_for_selector("#outcome > *", state="attached")
    page.wait_for_selector("#outcome .sending", state="detached")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True).first


def press(page, name):
    pause(page)
    button(page, name).click()


def choose(page, name):
    pause(page)
    page.locator(".tile label", has_text=name).click()
    page.wait_for_selector("#amount:focus")


def strike(page, name, amount):
    choose(page, name)
    page.keyboard.type(f"{amount}\n")


def lines_after(server, entry):
    return [row[0] for row in server.ref.sql("SELECT line FROM entries WHERE id > ? ORDER BY id", entry)]


def follows(page, server):
    page.wait_for_selector(f'#clock[data-seen="{server.seen()}"]')


def replace_file(server, other):
    Path(shutil.copy(other, "arriving.db")).replace(server.ref.path)


def lose_entries(server, other):
    """The server tells of the loss, and only then has the screen its last shape."""
    replace_file(server, other)
    assert "lacks entries recorded here" in server.process.stderr.readline()


def held_orders(page):
    held = []
    page.route("**/do", lambda route: held.append(route))
    return held


def next_of(page, held):
    while not held:
        page.wait_for_timeout(10)
    return held.pop(0)


@pytest.mark.browser
class TestDoubleTaps:
    @pytest.mark.parametrize("touch", [False, True])
    def test_on_every_button_of_the_screen(self, server, visit, touch):
        server.ref.play(f"""
            add Oda --hp 9 --con 9
            party Scouts Oda
            party main
            fight Ford
            stock Bran 2 potions
            afflict Bran prone
            {FAILED_SAVES}
            hit Pim 10 --card 2
        """)
        shutil.copy(server.ref.path, "before.db")
        page, before, orders = visit(server.referee, TABLET, has_touch=touch), server.last_entry(), []
        page.on("request", lambda request: request.method == "POST" and orders.append(request))
        page.evaluate(UNFOLD)
        finger, buttons = Finger(page, touch), page.locator("button")
        assert buttons.count() > 25
        for index, gap in zip(range(buttons.count()), cycle(GAPS)):
            # As typing would, since two buttons may give the same order.
            page.evaluate("document.dispatchEvent(new Event('input'))")
            target = page.locator("button:not(#outcome *)").nth(index)
            name, sends = target.evaluate("(each) => [each.textContent, each.type === 'submit']")
            orders.clear()
            with page.expect_request("**/do") if sends else nullcontext():
                finger.tap(target)
            page.wait_for_selector("#outcome .sending", state="detached")
            page.evaluate(TRAP)
            finger.again(gap)
            assert not page.evaluate("document.getElementById('trap').remove() ?? window.sprung"), name
            assert len(orders) == sends, name
            if server.last_entry() != before:
                lose_entries(server, "before.db")
                # A page still on its way down the stream would move the next button.
                page.reload()
                page.evaluate(UNFOLD)

    @pytest.mark.parametrize("touch", [False, True])
    def test_one_on_spend_spends_for_one_and_a_later_tap_for_the_next(self, server, visit, touch):
        server.ref.play(FAILED_SAVES)
        shutil.copy(server.ref.path, "before.db")
        page, before = visit(server.referee, TABLET, has_touch=touch), server.last_entry()
        finger = Finger(page, touch)
        for gap in GAPS:
            if server.last_entry() != before:
                lose_entries(server, "before.db")
            follows(page, server)
            page.evaluate("document.dispatchEvent(new Event('input'))")
            finger.double_tap(button(page, "Spend 1 HP"), gap)
            answered(page)
            assert lines_after(server, before) == ["spend Bran --on save"]
        time.sleep(0.6)
        finger.again(time.time() - finger.time)
        page.wait_for_selector(".owed", state="detached")
        assert lines_after(server, before + 1) == ["spend Ilse --on save"]

    def test_one_on_a_name_leaves_it_chosen(self, server, visit):
        page = visit(server.referee, TABLET)
        Finger(page).double_tap(page.locator(".tile label", has_text="Bran"), 0.15)
        page.wait_for_selector("#amount:focus")
        assert page.inner_text("#chosen") == "Bran"

    def test_one_does_not_reach_the_next_page(self, dispute, serve, visit):
        server = serve(dispute)
        page = visit(f"{server.referee}entry?n=6", TABLET)
        finger = Finger(page)
        for name, gap in (("Void", 0.4), ("Record it", 0.25)):
            with page.expect_navigation():
                finger.tap(button(page, name))
            page.evaluate(TRAP)
            finger.again(gap)
            assert not page.evaluate("document.getElementById('trap').remove() ?? window.sprung"), name
        assert server.last_entry() == 12


@pytest.mark.browser
class TestSlowLinks:
    def test_blows_wait_their_turn_and_a_refusal_among_them_is_told(self, server, visit):
        page, before = visit(server.referee, TABLET), server.last_entry()
        held = held_orders(page)
        for name, amount in (("Bran", 1), ("Bran", 1), ("Pim", "many"), ("Ilse", 2)):
            strike(page, name, amount)
        assert page.inner_text(".sending") == "Sending: Hit Bran 1; Hit Bran 1; Hit Pim many; Hit Ilse 2"
        press(page, f"Undo {before}")
        choose(page, "Pim")
        for _ in range(5):
            next_of(page, held).continue_()
        answered(page)
        assert lines_after(server, before) == ["hit Bran 1", "hit Bran 1", "hit Ilse 2"]
        assert "Not recorded: Hit Pim many." in page.inner_text("#outcome")
        assert f"Not recorded: Undo {before}." in page.inner_text("#outcome")
        assert page.inner_text("#chosen") == "Pim"

    def test_when_the_link_fails_what_was_not_sent_is_listed(self, server, visit):
        page, before = visit(server.referee, TABLET), server.last_entry()
        held = held_orders(page)
        strike(page, "Bran", 3)
        strike(page, "Ilse", 2)
        next_of(page, held).abort()
        answered(page)
        assert "whether this was recorded: Hit Bran 3." in page.inner_text("#outcome")
        assert "Not sent: Hit Ilse 2." in page.inner_text("#outcome")
        assert (held, lines_after(server, before)) == ([], [])

    def test_an_impatient_tap_or_key_is_no_second_order(self, server, visit):
        page, before = visit(server.referee, TABLET), server.last_entry()
        held, finger = held_orders(page), Finger(page)
        finger.tap(button(page, "Next round"))
        finger.again(2)
        page.keyboard.press("Enter")
        next_of(page, held).continue_()
        answered(page)
        assert lines_after(server, before) == ["round"]


@pytest.mark.browser
class TestChoosing:
    def test_a_refused_order_can_be_mended_but_does_not_join_the_next(self, server, visit):
        page, before = visit(server.referee, TABLET), server.last_entry()
        strike(page, "Bran", "")
        answered(page)
        assert page.inner_text("#chosen") == "Bran"
        page.keyboard.type("2\n")
        answered(page)
        strike(page, "Bran", "many")
        answered(page)
        strike(page, "Ilse", 3)
        answered(page)
        assert lines_after(server, before) == ["hit Bran 2", "hit Ilse 3"]
        assert page.inner_text("#chosen") == ""

    def test_tapping_a_bleed_chooses_who_bleeds(self, server, visit):
        server.ref.says("hit Pim 11 --card 6")
        page = visit(server.referee, TABLET)
        page.locator(".tile [data-choose]", has_text="bleeding").click()
        page.wait_for_selector("#amount:focus")
        assert page.inner_text("#chosen") == "Pim"

    def test_enter_in_no_other_field_presses_hit(self, server, visit):
        page = visit(server.referee, TABLET)
        page.evaluate(UNFOLD)
        page.evaluate("""() => addEventListener("submit", (event) => {
            (window.pressed ??= []).push(event.submitter.value);
            event.preventDefault();
            event.stopPropagation();
        }, true)""")
        for field in page.locator(":is(input, select)[form=act]").all():
            field.press("Enter")
        pressed = page.evaluate("pressed")
        assert ("new-party" in pressed, "hit" in pressed) == (True, False)


@pytest.mark.browser
def test_a_warnings_button_and_a_result_go_when_the_log_moves_on(server, visit):
    server.ref.says("hit Pim 11 --card 6")
    page = visit(server.referee, TABLET)
    page.fill("#line", "rest 3 days")
    page.keyboard.press("Enter")
    button(page, "Go on anyway").wait_for()
    server.ref.says("hit Bran 1")
    button(page, "Go on anyway").wait_for(state="detached")
    shutil.copy(server.ref.path, "other.db")
    strike(page, "Bran", 2)
    answered(page)
    Referee("other.db").says("hit Ilse 3")
    lose_entries(server, "other.db")
    follows(page, server)
    assert page.inner_text("#outcome") == ""


def test_a_stale_screen_passes_no_warning_and_acts_on_no_other_party(server):
    seen = server.last_entry()
    server.ref.says("hit Pim 11 --card 6")
    assert "the log has reached" in server.do(seen, words='["rest", "3", "days", "--anyway"]').text
    server.ref.says("party Scouts Ilse")
    assert "was showing main, and Scouts is at the table now" in server.do(seen, action="round").text
    assert server.last_entry() == seen + 2


@pytest.mark.parametrize("order", [{"action": "undo"}, {"action": "round"}, {"line": "bran -2"}])
def test_no_order_reaches_a_log_that_the_screen_never_showed(server, order):
    Referee(shutil.copy(server.ref.path, "other.db")).says("hit Ilse 3")
    server.ref.says("hit Bran 1")
    seen = server.seen()
    replace_file(server, "other.db")
    reply = post(f"{server.referee}do", seen=seen, **order)
    assert (reply.status, "replaced by another" in reply.text) == (400, True)
    assert lines_after(server, 5) == ["hit Ilse 3"]


def test_a_late_save_is_made_under_the_name_that_the_saver_had_then(server):
    server.ref.play("""
        hit Bran 19 --card 7
        round 2
        set Bran name=Wolf --why cursed
        set Ilse name=Bran --why disguised
    """)
    assert server.open().press("Passes").status == 200
    assert "save Bran pass --blow 6" in lines_after(server, 9)[0]
    assert server.open().texts(".owed button") == []
