"""Loose ends on the pages: their offers, their count, and the saves that are owed."""

import json
import re
from urllib.parse import quote

import pytest

from tests.served import played

TWO_LEGS = """
    rules advanced
    add Bran --hp 40 --con 12 --save 13
    hit Bran 31 --card 2
    hit Bran 1 --card 3
"""


def reviewed(ref):
    return json.loads(ref.tries("review --json").out)["items"]


def test_each_offer_is_a_button_in_reviews_order_on_a_preview_and_on_review(serve):
    server = serve(played("moved-blow"))
    tab = server.open("entry?n=11").press("Amend", line="hit Pim 14 --by Ogre")
    previewed, heading = tab.texts(".end button"), tab.texts("h2.part")
    tab.press("Record it")
    items = reviewed(server.ref)
    assert len(items) > 1
    labels = [offer["label"] for item in items for offer in item["offers"]]
    assert previewed == server.open("review").texts(".end button") == labels
    assert heading == [f"{len(items)} loose ends would be left"]
    assert (
        server.open("review").texts("h1") == server.open().texts("header a") == [f"{len(items)} loose ends"]
    )


def test_owed_saves_are_counted_on_the_table_as_on_review(ref, serve):
    ref.play(TWO_LEGS)
    server = serve(ref)
    assert server.open().texts("header a") == server.open("review").texts("h1") == ["2 loose ends"]


def test_a_preview_tells_the_story_first(serve):
    tab = (
        serve(played("would-she-have-lived")).open("entry?n=6").press("Insert before", inserted="heal Yrsa 7")
    )
    assert tab.texts("main h2")[0] == "In the story"
    assert "Yrsa survives the blow in entry 6, at -4." in tab.texts(".changes")[0]
    assert len(tab.page.select(".changes a[href^='entry?n=6']")) >= 1


def saves(ref):
    rows = ref.sql("SELECT data FROM events WHERE type = 'save-made'")
    return [
        (each["blow"], each.get("roll") or each["declared"]) for each in (json.loads(row[0]) for row in rows)
    ]


@pytest.mark.parametrize("since", ["", "round 2"])
@pytest.mark.parametrize(
    ("place", "button", "typed", "result"),
    [
        ("review", "Bran rolled", {"die": 4}, 4),
        ("review", "Bran passed", {}, "pass"),
        ("review", "Bran failed", {}, "fail"),
        ("", "Save", {"roll": 4}, 4),
        ("", "Passes", {}, "pass"),
        ("", "Fails", {}, "fail"),
    ],
)
def test_the_second_of_two_owed_saves_is_settled_and_counts_from_its_blow(
    ref, serve, since, place, button, typed, result
):
    ref.play(TWO_LEGS + since)
    server = serve(ref)
    tab = server.open(place).press(button, within=":is(.end, .owed):nth-of-type(2)", **typed)
    if place:
        tab.press("Record it")
    assert saves(ref) == [(5, result)]
    assert [item["entry"] for item in reviewed(ref)] == [4]
    assert ref.asks(f"why {server.last_entry()}")["clock"] == ref.asks("why 5")["clock"]


def test_a_die_that_a_d20_cannot_show_is_refused_and_kept(ref, serve):
    ref.play(TWO_LEGS)
    tab = serve(ref).open("review").press("Bran rolled", within=".end:nth-of-type(2)", die=21)
    assert (tab.status, "d20" in tab.texts(".end:nth-of-type(2) [role=alert]")[0]) == (400, True)
    assert [each["value"] for each in tab.page.select("[name=die]")] == ["", "21"]


def test_with_no_save_target_a_pass_and_a_failure_are_offered_and_no_die(ref, serve):
    ref.play(TWO_LEGS.replace(" --save 13", ""))
    server = serve(ref)
    assert server.open("review").texts(".end button") == ["Bran passed", "Bran failed"] * 2
    assert server.open().texts(".owed button") == ["Set", "Passes", "Fails"] * 2


def test_the_why_page_opens_with_its_answer(ref, serve):
    ref.play(TWO_LEGS)
    text = serve(ref).open(f"why?who={quote('Bran#3')}").texts("main section")[0]
    assert re.search(r"-3.*King.*rest", text)
