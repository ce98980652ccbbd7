"""The story as tables, and exports to a file."""

from pathlib import Path

import pytest
from sqlite_utils import Database

from tests.random_play import campaign_for
from tests.referee import Referee

STORY = """add Bran --hp 24 --con 12
session Marsh
fight "The ford"
add Gnoll --monster --hp 6
hit Bran 19 --by Gnoll --card 9
save Bran fail
round +2
bind Bran
hit Gnoll 9 --by Bran
fight --end
afflict Bran cursed
heal Bran 20
void 13 --why "no potion was left"
amend 6 "hit Bran 20 --by Gnoll" --why misheard
note the ferryman's price
"""


@pytest.fixture
def tables(ref):
    ref.play(STORY)
    assert "16 entries" in ref.says("export --format sqlite --output story.sqlite")
    return Referee("story.sqlite")


def test_the_tables_tell_the_corrected_story(tables):
    assert tables.sql(
        "SELECT entry, change, hp, source, fight FROM hp_changes WHERE creature = 'Bran#2'"
    ) == [
        (2, 24, 24, None, None),
        (6, -20, 4, "Gnoll#5", 1),
        (8, -1, 3, None, 1),
        (8, -1, 2, None, 1),
    ]
    assert tables.sql("SELECT name, hp, state, retired_in FROM creatures") == [
        ("Bran", 2, "up", None),
        ("Gnoll", -3, "dead", 11),
    ]
    assert tables.sql("SELECT title, began_in, ended_in FROM fights") == [("The ford", 4, 11)]
    assert tables.sql("SELECT condition, began_in, ended_in FROM conditions") == [
        ("bleeding-neck", 7, 9),
        ("cursed", 12, None),
    ]
    assert tables.sql("SELECT line FROM entries WHERE id IN (6, 13, 14)") == [("hit Bran 20 --by Gnoll",)]


def test_they_are_linked_and_can_be_searched(tables):
    db = Database("story.sqlite")
    assert {key.other_table for key in db.table("hp_changes").foreign_keys} == {
        "entries",
        "creatures",
        "fights",
    }
    assert [row["id"] for row in db.table("entries").search("ferryman")] == [16]
    db.close()


@pytest.mark.parametrize("seed", range(4))
def test_in_any_campaign_the_links_hold_and_the_changes_add_up(seed):
    campaign, _ = campaign_for(seed, "a.db", corrections=0.3)
    campaign.do("export --format sqlite --output story.sqlite")
    tables = Referee("story.sqlite")
    assert tables.sql("PRAGMA foreign_key_check") == []
    totals = dict(tables.sql("SELECT creature, sum(change) FROM hp_changes GROUP BY creature"))
    for creature in campaign.do("status --all")["creatures"]:
        assert totals[creature["id"]] == creature["hp"]


@pytest.mark.parametrize("form", ["sqlite", "notes", "csv", "jsonl"])
def test_an_export_replaces_an_earlier_one_and_nothing_else(ref, form):
    ref.says(f"export --format {form} --output out")
    ref.says("note later")
    ref.says(f"export --format {form} --output out")
    assert b"later" in Path("out").read_bytes()
    Path("diary").write_text("my own words")
    for taken in ("diary", "game.db", "."):
        assert ref.is_refused(f"export --format {form} --output {taken}")
    assert Path("diary").read_text() == "my own words"
    assert sorted(path.name for path in Path().iterdir()) == ["diary", "game.db", "out"]


def test_a_database_needs_a_file(ref):
    assert "--output" in ref.is_refused("export --format sqlite", code=2)
