"""Writing up on the referee's screen. The pages are model-written."""

import re

import pytest

from tests.commands.test_writeup import AFTER_CLEAR, CLEAR, PARTY, UNCLEAR, hp, page
from tests.served import PHONE, Tab, fetch, post


@pytest.fixture
def server(ref, serve):
    ref.play(PARTY)
    return serve(ref)


def pasted(server, text):
    reply = post(f"{server.referee}writeup", text=text)
    return server.open(reply.headers["location"].rpartition("/")[2].partition("#")[0])


@pytest.mark.browser
def test_a_page_is_pasted_answered_changed_and_recorded(server, visit):
    server.ref.play("add Leader --monster --hp 16")
    screen = visit(server.referee, PHONE)
    screen.click("text=Write up")
    screen.fill(
        "#text",
        "The sign reads <script>alert('welcome')</script>\n"
        "zork hits bran for 4\n"
        "kesh hits zork for 2\n"
        "leader hits kesh for 2, bran frobnicates 3\n",
    )
    screen.click("text=Read it")
    screen.select_option("#line-2 select", "Leader")
    assert screen.locator("text=Record it all").count() == 0
    assert screen.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    screen.click("#line-2 >> text=From here on")
    screen.wait_for_selector("#line-3.read")
    screen.reload()
    screen.fill("#line-4 [name=typed]", "bran -3")
    screen.keyboard.press("Enter")
    screen.wait_for_selector("#line-4.read")
    screen.click("#line-3 summary")
    screen.fill("#line-3 [name=typed]", "hit Leader 5 --by Kesh")
    screen.keyboard.press("Enter")
    screen.wait_for_selector(".tile:has-text('11/16')")
    assert hp(server.ref) == {"Bran": 24, "Kesh": 18, "Leader": 16}
    screen.dblclick("text=Record it all")
    screen.wait_for_selector("text=Recorded as")
    assert hp(server.ref) == {"Bran": 17, "Kesh": 16, "Leader": 11}


def test_a_likely_reading_is_a_button(server):
    server.ref.play("add Gnoll --monster --count 2 --hp 9")
    pasted(server, "bran hits gnoll for 4").press("hit Gnoll-2 4 --by Bran").press("Record it all")
    assert server.ref.sees("Gnoll-2", "hp") == 5


def test_the_dice_survive_a_reload_and_are_those_recorded(server):
    server.ref.play("add Giant --monster --hp 9000")
    tab = pasted(server, "hit Giant d1000")
    assert Tab(tab.url).text == tab.text
    rolled = int(re.search(r"d1000 = ([0-9]+)", tab.text)[1])
    tab.press("Record it all")
    assert server.ref.sees("Giant", "hp") == 9000 - rolled


def test_a_second_tap_or_a_second_tab_records_nothing_more(server):
    tab = pasted(server, CLEAR)
    url, key, other = tab.url, tab.value("[name=record]"), Tab(tab.url)
    assert [post(url, record=key).status for _ in range(2)] == [303, 303]
    assert "no longer waiting" in other.press("Record it all").text
    assert hp(server.ref) == AFTER_CLEAR


def test_if_the_log_has_moved_the_page_is_shown_again_first(server):
    tab = pasted(server, "kesh -5")
    server.ref.says("hit Kesh 1")
    assert "Nothing was recorded" in tab.press("Record it all").text
    assert ("12/18" in tab.text, server.ref.sees("Kesh", "hp")) == (True, 17)
    tab.press("Record it all")
    assert server.ref.sees("Kesh", "hp") == 12


def test_answers_outlast_the_server_and_an_edit_of_the_page(server, serve):
    pasted(server, UNCLEAR).press("Answer", typed="bran -4")
    server.stop()
    server = serve(server.ref)
    assert "Record it all" in server.open("writeup").follow("the pasted page: .*").text
    tab = pasted(server, UNCLEAR.replace("kesh -5", "kesh -6"))
    assert "earlier answers for 1 line" in tab.text
    tab.press("Record it all")
    assert hp(server.ref) == {"Bran": 18, "Kesh": 12}
    assert "Not yet recorded" not in server.open("writeup").text


def test_another_page_gets_none_of_the_answers(server):
    pasted(server, UNCLEAR).press("Answer", typed="bran -4")
    assert "1 line to answer" in pasted(server, "kesh -1\nzork hits bran for 4\nkesh -3").text


def test_a_long_page_fits_and_an_outsize_or_empty_one_is_refused(server):
    url = f"{server.referee}writeup"
    assert post(url, text=("é" * 5000 + "\n") * 90).status == 303
    refused = post(url, text="so it goes\n" * 2001)
    assert (refused.status, "the limit is 2,000" in refused.text) == (400, True)
    assert refused.text.count("so it goes") == 2001
    assert "the limit is 1 MB" in post(url, text=("x" * 5000 + "\n") * 201).text
    assert "is empty" in post(url, text=" ").text


def test_players_have_no_such_page(server):
    assert [fetch(server.table + path).status for path in ("writeup", "reading", "written")] == [404] * 3


def test_a_page_that_was_recorded_from_a_file_can_be_amended_but_not_repeated(server):
    server.ref.says(f"writeup {page(CLEAR)} --yes")
    tab = pasted(server, CLEAR.replace("for 8", "for 5"))
    assert "Record it all" not in tab.text
    tab.follow("Record only what differs.*").press("Record it all")
    assert hp(server.ref) == AFTER_CLEAR | {"Gnoll-1": 6}


def test_answers_outlast_an_undo(server):
    pasted(server, UNCLEAR).press("Answer", typed="bran -4").press("Record it all")
    server.ref.says("undo")
    pasted(server, UNCLEAR).press("Record it all")
    assert hp(server.ref) == {"Bran": 18, "Kesh": 13}


def test_amending_keeps_the_referees_word_on_a_line_that_is_unchanged(server):
    text = "bran -1\nkesh -5\nbran -2\nbran -3\n"
    pasted(server, text).press("Change", within="#line-2", typed="kesh -4").press("Record it all")
    server.ref.says(f"writeup {page(text.replace('-1', '-6'))} --amend --yes")
    assert hp(server.ref) == {"Bran": 13, "Kesh": 14}


def test_an_edit_that_is_unclear_is_asked_about(server):
    server.ref.says(f"writeup {page(CLEAR)} --yes")
    tab = pasted(server, CLEAR.replace("bran hits g1", "zork hits g1")).follow("Record only what differs.*")
    tab.press("Answer", typed="hit Gnoll-1 2 --by Kesh").press("Record it all")
    assert hp(server.ref) == AFTER_CLEAR | {"Gnoll-1": 9}


def test_choosing_a_reading_that_names_a_stranger_holds_for_the_rest(server):
    server.ref.play("add Leader --monster --hp 16")
    tab = pasted(server, "ldr hits bran for 4\nkesh hits ldr for 2")
    tab.press("hit Bran 4 --by Leader").press("Record it all")
    assert hp(server.ref) == {"Bran": 20, "Kesh": 18, "Leader": 14}
