"""Correcting from the pages: trying, previewing and recording."""

import random
import re
import shutil
from urllib.parse import quote

import pytest

from tests.random_play import campaign_for, story_line
from tests.referee import Referee
from tests.served import Tab, fetch, post


@pytest.fixture
def server(dispute, serve):
    return serve(dispute)


def test_a_preview_shows_what_would_change_and_records_nothing(server):
    stored = server.ref.path.read_bytes()
    tab = server.open("entry?n=6").press("Void")
    assert "Bran: HP 4 →" in tab.text
    assert server.ref.path.read_bytes() == stored


def test_the_dice_and_cards_of_a_preview_are_those_recorded(ref, serve):
    ref.play("rules advanced\nadd Bran --hp 900 --con 12\nhit Bran 1")
    server = serve(ref)
    for _ in range(4):
        tab = server.open("entry?n=4").press("Insert after", inserted="hit Bran d100")
        (shown,) = [each for each in tab.texts("#tried p") if each.startswith("Bran takes")]
        assert Tab(tab.url).text == tab.text
        tab.press("Record it")
        assert shown in server.open(f"entry?n={server.last_entry()}").texts("dd")


@pytest.mark.parametrize("seed", range(3))
def test_random_corrections_by_clicks_leave_what_their_previews_showed(seed, serve):
    campaign_for(seed, "random.db", length=40, corrections=0.1)[0].close()
    server, dice, recorded = serve(Referee("random.db")), random.Random(seed), 0
    for _ in range(7):
        tab = server.open(f"entry?n={dice.randint(5, server.last_entry())}")
        button = dice.choice(tab.texts("main button"))
        field = {"Amend": "line", "Insert": "inserted", "Move": "beside"}.get(button.split()[0])
        typed = dice.randint(5, server.last_entry()) if field == "beside" else story_line(dice)
        if tab.press(button, **({field: typed} if field else {})).status == 400:
            assert tab.texts("form [role=alert]")
            continue
        if offers := tab.texts(".end button"):
            assert tab.press(re.escape(offers[0]), within=".end").status == 200
        ends, told = tab.texts(".end"), tab.texts("#tried p:not(.bold, [class=''])")
        assert tab.press("Record (it|them)").status == 200
        assert server.open("review").texts(".end") == ends
        assert set(told) <= set(server.open("log").texts(".log p"))
        recorded += 1
    assert recorded


def test_the_table_says_that_undo_would_take_back_the_correction_and_not_its_blow(server):
    server.open("entry?n=6").press("Amend", line="hit Bran 2", why="misheard").press("Record it")
    assert server.open().texts("#last a") == ['amend 6 "hit Bran 2" --why misheard']


def test_a_reason_is_recorded_as_it_was_typed(server):
    why = 'it\'s "off" <b> & # $HOME'
    server.open("entry?n=6").press("Void", why=why).press("Record it")
    assert server.ref.asks("why 6")["corrections"][0]["why"] == why


def test_several_corrections_are_tried_as_one_and_recorded_together(server):
    tab = server.open("entry?n=5").press("Amend", line="hit Bran 6")
    tab.follow("Try another with it")
    assert "amended by entry 12" in tab.text
    tab.follow("9").press("Void")
    assert (len(tab.texts("#tried li")), server.last_entry()) == (2, 11)
    assert len(Tab(tab.url).follow("Leave out the last").texts("#tried li")) == 1
    tab.press("Record them")
    assert tab.texts("#recorded")[0].startswith("Recorded as entries 12 and 13.")
    assert [server.ref.asks(f"why {entry}")["status"] for entry in (5, 9)] == ["amended", "voided"]


def test_one_that_is_being_tried_can_itself_be_corrected(server):
    tab = server.open("entry?n=5").press("Insert after", inserted="hit Ilse 3")
    tab.follow("Try another with it").follow("12").press("Amend", line="hit Ilse 14").press("Record them")
    assert server.ref.asks("why 12")["corrections"][0]["line"] == "hit Ilse 14"


@pytest.mark.parametrize(
    ("place", "link"), [("", "6"), ("log?search=hit", "6"), (f"why?who={quote('Bran#3')}", "6")]
)
def test_recording_leads_back_to_where_the_referee_was(server, place, link):
    tab = (
        server.open(place).follow(link).press("Amend", line="hit Nobody 3").press("Amend", line="hit Bran 3")
    )
    assert Tab(tab.url).follow("Leave it").url == server.referee + place
    tab.press("Record it")
    assert re.sub("[?&]recorded=.*", "", tab.url) == server.referee + place
    assert tab.texts("#recorded")[0].startswith("Recorded as entry 12.")


