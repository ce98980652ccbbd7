"""Kept bestiaries, a module's lines, and the hints that their refusals give."""

import json
import re
import shlex
from hashlib import sha256
from pathlib import Path

import jsonschema
import pytest

from ledger import Refusal
from ledger.book.bestiary import kept_name
from ledger.commands.core.workspace import Workspace
from ledger.parsing.module_line import strict_words
from ledger.parsing.names import singulars
from tests.referee import ROOT, Referee

EVENTS = "SELECT entry, type, data FROM events"
BEASTS = """name,hd,hp
Gnoll,2,
Wolf,2+2,
Lizard Man,2+1,
"Ant, Giant",4,
"Ant, Huge",2,
Orca,6,
Will-o'-wisp,9,30
Ooze,special,
Hydra,5 to 12 (8hp per HD),
Bear,4,
Bear,7,
"""


@pytest.fixture
def kept(ref):
    Path("beasts.csv").write_text(BEASTS)
    ref.told = ref.says("bestiary beasts.csv")
    Path("beasts.csv").unlink()
    return ref


def roster(ref, field="hit_dice"):
    return [(each["name"], each[field]) for each in ref.asks("status")["creatures"]]


def hints(message):
    return re.findall("`([^`]+)`", message)


def assert_export_restores(ref):
    ref.says("export --output notes.txt")
    copy = Referee("copy.db")
    copy.says("run notes.txt --quiet")
    assert copy.sql(EVENTS) == ref.sql(EVENTS)
    return copy


def test_the_rows_that_cannot_be_read_are_listed_and_the_rest_kept(kept):
    assert "with 10 creatures" in kept.told
    assert "row 9, column hd, value 'special'" in kept.told
    kept.play("add gnolls --monster --count 2\nadd Grishnak --as gnoll\nadd 'giant ant' --monster")
    assert roster(kept) == [
        ("Gnoll-1", "2d8"),
        ("Gnoll-2", "2d8"),
        ("Grishnak", "2d8"),
        ("Ant, Giant", "4d8"),
    ]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("GNOLLS", "Gnoll"),
        ("wolves", "Wolf"),
        ("lizardmen", "Lizard Man"),
        ("giant ants", "Ant, Giant"),
        ("bears", "Bear"),
        ("orc", None),
        ("ants", None),
    ],
)
def test_a_kept_name_is_found_but_never_guessed(kept, typed, name):
    workspace = Workspace(kept.path)
    assert kept_name(workspace.current().history(), typed) == name
    workspace.close()


@pytest.mark.parametrize(
    ("plural", "singular"),
    [
        ("Harpies", "Harpy"),
        ("zombies", "zombie"),
        ("liches", "lich"),
        ("dwarves", "dwarf"),
        ("horses", "horse"),
        ("men-at-arms", "man-at-arms"),
        ("hounds of hell", "hound of hell"),
        ("violet fungi", "violet fungus"),
        ("medusae", "medusa"),
        ("sphinxes", "sphinx"),
        ("gnoll", None),
        ("lioness", None),
    ],
)
def test_the_likeliest_singular_comes_first(plural, singular):
    assert singulars(plural)[:1] == [singular] * bool(singular)


def test_typed_hp_or_dice_leave_the_bestiary_out_of_it(kept):
    kept.play("add gnoll --monster --hp 5\nadd Wolf --npc --hd d6")
    assert roster(kept) == [("gnoll", "5"), ("Wolf", None)]


def test_a_creature_that_is_not_kept_is_refused(kept):
    assert "Did you mean Gnoll?" in kept.is_refused("add Gnol --monster")
    assert "no kept bestiary has 'orc'" in kept.is_refused("add Grishnak --as orc")
    kept.says("void 2 --why mistaken")
    assert "has no hit points" in kept.is_refused("add Gnoll --monster")
    assert "no bestiary is kept" in kept.is_refused("add Grishnak --as gnoll")


def test_under_tiers_a_monster_needs_no_bestiary(kept):
    kept.play("rules advantage\nadd Raider --monster\nadd Will-o\\'-wisp --monster")
    assert (kept.sees("Raider", "hit_dice"), kept.sees("Will", "hp")) == (None, 30)
    assert_export_restores(kept)


def test_a_later_bestiary_stands_before_an_earlier_and_replaces_its_namesake(kept):
    Path("house.csv").write_text("name,hd\nGnoll,3\nImp,1\n")
    kept.play("bestiary house.csv\nadd Gnoll --monster\nadd Wolf --monster")
    assert roster(kept) == [("Gnoll", "3d8"), ("Wolf", "2d8+2")]
    Path("house.csv").write_text("name,hd\nGnoll,4\n")
    assert "replaces the earlier house.csv" in kept.says("bestiary house.csv")
    kept.is_refused("add Imp --monster")
    kept.play("undo\nbestiary house.csv --name second\nadd Imp --monster")
    assert len(kept.asks("bestiary")["bestiaries"]) == 3


