"""Finding a blow on the Log page, and getting from any page to an entry."""

import re
from urllib.parse import quote

import pytest

from tests.served import Tab, fetch

STORY = """
    rules attrition
    add Bran --hp 24 --con 12
    add Ilse --hp 14 --con 12
    add Pim --npc --hp 9 --con 10
    session One
    fight "The ford"
    hit Bran 3
    round
    hit Ilse 2
    round +2
    hit Pim 1
    round
    fight --end
    heal Bran 1
    session Two
    fight Rats
    hit Ilse 1
    hit Bran 2
    fight --end
    retire Ilse
    insert 8 "hit Bran 1" --why forgotten
    amend 10 "hit Ilse 4" --why misheard
"""
BRAN, ILSE, PIM = "Bran#3", "Ilse#4", "Pim#5"


@pytest.fixture
def server(ref, serve):
    ref.play(STORY)
    return serve(ref)


def numbers(tab):
    return list(map(int, tab.texts(".log .number")))


@pytest.mark.parametrize(
    ("chosen", "entries"),
    [
        ({"evening": 2}, [16, 17, 18, 19, 20, 21, 23]),
        ({"fight": 2}, [17, 18, 19, 20]),
        ({"fight": 1, "who": BRAN}, [8, 22]),
        ({"evening": 2, "fight": 1}, []),
        ({"who": ILSE}, [23, 21, 18, 10, 4]),
        ({"who": BRAN, "search": "heal"}, [15]),
        ({"search": "pim"}, [12, 5]),
    ],
)
def test_the_log_is_filtered(server, chosen, entries):
    tab = server.open("log").press("Show", **chosen)
    assert numbers(tab) == entries
    assert len(tab.page.select("option[selected]")) == len(chosen.keys() - {"search"})


def test_a_fight_is_shown_round_by_round_with_an_inserted_entry_in_its_place(server):
    shown = server.open("log?fight=1").texts(".log h2, .log .number")
    one, two, four = (f"Evening 1 · The ford · Round {number}" for number in (1, 2, 4))
    assert shown == [one, "7", "8", "22", "9", two, "10", "11", four, "12", "13", "14", "Corrections", "23"]


@pytest.mark.parametrize(("typed", "beside"), [("22", [8, 22, 9]), ("#12", [11, 12, 13]), ("1", [1, 2])])
def test_an_entry_is_found_by_its_number_among_its_neighbours(server, typed, beside):
    tab = server.open("log").press("Find", n=typed)
    assert tab.texts("#sought .number") == [typed.lstrip("#")]
    assert " ".join(map(str, beside)) in " ".join(tab.texts(".log .number"))


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("n=99", "There is no entry 99"),
        ("n=six", "There is no entry 'six'"),
        ("evening=7", "There is no session '7'"),
        ("fight=3", "There is no fight '3'"),
        ("who=Zed", "'Zed' is not in the story"),
    ],
)
def test_what_is_not_there_is_refused_under_the_filters(server, query, cause):
    tab = server.open(f"log?{query}")
    assert (tab.status, cause in tab.text, tab.texts("button")) == (400, True, ["Find", "Show"])


def test_a_long_list_goes_on_with_the_same_filter(server):
    tab = server.open("log?fight=1&last=3")
    assert numbers(tab) == [7, 8, 22]
    assert numbers(tab.follow("Show later entries"))[-2:] == [14, 23]


def test_followers_and_the_retired_have_their_stories(server):
    server.ref.play("add Troll --monster --hp 9\nset Pim name=Pip --why misheard")
    for link in (server.referee, server.table):
        assert Tab(f"{link}stories").texts("a[href^=character]") == ["Bran", "Pip", "Ilse"]
        assert "As last seen" in Tab(f"{link}stories").follow("Ilse").text
        assert Tab(f"{link}stories").follow("Pip").texts("h1") == ["Pip"]


STORIES = [
    "board",
    "stories",
    "stats",
    "fight?n=1",
    "evening?n=1",
    *(f"character?who={quote(each)}" for each in (BRAN, PIM)),
]


def test_every_entry_named_on_a_referees_page_is_a_link(server):
    server.ref.play('amend 8 "hit Bran 26" --why misheard\nvoid 5 --why "he stayed at home"')
    preview = server.open("entry?n=25").press("Void").url.removeprefix(server.referee)
    own = [
        "",
        "log",
        "review",
        "entry?n=10",
        "entry?n=24",
        "entry?n=25",
        f"why?who={quote(BRAN)}&all",
        preview,
    ]
    for path in own + STORIES[:-1]:
        tab = server.open(path)
        assert tab.status == 200, path
        for each in tab.page.select("a[href^='entry?n='], h1, title, button, style, script"):
            each.decompose()
        assert re.findall(r"[Ee]ntr(?:y|ies) \d+.{0,20}", " ".join(tab.texts("body"))) == [], path


def test_the_seasons_figures_are_under_stories(server):
    def damage_taken(tab):
        (chart,) = (each for each in tab.page.select("figure") if "Damage taken" in each.h2.text)
        return {bar.span.text: bar.b.text for bar in chart.select("li")}

    tab = server.open("stories").press("By character")
    assert damage_taken(tab).items() >= {"Bran": "6", "Pim": "1"}.items()
    tab = server.open("stories").press("By evening", evenings="2-2").follow("By character")
    assert damage_taken(tab)["Bran"] == "2"
    assert tab.follow("Bran").texts("h1") == ["Bran"]
    tab = server.open("stories").press("By evening", evenings="2-5")
    assert (tab.status, "There is no session '5'" in tab.text) == (400, True)


def test_a_line_of_a_replay_leads_to_its_entry_and_a_correction_leads_back(server):
    tab = server.open("fight?n=1")
    lines = tab.page.select(".round .story li:not(.quiet)")
    assert len(lines) > 5
    assert all(each.select("a[href^='entry?n=']") for each in lines)
    tab.follow("Ilse takes 4.*").press("Void").press("Record it")
    assert tab.url.startswith(f"{server.referee}fight?n=1&")
    assert tab.follow("Recorded as entry 24").texts("dd")[0].startswith("void 10")


def test_players_pages_have_no_link_to_the_referees(server):
    for link in (server.table, server.players["Bran"]):
        for path in ["", *STORIES]:
            reply = fetch(link + path)
            assert reply.status == 200
            assert re.findall(r'href="(?:entry|why|log|review|preview)\b', reply.body) == []
            assert 'name="seen"' not in reply.body
