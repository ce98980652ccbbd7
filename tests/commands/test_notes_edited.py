"""A file that was recorded and then edited: knowing it again, and `run --amend`."""

import os
import random
import shutil
from pathlib import Path

import pytest

from ledger import Campaign, Refusal
from ledger.parsing.notes import digests
from tests.random_play import PARTY, PARTY_NAMES, story_line
from tests.referee import ROOT, Referee
from tests.work import work_of

THREE = "hit Kesh 5\nhit Oda 3\nround\n"
NIGHT = "fight Gnolls\nkesh -5\nround\noda -3\nround\nhurt Kesh 2\nfight --end\n"


@pytest.fixture
def table(ref):
    """The next entry is 5."""
    for line in ("rules attrition", "add Kesh --hp 30 --con 12", "add Oda --hp 20 --con 12"):
        ref.says(line)
    return ref


def run(text, options="", name="s1.txt"):
    Path(name).write_text(text)
    return f"run '{name}' {options}"


def hp(ref):
    return ref.sees("Kesh", "hp"), ref.sees("Oda", "hp")


def done(ref, text, name="s1.txt"):
    return [(each["kind"], each["target"]) for each in ref.asks(run(text, "--amend", name))["corrections"]]


@pytest.mark.parametrize("name", ["s1.txt", "s1 (1).txt", "friday.txt"])
@pytest.mark.parametrize(
    ("old", "new"),
    [
        (THREE, THREE.replace("5", "6")),
        (THREE + "heal Oda 1\n", THREE.replace("5", "6").replace("3", "4") + "heal Oda 1\n"),
        (THREE, THREE.replace("Kesh", "Oda")),
        (THREE, THREE.replace("5", "6") + "hit Oda 1\n" * 9),
        (THREE, "hit Kesh 5\nround\n"),
        (THREE, "hit Oda 3\nhit Kesh 5\nround\n"),
        (THREE, f"hit Oda 1\n{THREE}"),
        ("hit Kesh 5\nround\nround\n", "hit Kesh 6\nround\nround\n"),
        ("hit Kesh 5\nround\n", "hit Kesh 6\nround\n"),
        ("hit Kesh 5\nhit Oda 3\n", "hit Kesh 5\nhit Oda 4\n"),
        ("hit Kesh 5\n", "hit Kesh 6\n"),
        (NIGHT, NIGHT.replace("-5", "-6").replace("oda -3\n", "")),
        (NIGHT, "".join(f"note rumour {each}\n" for each in range(300)) + NIGHT),
    ],
)
def test_an_edited_file_is_refused_and_then_amended(table, name, old, new):
    alone = Referee(shutil.copyfile(table.path, "alone.db"))
    table.says(run(old))
    message = table.is_refused(run(new, name=name))
    assert "--amend" in message and "--again" in message
    table.says(run(new, "--amend", name))
    alone.says(run(new))
    assert hp(table) == hp(alone)
    assert "already been run" in table.is_refused(run(new, name=name))


@pytest.mark.parametrize(
    "fresh",
    [
        "fight Orcs\nkesh -5\nround\noda -7\noda -1\nfight --end\n",
        "fight Orcs\noda -2\nround\nkesh -5\nround\nheal Oda 1\nfight --end\nrest 1 day\n",
        "kesh -5\nheal Oda 2\n",
        "round\n",
    ],
)
def test_next_week_s_notes_go_in_under_the_same_name(table, fresh):
    table.says(run(NIGHT))
    assert table.asks(run(fresh))["entries"] == fresh.count("\n")