def test_a_folder_is_one_bestiary(ref):
    Path("vault/deep").mkdir(parents=True)
    Path("vault/Imp.md").write_text("```statblock\nhp: 3\n```\n")
    Path("vault/deep/rat.toml").write_text('name = "Rat"\nmax_hp = 2\n')
    Path("vault/bad.json").write_text("{")
    assert "bad.json" in ref.says("bestiary vault/")
    ref.play("add imp --monster\nadd rat --monster")
    assert roster(ref, "hp") == [("Imp", 3), ("Rat", 2)]


def test_what_is_kept_is_shown_and_sought(kept):
    assert "beasts.csv: 10 creatures" in kept.says("bestiary")
    found = kept.asks("bestiary ant")
    assert [(each["name"], each["hit_dice"]) for each in found["creatures"]] == [
        ("Ant, Giant", "4"),
        ("Ant, Huge", "2"),
    ]
    jsonschema.validate(found, json.loads((ROOT / "docs" / "schema.json").read_text()))
    assert "Wolf" in kept.says("bestiary wolves")
    assert "No kept creature" in kept.says("bestiary dragon")
    assert kept.asks("status")["entry"] == 2


@pytest.mark.parametrize("line", ["log --player", "log --player --json", "recap --player", "status --player"])
def test_players_never_see_it(kept, line):
    assert not re.search("(?i)beasts|bestiary|gnoll", kept.says(line))


def test_entries_and_exports_need_neither_the_file_nor_the_bestiary(kept):
    Path("more.csv").write_text('name,hd\n"Bran\'s ""Bane""",3\n')
    kept.play("""add gnolls --monster --count 2\ninsert 2 "add Fang --as wolf" --why forgotten
        insert 1 "bestiary more.csv" --why forgotten\nvoid 2 --why gone""")
    assert kept.names() == ["Fang", "Gnoll-1", "Gnoll-2"]
    copy = assert_export_restores(kept)
    assert "Lizard" not in copy.says("log")
    assert copy.asks("bestiary")["creatures"][0]["name"] == 'Bran\'s "Bane"'


def test_fifty_thousand_rows_are_kept_and_exported(ref):
    names = [f"Beast {sha256(bytes(str(number), 'ascii')).hexdigest()[:30]}" for number in range(50_000)]
    text = "name,hd\n" + "".join(f"{name},{1 + number % 20}+1\n" for number, name in enumerate(names))
    Path("big.csv").write_text(text + "One more,1\n")
    assert "more than 50,000 rows" in ref.is_refused("bestiary big.csv")
    Path("big.csv").write_text(text)
    ref.says("bestiary big.csv")
    Path("big.csv").unlink()
    copy = assert_export_restores(ref)
    copy.says(["add", "Last", "--as", names[-1]])
    assert copy.sees("Last", "hit_dice") == "20d8+1"


def test_the_hints_for_a_kept_range_and_for_namesakes_work(kept):
    kept.says(hints(kept.told)[0])
    assert kept.sees("Hydra", "hp", "hit_dice") == (40, "5d8")
    for line in ("add Lernaean --as hydra", "add Bear --monster"):
        kept.says(f"{line} {hints(kept.is_refused(line))[0]}")
    kept.says("add Bruin --as bear --row 12")
    assert roster(kept)[1:] == [("Lernaean", "5d8"), ("Bear", "4d8"), ("Bruin", "7d8")]


@pytest.mark.parametrize("hit_dice", ["3-8", "3* or 5*", "3 to 12 (+10)"])
def test_the_hints_for_a_range_in_a_file_work(ref, hit_dice):
    Path("b.csv").write_text(f"name,hd\nImp,1\nMud Delver,{hit_dice}\n")
    left_out, by_itself = hints(ref.is_refused("import b.csv --monster"))
    ref.says(f"import b.csv --monster {left_out}")
    ref.says(by_itself)
    ref.says("add Big --as 'mud delver' --from b.csv --hd 5")
    ref.says("add Fixed --as 'mud delver' --from b.csv --hp 20")
    assert roster(ref) == [("Imp", "1d8"), ("Mud Delver", "3d8"), ("Big", "5d8"), ("Fixed", "20")]


def test_the_hints_of_import_work(ref):
    Path("p.csv").write_text("name,hp,con\nBran,24,12\nOda,9,\nTom,5,9\nTom,7,9\n")
    left_out, by_itself = hints(ref.is_refused("import p.csv"))
    con = hints(ref.is_refused(f"import p.csv {left_out}"))[0]
    ref.says(f"import p.csv {left_out} {con}")
    ref.says(by_itself)
    assert roster(ref, "death_floor") == [("Bran", -12), ("Oda", -10), ("Tom", -9)]
    assert ref.sees("Tom", "hp", "kind") == (7, "pc")


