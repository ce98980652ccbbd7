"""The hit points post's Table 1, and what is assumed of a sheet that leaves things out."""

import shutil
from pathlib import Path

import pytest

from tests.referee import ROOT, Referee

TABLE = {
    **dict.fromkeys(("Chimerist", "Conjuror", "Gyre", "Necromancer", "Phantasmist"), 4),
    **dict.fromkeys(("Seer", "Spellbinder", "Vox", "Warlock"), 4),
    **dict.fromkeys(("Beastial", "Cavaral", "Jinx", "Myrmidon", "Spider", "Thaumaturge", "Theurgist"), 8),
    **dict.fromkeys(("Justiciar", "Spartan", "Slayer"), 12),
    **dict.fromkeys(("Mercenary", "Monster"), 16),
}
ADDED_BY_LEVEL = dict(enumerate((0, 4, 8, 12, 16, 20, 24, 28, 32, 36, 36, 36), 1))
# As release 1.1 wrote it. Ilse has 12, gains 7, and loses that and then a d8's average.
OLD_EXPORT = """new advanced  # 1
add Ilse --hp 12 --con 12 --class Seer --level 2  # 2
level Ilse --rolled d8=7  # 3
level Ilse --lose 2  # 4
add Dob --npc --hp 6  # 5
hit Dob 6  # 6
add Kesh --hp 40 --con 12  # 7
level Kesh --lose  # 8
"""


def write(name, text):
    Path(name).write_text(text, encoding="utf-8")


@pytest.mark.parametrize(("calling", "first"), TABLE.items())
def test_each_class_has_the_tables_hp_at_every_level_added_gained_or_drained_to(ref, calling, first):
    sheet = f"--class {calling} {'--monster' if calling == 'Monster' else '--con 12'}"
    sums = {level: f"level={level} max_hp={first + added}" for level, added in ADDED_BY_LEVEL.items()}
    lines = [f"add L{level} {sheet} --level {level}\ncheck L{level} {sums[level]}" for level in sums]
    lines += [f"level L1\ncheck L1 {sums[level]}" for level in range(2, 13)]
    lines += [f"level L12 --lose\ncheck L12 {sums[level]}" for level in range(11, 0, -1)]
    ref.play("\n".join(lines))


@pytest.mark.parametrize(
    ("preset", "hp"),
    [
        ("basic", "class"),
        ("expert", "class"),
        ("advanced", "class"),
        ("attrition", "dice"),
        ("advantage", "tier"),
    ],
)
def test_the_three_systems_of_the_post_have_the_table(preset, hp):
    assert Referee.starting("game.db", preset).asks("rules")["rules"]["hp"] == hp


@pytest.mark.parametrize(
    ("lines", "hp"),
    [
        ("add Bran --con 12 --class mercenary", 16),
        ("add Bran --con 12 --class Mercenary --hp 9", 9),
        ("add Bran --con 12 --class Mercenary --average", 5),
        ("add Bran --con 12 --class Mercenary --hd d10 --rolled 1d10=9", 9),
        ("add Bran --con 12 --class Thief --rolled 1d8=3\nlevel Bran --rolled d8=7", 10),
        ("add Bran --con 12 --class Seer/Mercenary --rolled 1d8=3", 3),
        ("rules attrition\nadd Bran --con 12 --class Mercenary --rolled 1d8=3", 3),
        ("add Bran --con 12 --class Mercenary\nlevel Bran average", 21),
        ("add Bran --con 12 --class Mercenary\nlevel Bran 7\nlevel Bran --lose", 16),
        ("add Bran --con 12 --class Mercenary --hp 30 --level 7\nlevel Bran --lose", 26),
        ("add Bran --con 12 --class Mercenary --hp 30\nlevel Bran", 34),
        ("add Bran --con 12 --class Mercenary --level 2\nrules hp=dice\nlevel Bran --lose", 16),
        ("rules classes.Mercenary.save=14\nadd Bran --con 12 --class Mercenary", 16),
        ("rules classes.mercenary.hit-die=10\nadd Bran --con 12 --class Mercenary --rolled 1d10=9", 9),
        ("rules classes.Mercenary.hp=20\nadd Bran --con 12 --class Mercenary --level 2", 24),
        ("rules classes.Imp.hp=6 classes.Imp.hp-per-level=3\nadd Bran --con 9 --class imp --level 11", 33),
    ],
)
def test_what_is_typed_stands_and_then_the_house_the_table_and_the_dice(ref, lines, hp):
    ref.play(lines)
    assert ref.sees("Bran", "max_hp") == hp


def test_a_level_from_the_table_improves_the_save_and_carries_wounds(ref):
    ref.play("add Bran --class Mercenary --con 12 --save 14\nhurt Bran 3")
    assert "+4 HP, saves on 13. [17/20 HP]" in ref.says("level Bran")


@pytest.mark.parametrize("kind", ["--npc", "--monster", "--npc --class Mercenary"])
def test_level_0_has_4_gains_none_and_has_none_to_lose(ref, kind):
    ref.play(f"add Dob {kind} --level 0\ncheck Dob level=0 max_hp=4")
    assert "level 0, and so has none to lose" in ref.is_refused("level Dob --lose")
    ref.play("level Dob\ncheck Dob level=1 max_hp=4")