def test_it_shows_what_differs_and_tells_what_that_changed(table):
    table.says(run(NIGHT))
    edited = NIGHT.replace("kesh -5", "kesh -7\nheal Kesh 1").replace("hurt Kesh 2\n", "") + "oda -1\n"
    message = table.is_refused(run(edited))
    for shown in ("line 2 was: kesh -5  (entry 6)", "now: kesh -7", "line 3 is new: heal Kesh 1"):
        assert shown in message
    assert "taken out: hurt Kesh 2  (entry 10)" in message and "1 new line at the end" in message
    stored = table.path.read_bytes()
    tried = table.asks(run(edited, "--amend --dry-run"))
    assert (tried["recorded"], table.path.read_bytes()) == (False, stored)
    kinds = [(each["kind"], each["target"]) for each in tried["corrections"]]
    assert kinds == [("void", 10), ("amend", 6), ("insert", 7)]
    assert "Kesh: HP 23 -> 24" in table.says(run(edited, "--amend"))
    assert hp(table) == (30 - 7 + 1, 20 - 3 - 1)


def test_nothing_is_recorded_if_the_edit_spoils_a_later_line(table):
    table.says(run(f"{THREE}check Kesh hp=25\n"))
    assert "s1.txt:3: check" in table.is_refused(run("hit Kesh 6\nround\ncheck Kesh hp=25\n", "--amend"))


def test_amend_will_not_put_other_notes_in_place_of_last_week_s(table):
    table.says(run(NIGHT))
    assert "nothing to amend" in table.is_refused(run("heal Oda 1\nrest 1 day\n", "--amend"))
    assert "Give one" in table.is_refused(run(NIGHT, "--amend --again"))


def test_one_undo_takes_an_amendment_back_and_it_can_be_made_again(table):
    table.says(run(NIGHT))
    edited = NIGHT.replace("-5", "-6").replace("oda -3\n", "")
    for _ in range(2):
        table.says(run(edited, "--amend"))
        assert hp(table) == (22, 20)
        table.says("undo")
        assert hp(table) == (23, 17)
        assert "already been run" in table.is_refused(run(NIGHT))


def test_a_run_that_was_wholly_taken_back_may_be_run_again(table):
    table.says(run(THREE))
    table.says("void 5-7 --why early")
    assert table.asks(run(THREE))["entries"] == 3
    assert done(table, THREE.replace("5", "6")) == [("amend", 9)]


def test_the_ledger_s_rolls_are_kept(table):
    rolled = (
        "hit Kesh 1\nadd Ogre --monster --hp 9d100\nhit Ogre 2d4\nafflict Oda slowed --for 9d100 rounds\n"
    )
    table.says(run(rolled))
    before = table.sees("Ogre", "hp"), table.sees("Oda", "conditions")
    assert done(table, rolled.replace("Kesh 1", "Kesh 2").replace("2d4", "2d4 --by Oda")) == [
        ("amend", 5),
        ("amend", 7),
    ]
    assert (table.sees("Ogre", "hp"), table.sees("Oda", "conditions")) == before


def test_corrections_by_hand_stand_unless_their_line_is_edited(table):
    table.says(run(NIGHT))
    table.says("amend 8 'hit Oda 9' --why misheard")
    table.says("void 10 --why missed")
    table.says("insert 6 'heal Kesh 1' --why forgot")
    edited = NIGHT.replace("kesh -5", "kesh -6\nheal Kesh 1")
    assert done(table, edited) == [("amend", 6)]
    assert hp(table) == (30 - 6 + 1, 20 - 9)
    assert "by hand" in table.says(run(edited.replace("Kesh 2", "Kesh 4"), "--amend"))
    assert hp(table) == (30 - 6 + 1 - 4, 20 - 9)


def test_an_unchanged_line_is_read_again_after_an_edit(table):
    notes = (
        "fight Gnolls\noda -2\nstatus\nround 2\nadd Rat --monster --hp 5 --count 2\nhurt rat* 1\nround 3\n"
    )
    table.says(run(notes))
    assert done(table, notes.replace("count 2", "count 3")) == [("amend", 8), ("amend", 9)]
    assert table.sees("Rat-3", "hp") == 4


def test_so_is_one_that_another_has_been_moved_past(table):
    rat = "add Rat --monster --hp 5 --count 2\n"
    table.says(run(f"{rat}retire Rat-2\nhurt rat* 1\nround\nhit Oda 1\n"))
    assert done(table, f"{rat}hurt rat* 1\nround\nhit Oda 1\nretire Rat-2\n") == [("amend", 7), ("move", 6)]