def test_a_roster_with_a_new_member_adds_just_that_one(ref):
    Path("p.csv").write_text("name,hp,con\nBran,24,12\nOda,9,9\n")
    ref.play("import p.csv\nhit Bran 4\nretire Oda")
    Path("p.csv").write_text("name,hp,con\nBran,24,12\nOda,9,9\nTom,5,9\n")
    ref.says(f"import p.csv {hints(ref.is_refused('import p.csv'))[0]}")
    assert roster(ref, "hp") == [("Bran", 20), ("Tom", 5)]
    assert "nobody new" in ref.is_refused("import p.csv --new")
    ref.says("import p.csv --only oda")
    assert ref.names() == ["Bran", "Tom", "Oda"]


FOUR = "add Gnoll --monster --hd 2 --count 4 --hp-each 11,9,7,6"


@pytest.mark.parametrize(
    ("text", "strict"),
    [
        ("4 gnolls: AC 5; HD 2; hp 11, 9, 7, 6", FOUR),
        ("Gnolls (4): AC 5, MV 9, HD 2, hp 11,9,7,6, #AT 1, D 2-8", FOUR),
        ("four gnolls (AC 5 [14]; HD 2; hp 11, 9, 7, and 6; Save F2) guard the door", FOUR),
        ("gnolls – AC: 5 HD: 2 HP: 11, 9, 7, 6 ML 8", FOUR),
        ("4 gnolls: HD 2; hp 11, 9, 7, 6. --note 'by the gate'", f"{FOUR} --note 'by the gate'"),
        ("3 giant rats: HD 1-4 hp; hp 2 each", "add 'Giant Rat' --monster --hp 2 --hd '1-4 hp' --count 3"),
        ("Cyclops: HD 13; hp 60; Save 5", "add Cyclops --monster --hp 60 --hd 13 --save 5"),
        ("2 wolves: AC 7, HD 2+2 (11hp), Att 1", "add Wolf --monster --hd '2+2 (11hp)' --count 2"),
        ("4 gnolls: AC 5", "add Gnoll --monster --count 4"),
        ("4 gnolls: A.C. 5; H.D. 2; hp. 11, 9, 7, 6", FOUR),
        ("In the cave are 4 gnolls: HD 2; hp 11, 9, 7, 6; spears", FOUR),
        ("Bran: hp 24, con 12", None),
        ("Ilse, hd 3, level 3, class Seer", None),
        ("Oda: hp 9; save 14", None),
        ("4 gnolls", None),
        ("Bran hp 24 con 12", None),
        ("Bran --hp 24 --con 12", None),
        ("Bran: the Bold", None),
    ],
)
def test_a_modules_line_becomes_a_strict_one(text, strict):
    assert strict_words(text) == (strict and shlex.split(strict))


@pytest.mark.parametrize(
    "text",
    [
        "4 gnolls: HD 2; hp 11, 9, 7",
        "2d4 gnolls: HD 2",
        "2 gnolls: HD 2; hp 11, 0",
        "2 gnolls: HD 1-4",
        "2 gnolls: HD 2; leader: hp 16",
        "2 gnolls (AC 5; HD 2) and an ogre (AC 5; HD 4+1)",
        "2 gnolls: HD 2; hp lots",
        "Sir Hugh: AC 2; hp 24, con 12, level 3",
        "2 gnolls: HD 2; hp 9; leader: HD 3; hp 16",
    ],
)
def test_an_unsound_line_is_refused(text):
    with pytest.raises(Refusal):
        strict_words(text)


def test_a_quoted_line_gives_each_its_own_hp(ref):
    ref.says(["add", "4 gnolls: AC 5; HD 2; hp 11, 9, 7, 6; " + "SA none; " * 12])
    assert roster(ref, "hp") == [("Gnoll-1", 11), ("Gnoll-2", 9), ("Gnoll-3", 7), ("Gnoll-4", 6)]
    assert "HP for 2" in ref.is_refused("add Imp --monster --count 3 --hp-each 1,2")
    assert_export_restores(ref)


def test_a_kept_line_gives_its_own_hp_while_they_last(ref):
    Path("module.txt").write_text("The cave is dark.\n\n2 imps: AC 5; HD 9;\nhp 2,\n1\n")
    ref.play("bestiary module.txt\nadd imps --monster --count 2\nadd imps --monster --count 3 --average")
    assert [hp for _, hp in roster(ref, "hp")] == [2, 1, 41, 41, 41]
