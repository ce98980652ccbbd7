"""A player's evening is their own, and a character's page tells how they are today."""

import re
from pathlib import Path

import pytest

from tests.referee import Referee

PARTIES = """add Bran --hp 24 --con 12\nadd Oda --hp 24 --con 12\nadd Ulf --hp 24 --con 12
party Thursday Ulf\nsession One
party main\nfight Ford\nhit Bran 3\nround\nfight --end\nparty Thursday\n"""
TRIO = """add Bran --hp 24 --con 12 --save 13\nadd Oda --hp 24 --con 12 --class Seer --level 3
add Tam --hp 24 --con 12\nadd Ulf --hp 24 --con 12\nfight Ford\n"""


def page_of(ref, name):
    ref.says("publish site")
    return next(Path("site").glob(f"character-*-{name}.html")).read_text(encoding="utf-8")


def parts(page):
    return dict(re.findall('data-part="([a-z-]+)" class="(hit|healed)', page))


def test_another_partys_play_leaves_a_players_evening_as_it_was():
    seen = set()
    for number, play in enumerate(["fight Crypt\nhit Ulf 5\nround", "add Vi --hp 9 --con 9\nrest 3 days"]):
        ref = Referee.starting(f"{number}.db", "advanced")
        ref.play(PARTIES + play)
        told = ref.says("recap --markdown --html p.html --player Bran")
        seen.add((told, Path("p.html").read_text(encoding="utf-8")))
        assert "Ford: 1 round, 1 blow" in told
        assert "Thursday" not in told
        assert "Ford" in ref.says("recap --player Oda")
        assert "Ford" not in ref.says("recap --player Ulf")
        assert "Ford" in ref.says("recap --player")
    assert len(seen) == 1


def test_one_who_changes_party_has_the_fights_that_they_were_at(ref):
    ref.play(PARTIES + "fight Crypt\nhit Ulf 1\nround\nfight --end\njoin Oda\nfight Well\nhit Ulf 1")
    assert [each.split(":")[0] for each in ref.asks("recap --player Oda")["fights"]] == ["Ford", "Well"]


@pytest.mark.parametrize("name", ["Oda", "Vi"])
def test_an_evening_before_or_after_ones_time_has_no_fights(ref, name):
    ref.play(PARTIES + "party main\nretire Oda\nsession Two\nfight Well\nhit Bran 1\nfight --end")
    ref.play("session Three\nadd Vi --hp 9 --con 9")
    found = ref.asks(f"recap 2 --html p.html --player {name}")
    assert (found["fights"], found["creatures"]) == ([], [])


def test_healed_wounds_are_not_drawn_as_open(ref):
    ref.play(TRIO + "hit Bran 8 --at head\nhit Bran 1 --at chest")
    assert parts(page_of(ref, "bran")) == {"head": "hit", "chest": "hit"}
    ref.play("heal Bran 9\nhit Bran 8 --at chest")
    page = page_of(ref, "bran")
    assert parts(page) == {"head": "healed", "chest": "hit"}
    assert "in red:</b> chest (1)." in page
    assert "too slight for a card:</b> head (1), chest (1)." in page


def test_the_page_gives_the_boards_day_of_return(ref):
    ref.play(TRIO + "hit Bran 2 --at head\nround\nfight --end")
    assert "Free from day 1 08:01; fit day withheld" in page_of(ref, "bran")
    ref.says("rules fit-day=shown")
    fit = re.search(r"Bran.*(fit on day \d+)", ref.says("board --player"))[1]
    assert f"Free from day 1 08:01; {fit}." in page_of(ref, "bran")


def test_a_healer_who_took_no_blow_was_in_the_fight(ref):
    ref.play(TRIO + "hit Bran 8 --at head\ncure Bran light 2 --by Oda\nheal Bran 2 --with potion --from Tam")
    expected = {"Bran": 1, "Oda": 1, "Tam": 1, "Ulf": 0}
    for view in ("stats", "stats --player"):
        assert {row["name"]: row["fights"] for row in ref.asks(view)["rows"]} == expected
    assert {name: page_of(ref, name.lower()).count(">Ford</a>") for name in expected} == expected