def test_lines_that_are_corrections(table):
    notes = "hit Kesh 5\nhit Oda 3\nundo\nhit Oda 1\namend 5 'hit Kesh 4' --why w\nround\nhurt Oda 2\n"
    table.says(run(notes))
    assert "would now take back line 3" in table.is_refused(
        run(notes.replace("undo", "round\nundo"), "--amend")
    )
    notes = notes.replace("Oda 3", "Oda 6")
    assert "does nothing" in table.says(run(notes, "--amend"))
    assert hp(table) == (26, 17)
    table.says(run(notes.replace("Kesh 4", "Kesh 2"), "--amend"))
    assert hp(table) == (28, 17)


def test_an_undo_that_is_taken_out_gives_its_line_back(table):
    notes = "hit Kesh 5\nhit Oda 3\nundo\nhit Oda 1\n"
    table.says(run(notes))
    table.says(run(notes.replace("Oda 3", "Oda 6"), "--amend"))
    table.says(run(notes.replace("Oda 3\nundo", "Oda 6"), "--amend"))
    assert hp(table) == (25, 20 - 6 - 1)


def test_two_evenings_joined_in_one_file_are_not_recorded_again(table):
    table.says(run(THREE))
    table.says(run(NIGHT, name="s2.txt"))
    for option in ("", "--only-new", "--amend"):
        assert "run" in table.is_refused(run(THREE + NIGHT, option, "all.txt"))


def test_a_run_that_release_1_1_remembered(table):
    notes = "hit Kesh 5\nstatus\nhit Oda 3\nround\n"
    table.says(run(notes))
    table.sql("DROP TABLE notes_lines")
    table.sql("INSERT INTO notes_run VALUES (?, 's1.txt', 5, 7)", [*digests(notes.splitlines())][-1])
    grown = Referee(shutil.copyfile(table.path, "grown.db"))
    assert "already been run" in table.is_refused(run(notes, name="copy.txt"))
    assert done(table, notes.replace("3", "4"), "s1 (1).txt") == [("amend", 6)]
    assert grown.asks(run(notes + "hit Oda 1\n"))["entries"] == 1
    assert done(grown, notes.replace("5", "6") + "hit Oda 1\n") == [("amend", 5)]
    assert (hp(table), hp(grown)) == ((25, 16), (24, 16))


def test_the_notes_that_made_a_campaign_of_format_1_are_known():
    old = Referee(shutil.copyfile(ROOT / "tests" / "formats" / "format-1.db", "old.db"))
    notes = (ROOT / "tests" / "formats" / "format-1.txt").read_text(encoding="utf-8")
    assert "already been run" in old.is_refused(run(notes))


def test_a_copy_restored_from_an_export_knows_the_file(table):
    table.says(run(NIGHT))
    table.says(run(edited := NIGHT.replace("-5", "-6\nheal Kesh 1"), "--amend"))
    table.says("heal Oda 1")
    table.says("export --output export.txt")
    copy = Referee("copy.db")
    copy.says("run export.txt")
    assert "already been run" in copy.is_refused(run(edited))
    edited = edited.replace("-3", "-4")
    assert "--amend" in copy.is_refused(run(edited))
    assert done(copy, edited) == [("amend", 8)]
    assert copy.asks(run("fight Orcs\nkesh -1\nround\nfight --end\n"))["entries"] == 4


def test_so_does_one_that_was_salvaged(table):
    table.says(run(NIGHT))
    table.says("backup --salvage saved.db")
    assert "already been run" in Referee("saved.db").is_refused(run(NIGHT))


PAGE = (
    "#> Kesh is cut, 5\nhit Kesh 5\n\n#> both burn\nhurt Kesh 1\nhurt Oda 1\n\n#> it rains\nnote it rains\n"
)