def test_level_0_is_for_no_player_character_and_has_no_dice(ref):
    ref.says("add Dob --npc --level 0")
    for line in ("add Bran --con 12 --level 0", "set Dob kind=pc --why promoted"):
        assert "only an NPC or a monster" in ref.is_refused(line)
    ref.says("rules attrition")
    assert "has no hit points" in ref.is_refused("add Pim --npc --level 0")
    ref.play("add Pim --npc --level 0 --hp 3\ncheck Pim level=0 max_hp=3")


def test_a_roster_needs_no_hp_where_the_table_has_them(ref):
    write("party.csv", "name,class,con,kind,level\nBran,Mercenary,12,,\nIlse,Seer 3,12,,\nDob,,,hireling,0\n")
    write("gap.csv", "name,class,con\nPell,Thief,12\n")
    assert "Pell has no HP and no hit dice" in ref.is_refused("import gap.csv")
    assert "CON is taken as 10 for Dob." in ref.says("import party.csv")
    assert [ref.sees(name, "max_hp") for name in ref.names()] == [16, 12, 4]
    ref.play("undo\nrules attrition")
    assert "Bran has no HP and no hit dice" in ref.is_refused("import party.csv")


def test_a_bestiary_needs_none_either_and_its_own_hp_stand(ref):
    write("beasts.csv", "name,class,level,hp\nOgre,Monster,4,\nRat,,0,\nBoar,Monster,2,9\n")
    ref.play("""
        bestiary beasts.csv
        add Ogre --monster
        add Rat --monster
        add Boar --monster
        add Yeti --monster --class Monster --level 2
    """)
    assert [ref.sees(name, "max_hp") for name in ref.names()] == [28, 4, 9, 20]
    assert "has no hit points" in ref.is_refused("add Wolf --monster --level 2")


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ("classes.Imp.hp=6", "go together"),
        ("classes.Imp.hp-per-level=3", "go together"),
        ("classes.Seer.hp=6 classes.Seer.hit-die=6", "both a hit die and HP"),
        ("classes.Seer.hp=0", "classes.Seer.hp"),
        ("classes.Seer.hp-per-level=-1", "classes.Seer.hp-per-level"),
    ],
)
def test_a_class_that_does_not_hold_together_is_refused(ref, keys, cause):
    assert cause in ref.is_refused(f"rules {keys}")


def test_a_classs_hp_under_dice_are_said_not_to_count(ref):
    assert "counts only under `rules hp=class`" in ref.says("rules attrition classes.Seer.hp=6")


def test_a_file_of_rules_carries_the_table_the_houses_classes_and_initiative(ref):
    ref.says("rules --export plain.toml")
    assert "[classes.Vox]\nhp = 4\nhp-per-level = 4\n" in Path("plain.toml").read_text(encoding="utf-8")
    ref.says("rules initiative=high classes.seer.hp=6 classes.Imp.hp=6 classes.Imp.hp-per-level=0")
    ref.says("rules classes.Jinx.hit-die=6")
    ref.says("rules --export house.toml")
    other = Referee.starting("other.db")
    other.says("rules --file house.toml")
    assert other.asks("rules") == ref.asks("rules")
    assert "initiative=high    which score goes first (or low)" in other.says("rules")
    other.play("rules --file plain.toml\nadd Ilse --class Seer --con 12\ncheck Ilse max_hp=4")


def test_why_adds_up_the_maximum(ref):
    ref.play("""
        rules classes.Mercenary.hp=20
        add Bran --class Mercenary --con 12 --level 3
        level Bran 7
        set Bran max_hp=36 --why "a wish"
    """)
    said = " ".join(ref.says("why Bran").split())
    assert (
        "Maximum 36 = 20 from the class table at level 1 + 4 for each of levels 2 to 3 + 7 for level 4"
        " + the referee's own figure (+1)"
    ) in said
    assert "House rule: classes.Mercenary" in said


def test_an_amended_class_is_followed_and_an_export_keeps_it(ref):
    ref.play("add Bran --class Seer --con 12\nlevel Bran")
    assert "20" in ref.says("whatif 'amend 2 \"add Bran --class Mercenary --con 12\"'")
    ref.play('amend 2 "add Bran --class Slayer --con 12" --why slip\ncheck Bran max_hp=16')
    ref.says("export --output export.txt")
    copy = Referee("copy.db")
    copy.says("run export.txt")
    assert copy.asks("status") == ref.asks("status")


def test_hp_from_the_table_stay_if_the_campaign_is_corrected_to_dice(ref):
    ref.play('add Bran --class Mercenary --con 12\namend 1 "rules attrition" --why slip')
    assert ref.sees("Bran", "max_hp") == 16


