"""Hidden HP stay hidden, and users' text stays text."""

import csv
import io
from pathlib import Path

import pytest

from ledger.queries.player_view import PlayerView
from projections.engine.trace import Note, Struck
from tests.referee import Referee

STORY = """add Bran --hp {0} --con {1} --save 14
add Ilse --hp {2} --con 12 --class Seer
add Oda --hp 20 --con 12 --wounds expert
add Porter --npc --hp {3} --con 9
session Night
fight Ford --note "the troll has {4}"
add Troll --monster --hd {5} --hp {4}
hit Bran {6} --by Troll --card 3
hit Troll {5} --by Oda
hit Oda 7 --by Troll --card 6
spend Bran {7} --on hit
round
hit Bran {8} --by Troll --card 5
save Bran {9}
hit Porter {3}
hit Porter {7}
round +2
cure Bran critical {10} --by Ilse
heal Porter {5} --with "a potion of {5}"
check Ilse drained={10}
note Bran began at {0}
amend 10 "hit Troll {6} --by Oda" --why "it was {6}"
set Troll hp={5} --why "I say {5}"
afflict Bran Ilse blessed --bonus 1 --for "{5} rounds"
afflict Bran warded --temp {5} --for "{5} rounds"
hurt Bran {7} --with "venom of {5}"
afflict Troll burning --hurts {7} --with "fire {5}" --for "2 rounds"
afflict Porter mending --heals {7} --every "{5} hours" --for "{7} days"
set Troll regenerates={5} max_hp=900 hp={4} --why "a troll"
add Wick --hp {0} --con {1}
save Wick {7} --vs spells --target 3
spend Wick --on save
hurt Wick {5} --save none
add Lackey --npc --hp {4} --con {1} --level {5}
level Lackey --lose
kill Lackey
raise Lackey --hp {3} --con-loss {7}
round +2
fight --end
wait 1 hour
rest 30 days
fight Mill
hit Bran {6} --card 7
hit Bran 20 --card 8
"""
ONE = (47, 12, 30, 8, 40, 5, 17, 1, 32, 19, 13)
OTHER = (45, 15, 33, 6, 52, 7, 19, 2, 25, 20, 12)
STATS = ["stats", "stats --by party", "stats --by session --markdown"]
VIEWS = ["status", "status --at 14", "log", "replay 1", "replay 2", "recap", "recap --markdown", *STATS]


@pytest.fixture(scope="module")
def twins(tmp_path_factory):
    folder = tmp_path_factory.mktemp("twins")
    pair = [Referee.starting(folder / f"{name}.db") for name in ("one", "other")]
    for ref, numbers in zip(pair, (ONE, OTHER), strict=True):
        ref.play(STORY.format(*numbers))
    return pair


@pytest.mark.parametrize("form", ["", "--json"])
@pytest.mark.parametrize("who", ["", "Bran", "Oda"])
@pytest.mark.parametrize("view", VIEWS)
def test_campaigns_that_differ_only_in_hidden_numbers_look_the_same(twins, view, who, form):
    one, other = twins
    whole = f"{view} {form} {'--referee' if '--markdown' in view else ''}"
    assert one.says(whole) != other.says(whole)
    assert one.says(f"{view} {form} --player {who}") == other.says(f"{view} {form} --player {who}")


@pytest.mark.parametrize("view", ["replay 1", "replay 2", "recap", "stats", "stats --by session"])
def test_their_pages_are_the_same_too(twins, view):
    def pages(flag):
        for ref in twins:
            ref.says(f"{view} --html page.html {flag}")
            yield Path("page.html").read_bytes()

    assert len(set(pages("--referee"))) == 2
    assert len({*pages(""), *pages("--player")}) == len(set(pages("--player Bran"))) == 1


def test_cards_conditions_and_a_characters_own_numbers_stay(twins):
    bran, _, oda, porter, _ = twins[0].asks("status --at 18 --player")["creatures"]
    assert (bran["card"], bran["bleeding"], bran["hp"], bran["dies_in"]) == ("A", True, None, None)
    assert (oda["hp"], porter["hp"]) == (13, None)
    log = twins[0].says("log --player")
    assert "Oda takes 7 in the chest" in log
    assert "Bran is struck in the left leg by Troll: minor wound" in log
    assert [each["name"] for each in twins[0].asks("status --player Oda")["creatures"]] == ["Oda"]


def test_numbers_from_before_a_change_to_advanced_are_hidden_too(ref):
    ref.play("rules basic\nadd Bran --hp 47 --con 12\nhit Bran 17\nrules advanced")
    assert "47" not in ref.says("log --player") + ref.says("status --at 4 --player")


def test_what_is_added_later_is_hidden_by_default():
    class Later(Struck):
        left: int = 0

    (seen,) = PlayerView(frozenset()).steps([Note("a plot"), Later("head", None, left=3, who="a")])
    assert (seen.location, hasattr(seen, "left")) == ("head", False)


HOSTILE = "<script>x()</script>[bold]|\x1b[31m*_"


@pytest.fixture
def hostile(ref):
    for words in (
        ["session", HOSTILE],
        ["fight", HOSTILE],
        ["add", HOSTILE, "--hp", "20", "--con", "12"],
        ["hit", HOSTILE, "21", "--card", "3", "--note", f"=1+1\n{HOSTILE}"],
        ["afflict", HOSTILE, HOSTILE],
        ["amend", "5", "hit <s 22", "--why", HOSTILE],
        ["note", f"{HOSTILE}'); DROP TABLE events; --"],
    ):
        assert "\x1b" not in ref.says(words)
    return ref


@pytest.mark.parametrize(
    "view",
    ["status", "log", "why <s", "why 5", "replay", "recap", "stats", "forecast", "review", "hit Nobody 1"],
)
def test_markup_and_escapes_stay_plain_text_in_the_terminal(hostile, view):
    _, out, err = hostile.tries(view)
    assert "\x1b" not in out + err
    assert "[bol" in out + err


def test_they_stay_plain_text_in_markdown_and_pages(hostile):
    for view in ("recap", "stats"):
        assert r"&lt;script&gt;x()&lt;/script&gt;\[bold\]\|\\x1b\[31m\*\_" in hostile.says(
            f"{view} --markdown"
        )
    for view in ("replay", "recap", "stats", "stats --by session"):
        hostile.says(f"{view} --html page.html")
        page = Path("page.html").read_text(encoding="utf-8")
        assert "&lt;script&gt;x()" in page
        assert "<script>x" not in page
        assert "\x1b" not in page


def test_no_csv_cell_is_a_formula(hostile):
    hostile.forge("UPDATE entries SET line = '=1+1' WHERE id = 2")
    rows = list(csv.DictReader(io.StringIO(hostile.says("export --format csv"))))
    assert len(rows) == len(hostile.sql("SELECT * FROM events"))
    assert rows[1]["line"] == "'=1+1"
    assert not any(cell.startswith(("=", "+", "-", "@")) for row in rows for cell in row.values())