def test_notes_that_were_written_from_a_page(table):
    assert "s1.txt:2: ?? cut" in table.is_refused(run(PAGE.replace("hit Kesh 5", "?? cut")))
    table.says(run(PAGE))
    bare = "".join(line for line in PAGE.splitlines(True) if line[0] != "#")
    assert "already been run" in table.is_refused(run(bare, name="bare.txt"))
    assert done(table, PAGE.replace("hurt Oda 1\n", "")) == [("void", 7)]
    assert hp(table) == (24, 20)


def test_the_work_grows_with_the_file_and_no_faster(table):
    def scenes(count):
        ref = Referee(shutil.copyfile(table.path, f"{count}.db"))
        notes = "".join(f"note day {each}\nhit Kesh 1\nround\nheal Kesh 1\n" for each in range(count))
        ref.says(run(notes, "--quiet"))
        return work_of(ref, run(notes.replace("Kesh 1", "Kesh 2"), "--amend --quiet"))["scenes"]

    assert scenes(200) < 5 * scenes(50)


def some_line(dice):
    who, other = dice.sample(PARTY_NAMES, 2)
    number = dice.randint
    dependent = [
        *(
            f"{who} down to {number(1, 12)} --note seen",
            f"round {number(2, 6)}",
            "fight Gnolls",
            "fight --end",
        ),
        *(f"save {who} {dice.choice(['pass', 'fail'])} --lasts 2", f"draw {who} {number(2, 10)}", "status"),
        *(f"save {who} {number(6, 11)} --vs spells", f"spend {who} --on save", "rest until full"),
        *(f"hit {other} 3 --by {who} --card 4", f"spend {who} 2 --on damage", f"hurt gnoll* {number(1, 4)}"),
        f"add Gnoll --monster --hp 9 --count {number(1, 3)}",
    ]
    return dice.choice([story_line(dice, exact=True), dice.choice(dependent)])


def by_itself(path, lines):
    """The lines that a new campaign takes without rolling for them, and how it then stands."""
    taken = []
    with Campaign.create(path, "advanced", seed=1) as campaign:
        campaign.run(PARTY)
    ref = Referee(path)
    for line in lines:
        shutil.copyfile(path, "spare.db")
        try:
            with Campaign(path) as campaign:
                campaign.do(line)
        except Refusal:
            continue
        if ref.sql("""SELECT 1 FROM events WHERE data LIKE '%"ledger"%'"""):
            shutil.copyfile("spare.db", path)
        else:
            taken.append(line)
    return taken, standing(ref)


def standing(ref):
    status = ref.asks("status")
    fields = (
        "name",
        "hp",
        "max_hp",
        "state",
        "bleeding",
        "penalty",
        "drained",
        "temp_hp",
        "stock",
        "dies_in",
    )
    return status["clock"], [
        ([each[field] for field in fields], len(each["conditions"]), len(each["owes"]))
        for each in status["creatures"]
    ]


def edit(dice, lines):
    lines = list(lines)
    for _ in range(dice.randint(1, 3)):
        at, how = dice.randrange(len(lines)), dice.choice(["figure", "other", "in", "out", "move", "more"])
        if how == "figure":
            lines[at] = " ".join(
                str(int(each) + 1) if each.isdigit() else each for each in lines[at].split(" ")
            )
        elif how == "move":
            lines.insert(dice.randrange(len(lines)), lines.pop(at))
        elif how == "more":
            lines += [some_line(dice), some_line(dice)]
        else:
            lines[at : at + (how != "in")] = [] if how == "out" else [some_line(dice)]
    return lines


@pytest.mark.parametrize("seed", range(int(os.environ.get("LEDGER_SEEDS", "8"))))
def test_an_amended_file_ends_as_it_would_have_by_itself(seed):
    dice = random.Random(seed)
    ref = Referee.starting("amended.db", "advanced")
    ref.play(PARTY)
    lines, _ = by_itself("first.db", [some_line(dice) for _ in range(40)])
    ref.says(run("\n".join(lines)))
    for version in range(3):
        edited, expected = by_itself(f"{version}.db", edit(dice, lines))
        if edited != lines:
            ref.says(run("\n".join(lines := edited), "--amend", f"s1 ({version}).txt"))
        assert standing(ref) == expected
    ref.says("verify")