@pytest.mark.parametrize("back", ["//elsewhere.test/", "http://elsewhere.test/", "../log", "do", "log?\nx"])
def test_it_leads_back_only_to_one_of_the_referees_pages(server, back):
    tab = server.open("log").follow("6").press("Void", back=back)
    assert tab.page.find("a", string="Leave it")["href"] == "./entry?n=6"


def test_a_second_tap_on_record_records_nothing_more(server):
    url = server.open("entry?n=5").press("Insert after", inserted="hit Ilse 1").url
    assert [post(url, record="all").status for _ in range(2)] == [303, 303]
    assert server.last_entry() == 12


def test_amending_and_inserting_share_no_field(server):
    tab = server.open("entry?n=6")
    assert (tab.value("#amend [name=line]"), tab.value("#insert [name=inserted]")) == ("hit Bran 11", "")
    assert "Give the line to insert first" in tab.press("Insert after").text


def test_an_entry_is_inserted_before_another(server):
    server.open("entry?n=6").press("Insert before", inserted="heal Bran 10").press("Record it")
    assert " 5 12 6 " in " ".join(server.open("log?n=6").texts(".log .number"))
    # 24 - 16 + 10 - 11
    assert "[7/24 HP]" in server.open("entry?n=6").text


@pytest.mark.parametrize(("button", "beside"), [("Move before", 7), ("Move after", 6)])
def test_an_entry_is_moved(server, button, beside):
    tab = server.open("entry?n=8").press(button, beside=beside).press("Record it")
    assert " 6 8 7 9 " in " ".join(tab.follow("See it in the log").texts(".log .number"))


def test_a_move_to_before_its_creature_exists_is_refused(server):
    tab = server.open("entry?n=8").press("Move before", beside=3)
    assert "who is not added until entry 3" in tab.texts("#move [role=alert]")[0]
    assert (tab.value("[name=beside]"), server.last_entry()) == ("3", 11)


def test_what_is_tried_is_told_as_it_would_read_after_them_all(server):
    tab = server.open("entry?n=6").press("Amend", line="hit Bran 2")
    assert "[6/24 HP]" in tab.texts("#tried li")[0]
    tab.follow("Try another with it").follow("5").press("Void")
    assert "[22/24 HP]" in tab.texts("#tried li")[0]


def test_a_refusal_keeps_the_form_and_gives_the_cause_beside_it(server):
    tab = server.open("entry?n=6").press("Insert after", inserted="bind Zed", why="Ilse says so")
    assert tab.status == 400
    assert "Zed" in tab.texts("#insert [role=alert]")[0]
    assert (tab.value("[name=inserted]"), tab.value("#insert [name=why]")) == ("bind Zed", "Ilse says so")
    assert (tab.value("[name=line]"), tab.value("#amend [name=why]")) == (
        "hit Bran 11",
        "a slip at the table",
    )


def grow(ref):
    ref.says("hit Ilse 1")
    return "showing entry 12, and the log has reached 13"


def swap(ref):
    shutil.copy("other.db", ref.path)
    return "has since been replaced by another"


@pytest.mark.parametrize("change", [grow, swap])
def test_a_stale_page_is_refused_with_the_cause_and_writes_nothing(server, change):
    ref = server.ref
    Referee(shutil.copy(ref.path, "other.db")).says("void 5 --why other")
    ref.says("void 6 --why missed")
    entry, review, seen = server.open("entry?n=9"), server.open("review"), server.seen()
    preview, mend = (server.open("entry?n=9").press("Void") for _ in range(2))
    cause, stored = change(ref), ref.path.read_bytes()
    for refused in (
        entry.press("Amend", line="heal Bran 2"),
        review.press(".*"),
        preview.press("Record it"),
        mend.press(".*", within=".end"),
        post(f"{server.referee}do", action="undo", seen=seen),
    ):
        assert (refused.status, cause in refused.text) == (400, True)
    assert "Record it" not in preview.texts("button")
    assert ref.path.read_bytes() == stored
    # The form that was kept now belongs to the log as it is.
    entry.press("Amend").press("Record it")
    assert ref.asks("why 9")["corrections"][0]["line"] == "heal Bran 2"


def test_a_preview_that_is_not_kept_is_refused(server):
    reply = post(f"{server.referee}preview?with=gone", record="all")
    assert (reply.status, "no longer kept" in reply.text, server.last_entry()) == (400, True, 11)


def test_a_player_is_told_nothing_of_what_was_recorded(server):
    query = server.open("entry?n=6").press("Void").press("Record it").url.rpartition("&")[2]
    assert query.startswith("recorded=")
    for link in (server.table, server.players["Bran"]):
        for path in ("", "stories", "board"):
            assert fetch(f"{link}{path}?{query}").body == fetch(link + path).body