@pytest.mark.parametrize(
    "lines",
    [
        ["add Dob --npc --hp 6"],
        ["import folk.csv --npc"],
        ["add Dob --npc --from folk.csv"],
        ["bestiary folk.csv", "add Dob --npc --as Dob"],
        ["add Dob --monster --hp 6", "set Dob kind=henchman --why hired"],
        ["add Dob --monster --hp 6", 'amend 2 "add Dob --npc --hp 6" --why slip'],
    ],
)
def test_an_npcs_con_is_taken_as_10_and_the_answer_says_so(ref, lines):
    write("folk.csv", "name,hp\nDob,6\n")
    assert "CON is taken as 10 for Dob." in [ref.says(line) for line in lines][-1]
    ref.play("hit Dob 7\ncheck Dob state=unconscious death_floor=-10")


@pytest.mark.parametrize(
    ("lines", "floor"),
    [
        (["add Dob --monster --hp 6"], 0),
        (["add Dob --npc --hp 6 --con 7"], -7),
        (["add Dob --hp 6 --con 7", "set Dob kind=npc --why left"], -7),
        (["add Dob --npc --hp 6", "set Dob con=none --why frail"], 0),
        (["rules advantage", "add Dob --npc"], 0),
    ],
)
def test_no_other_con_is_assumed(ref, lines, floor):
    assert "taken as" not in [ref.says(line) for line in lines][-1]
    assert ref.sees("Dob", "death_floor") == floor


@pytest.mark.parametrize(
    "lines",
    [
        "add Kesh --hp 40 --con 12",
        "add Kesh --hp 40 --npc",
        "import party.csv",
        "add Kesh --pc --from party.csv",
        "add Kesh --hp 40 --con 12\nset Kesh kind=npc save=12 --why left",
    ],
)
def test_one_who_was_given_no_level_has_none_to_lose(ref, lines):
    write("party.csv", "name,hp,con\nKesh,40,12\n")
    ref.play(lines)
    assert "was given no level" in ref.is_refused("level Kesh --lose")
    ref.play("set Kesh level=7 --why veteran\nlevel Kesh --lose\ncheck Kesh level=6 state=up")


@pytest.mark.parametrize("level", ["--level 1", "--hd 1d8"])
def test_one_who_was_given_level_1_dies_of_losing_it(ref, level):
    ref.play(f"add Kesh --hp 8 --con 12 {level}\nlevel Kesh --lose\ncheck Kesh state=dead")


@pytest.mark.parametrize("begun", [False, True])
def test_an_old_export_keeps_its_results_in_a_new_file_or_one_just_begun(begun):
    write("old.txt", OLD_EXPORT)
    copy = Referee.starting("copy.db") if begun else Referee("copy.db")
    copy.says("run old.txt")
    assert (copy.sees("Ilse", "max_hp"), copy.sees("Dob", "state"), copy.sees("Kesh", "state")) == (
        7,
        "dead",
        "dead",
    )
    assert copy.says("rules").startswith("Rules: advanced hp=dice\n")
    assert copy.asks("verify")["entries"] == 8 + begun
    assert "already been run" in copy.is_refused("run old.txt")


def test_an_old_export_with_no_levels_adds_no_entry_of_its_own(ref):
    write("old.txt", "".join(OLD_EXPORT.splitlines(keepends=True)[:2]))
    ref.says("run old.txt")
    assert (ref.asks("verify")["entries"], ref.sees("Ilse", "max_hp")) == (2, 12)


def test_a_new_export_keeps_its_results_in_a_campaign_begun_with_dice(ref):
    ref.play("add Bran --class Mercenary --con 12\nlevel Bran")
    ref.says("export --output export.txt")
    copy = Referee.starting("copy.db", "hp=dice")
    copy.says("run export.txt")
    assert copy.sees("Bran", "max_hp") == 20
    assert "rules are advanced hp=tier" in Referee.starting("tier.db", "hp=tier").is_refused("run export.txt")


def test_a_stored_campaign_keeps_its_preset_and_its_dice():
    old = Referee(shutil.copyfile(ROOT / "tests" / "formats" / "format-1.db", "old.db"))
    assert old.says("rules").startswith("Rules: advanced hp=dice exhaustion=cards\n")
    old.play("add Wick --class Mercenary --con 12 --rolled 1d8=3\ncheck Wick max_hp=3")


def test_notes_that_name_a_preset_run_in_a_campaign_that_began_it_with_dice():
    write("old.txt", "new expert  # 1\n")
    old = Referee("old.db")
    old.says("run old.txt")
    for first in ("new expert hp=class", "new basic"):
        write("notes.txt", f"{first}\nadd Bran --hp 9 --con 12\n")
        assert "this campaign's rules are expert hp=dice" in old.is_refused("run notes.txt")
    write("notes.txt", "new expert\nadd Bran --class Mercenary --con 12 --rolled 1d8=3\n")
    old.says("run notes.txt")
    assert old.sees("Bran", "max_hp") == 3


@pytest.mark.parametrize("who", ["--class Seer --con 9 --level 10", "--npc --level 0"])
def test_a_level_that_the_table_gives_nothing_for_says_so(ref, who):
    ref.says(f"add Wick {who}")
    assert ": no more HP." in ref.says("level Wick")
