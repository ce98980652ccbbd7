"""Joining two copies of one campaign."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.referee import PROGRAM, ROOT, Referee, shell

FORMATS = ROOT / "tests" / "formats"


@pytest.fixture
def copies():
    """Entries 1 to 3 are in both."""
    here = Referee.starting("here.db", "attrition")
    here.play("add Bran --hp 24 --con 12\nadd Oda --hp 24 --con 12")
    return here, Referee(shutil.copyfile("here.db", "there.db"))


def seal(copy):
    return copy.asks("verify")["seal"]


def hp(copy):
    return {each["name"]: each["hp"] for each in copy.asks("status --all")["creatures"]}


def test_with_nothing_new_nothing_is_written(copies):
    here, _ = copies
    here.says("hit Bran 3")
    before = here.path.read_bytes()
    assert "nothing new" in here.says("merge there.db")
    assert here.path.read_bytes() == before


@pytest.mark.parametrize("making", ["", "backup other", "export --output other"])
def test_a_copy_that_is_behind_becomes_the_same_log_and_one_undo_takes_that_back(copies, making):
    here, there = copies
    there.play("hit Bran 3\nhit Oda 4\nhit Oda 1\nundo")
    making and there.says(making)
    other = Path("other" if making else "there.db")
    before = other.read_bytes()
    assert here.asks(f"merge {other}")["entries"] == [4, 5, 6, 7]
    assert (seal(here), other.read_bytes()) == (seal(there), before)
    here.says("undo")
    assert hp(here) == {"Bran": 24, "Oda": 24}
    here.says("restore 4")
    assert hp(here) == {"Bran": 21, "Oda": 20}


def test_a_correction_lands_on_its_own_entry_and_says_where_it_came_from(copies):
    here, there = copies
    here.play("hit Bran 1\nhit Bran 2")
    there.play("hit Oda 3\nhit Oda 5\nvoid 4 --why slip")
    assert here.asks("merge there.db")["entries"] == [6, 7, 8]
    assert hp(here) == {"Bran": 21, "Oda": 19}
    assert "From there.db, where it was entry 4" in here.says("why 6")
    assert here.sql("SELECT recorded_at, line FROM entries WHERE id = 7") == there.sql(
        "SELECT recorded_at, line FROM entries WHERE id = 5"
    )


def test_two_wolves_stay_two_and_a_batch_is_numbered_on(copies):
    here, there = copies
    here.play("add Wolf --monster --hp 9\nadd Rat --monster --hp 2 --count 2\nhit Wolf 1")
    there.play("add Wolf --monster --hp 7\nadd Rat --monster --hp 3 --count 2\nhit Wolf 2\nhit Rat-1 1")
    here.says("merge there.db")
    rats = {"Rat-1": 2, "Rat-2": 2, "Rat-3": 2, "Rat-4": 3}
    assert hp(here) == {"Bran": 24, "Oda": 24, "Wolf": 8, "Wolf-2": 5, **rats}
    assert here.asks("review")["items"] == []


def test_why_and_review_say_nothing_false_of_a_merge(copies):
    for copy in copies:
        copy.play("add Wolf --monster --hp 9\nhit Bran 1")
    here, _ = copies
    here.says("merge there.db --anyway")
    assert "Told then" not in here.says("why 6")
    assert "Take back the whole merge" in here.says("review")


def test_a_merge_is_not_restored_together_with_another_entry(copies):
    here, there = copies
    here.play("hit Bran 1\nundo")
    there.play("hit Oda 1")
    here.says("merge there.db")
    here.says("undo")
    assert "entry 4 was no part of it" in here.is_refused("restore 6 4")


def test_a_newcomer_that_was_numbered_on_still_takes_its_own_copys_corrections(copies):
    here, there = copies
    here.says("add Wolf --monster --hp 9")
    there.play('add Wolf --monster --hp 12\namend 4 "add Wolf --monster --hp 50" --why slip')
    assert "Wolf is now Wolf-2" in here.says("merge there.db")
    there.says("void 5 --why no")
    here.says("merge there.db")
    assert hp(here) == {"Bran": 24, "Oda": 24, "Wolf": 9, "Wolf-2": 12}
    assert "amended" not in here.says("log --player")
    there.says('amend 4 "add Wolf --monster --hp 15" --why again')
    assert here.asks("merge there.db")["renamed"] == []
    here.says("retire Wolf-2")
    assert "15 of 15" in here.says("why Wolf-2")


def test_edited_notes_do_not_move_a_blow_to_the_other_copys_wolf(copies):
    here, there = copies
    here.says("add Wolf --monster --hp 9")
    notes = Path("notes.txt")
    notes.write_text("add Wolf --monster --hp 20\nhit Oda 1\nhit Wolf 2\nnote over\n")
    there.says("run notes.txt")
    here.says("merge there.db")
    there.says("merge here.db")
    notes.write_text(notes.read_text().replace("Oda 1", "Oda 3"))
    assert "Write Wolf-2 for it" in there.is_refused("run notes.txt --amend")
    notes.write_text(notes.read_text().replace("hit Wolf", "hit Wolf-2"))
    there.says("run notes.txt --amend")
    assert hp(there) == {"Bran": 24, "Oda": 21, "Wolf": 9, "Wolf-2": 18}


def test_the_others_entries_happen_to_its_party_and_the_table_stays_as_here(copies):
    here, there = copies
    here.play("party North Oda")
    there.says("merge here.db")
    here.play("party main\nrest 1 day")
    there.play("rest 3 days")
    here.says("merge there.db")
    assert (here.sees("Bran", "day"), here.sees("Oda", "day"), here.asks("status")["party"]) == (2, 4, "main")


def test_merged_both_ways_they_agree_and_every_seal_holds(copies):
    here, there = copies
    here.says("hit Bran 1")
    Path("notes.txt").write_text("hit Oda 3\nhit Oda 2\nhit Oda 1\n")
    there.says("run notes.txt")
    seals = seal(here), seal(there)
    here.says("merge there.db")
    assert "what was 4-6 is now 5-7" in there.says("merge here.db")
    assert seal(there) == seal(here)
    assert [copy.asks(f"verify --seal {each}")["sealed_entry"] for copy in copies for each in seals] == [
        4,
        7,
    ] * 2
    assert seal(Referee("replaced/there-1.db")) == seals[1]
    Path("notes.txt").write_text("hit Oda 3\nhit Oda 7\nhit Oda 1\n")
    there.says("run notes.txt --amend")
    assert hp(there) == {"Bran": 23, "Oda": 13}


def test_three_copies_say_where_each_stretch_and_each_wolf_has_gone(copies):
    here, there = copies
    third = Referee(shutil.copyfile("here.db", "third.db"))
    for each in (here, there, third):
        each.says("add Wolf --monster --hp 9")
    here.says("merge there.db")
    assert [each["now"] for each in third.asks("merge here.db")["renamed"]] == ["Wolf-2", "Wolf-3"]
    there.says("merge third.db")
    assert hp(there) == {"Bran": 24, "Oda": 24, "Wolf": 9, "Wolf-2": 9, "Wolf-3": 9}
    assert "what was 4-7 is now 5-8." in here.says("merge third.db")


def test_a_merged_seal_is_proved_and_not_taken_on_trust(copies):
    here, there = copies
    here.says("hit Bran 1")
    there.says("hit Oda 3")
    here.says("merge there.db")
    here.forge("""UPDATE events SET data = replace(data, '"amount":3', '"amount":9') WHERE entry = 5""")
    assert here.tries(f"verify --seal {seal(there)}").code == 1


@pytest.mark.parametrize(
    ("ours", "theirs", "about"),
    [
        ("hit Bran 3", "hit Bran 3", "Bran"),
        ("rest 1 day", "rest 1 day", "main's clock"),
        ("rest 1 day", "hit Oda 2", "Oda"),
        ("rules death=con", "rules bleed=2", "the rules"),
        ("bestiary m.csv", "bestiary m.csv", "the bestiary m.csv"),
        ("hit Oda 1", "void 3 --why gone", "Oda"),
        ("add Tam --hp 9 --con 9", "add Tam --hp 9 --con 9", "a newcomer named Tam"),
    ],
)
def test_a_clash_is_shown_needs_anyway_and_waits_in_review(copies, ours, theirs, about):
    here, there = copies
    Path("m.csv").write_text("name,hp\nOrc,5\n")
    here.says(ours)
    there.says(theirs)
    message = here.is_refused("merge there.db")
    assert [
        each for each in (f"Both copies touched {about}:", ours, theirs, "--anyway") if each not in message
    ] == []
    assert [each["about"] for each in here.asks("merge there.db --dry-run")["clashes"]] == [about]
    last = here.asks("merge there.db --anyway")["entry"]
    items = json.loads(here.tries("review --json").out)["items"]
    assert [each["entry"] for each in items if f"both copies touched {about}" in each["problem"]] == [last]
    here.says(f"uphold {last}")
    assert "both copies" not in here.tries("review").out.lower()


@pytest.mark.parametrize(
    ("ours", "theirs", "is_clash"),
    [
        # Oda's floor is -9 as she was played, and 0 under the other rule.
        ("rules death=zero", "hit Oda 26", True),
        ("hit Oda 26", 'amend 1 "rules attrition death=zero" --why always', True),
        ("rules death=zero", "hit Oda 5", False),
        ("hit Oda 26", "rules death=zero", False),
    ],
)
def test_a_rule_of_one_copy_that_changes_what_the_other_played_is_a_clash(copies, ours, theirs, is_clash):
    here, there = copies
    here.says(ours)
    there.says(theirs)
    if is_clash:
        assert "One copy changed the rules" in here.is_refused("merge there.db")
    here.says("merge there.db" + " --anyway" * is_clash)
    assert (here.sees("Oda", "state") == "dead") == is_clash
    assert ("4 here, and 5 from there.db" in here.tries("review").out) == is_clash


def test_a_long_clash_says_that_there_is_more(copies):
    here, there = copies
    here.says("hit Bran 1")
    there.play("hit Bran 1\n" * 14)
    assert here.is_refused("merge there.db").count("and more") == 1
    here.says("merge there.db --anyway")
    assert "4 here, and 5-16 and more from" in here.says("review")


def test_a_merge_that_changes_the_party_at_the_table_says_how_to_get_it_back(copies):
    here, there = copies
    there.says("party North Oda")
    assert "To play on with main: party main" in here.says("merge there.db")


def test_what_has_become_impossible_is_stranded(copies):
    here, there = copies
    here.says("retire Oda")
    there.says("hit Oda 2")
    assert ("stranded", 5) in [
        (each["kind"], each["entry"]) for each in here.asks("merge there.db --anyway")["findings"]
    ]


@pytest.mark.parametrize("taking_back", ["undo", "void 6 --why twice"])
def test_a_merge_taken_back_is_a_clash_for_the_copy_that_played_it(copies, taking_back):
    here, there = copies
    here.says("hit Bran 1")
    there.says("hit Oda 3")
    here.says("merge there.db")
    here.says(taking_back)
    assert hp(here) == {"Bran": 23, "Oda": 24}
    assert "nothing new.\nEntry 7 took back a merge of its entries. `restore 5`" in here.says(
        "merge there.db"
    )
    assert "takes back entries that stand here" in there.is_refused("merge here.db")
    there.says("merge here.db --anyway")
    assert hp(there) == hp(here)
    assert "takes back 4" in there.says("review")


def test_a_dry_run_changes_nothing_even_where_it_would_renumber(copies):
    here, there = copies
    here.says("hit Bran 1")
    there.says("hit Oda 3")
    here.says("merge there.db")
    before = there.path.read_bytes()
    assert "Dry run" in there.says("merge here.db --dry-run")
    assert (there.path.read_bytes(), Path("replaced").exists()) == (before, False)


def test_bad_input_leaves_both_as_they_were(copies):
    here, there = copies
    there.says("hit Oda 3")
    Referee.starting("stranger.db", "attrition")
    Path("notes.txt").write_text("hit Oda 3\n")
    Referee(shutil.copyfile("there.db", "changed.db")).tamper("UPDATE entries SET line = 'x' WHERE id = 4")
    Referee(shutil.copyfile("there.db", "newer.db")).sql("PRAGMA user_version = 99")
    Path("edited.txt").write_text(there.says("export").replace('"amount":3', '"amount":4'))
    Path("cut.db").write_bytes(there.path.read_bytes()[:9000])
    Path("noise.db").write_bytes(bytes(range(256)))
    assert "ledger -c changed.db backup --salvage" in here.is_refused("merge changed.db")
    for name, cause in {
        "stranger.db": "began as different",
        "here.db": "itself",
        "notes.txt": "no campaign, backup or export",
        "changed.db": "entry 4",
        "newer.db": "newer",
        "edited.txt": "has been changed",
        "cut.db": "cut.db",
        "missing.db": "missing.db",
        "noise.db": "no campaign, backup or export",
    }.items():
        assert cause in here.is_refused(f"merge {name}"), name


@pytest.mark.parametrize("base", ["", "||||||| 1a2b3c4\n"])
def test_an_export_that_git_left_in_conflict_is_merged_and_then_written_over(copies, base):
    here, there = copies
    here.says("hit Bran 1")
    there.says("hit Oda 3")
    (*shared, ours), (*_, theirs) = (each.says("export").splitlines(True) for each in copies)
    Path("m.txt").write_text(f"{''.join(shared)}<<<<<<< HEAD\n{ours}{base}=======\n{theirs}>>>>>>> other\n")
    assert "already exists" in here.is_refused("export --output m.txt")
    third = Referee(shutil.copyfile("there.db", "third.db"))
    third.forge(
        "DELETE FROM events WHERE entry > 3", "DELETE FROM entries WHERE id > 3", "UPDATE head SET entry = 3"
    )
    assert "both are new" in third.is_refused("merge m.txt")
    here.says("merge m.txt")
    assert hp(here) == {"Bran": 23, "Oda": 21}
    here.says("export --output m.txt")
    there.says("export --output own.txt")
    there.says("merge m.txt")
    there.says("export --output own.txt")
    assert Path("own.txt").read_text() == Path("m.txt").read_text()
    Path("m.txt").write_text("# my own remark\n" + Path("m.txt").read_text())
    assert "already exists" in here.is_refused("export --output m.txt")


@pytest.mark.parametrize("damage", ["line = 'x'", "hash = 'x'"])
def test_a_salvaged_copy_brings_only_what_is_new_and_is_made_whole(copies, damage):
    here, _ = copies
    here.play("add Wolf --monster --hp 9\nhit Wolf 1\nhit Oda 2")
    there = Referee(shutil.copyfile("here.db", "there.db"))
    there.tamper(f"UPDATE entries SET {damage} WHERE id = 4")
    there.tries("backup --salvage saved.db")
    saved = Referee("saved.db")
    saved.says("hit Oda 4")
    assert "Merge this copy into that one" in saved.is_refused("merge here.db")
    assert here.asks("merge saved.db")["entries"] == [7]
    assert hp(here) == {"Bran": 24, "Oda": 18, "Wolf": 8}
    assert "nothing new" in here.says("merge saved.db")
    saved.says("hit Bran 1")
    here.says("merge saved.db")
    saved.says("merge here.db")
    assert (hp(saved), seal(saved)) == ({"Bran": 23, "Oda": 18, "Wolf": 8}, seal(here))


def test_a_kill_while_renumbering_leaves_the_copy_whole(copies):
    here, there = copies
    here.says("hit Bran 1")
    there.says("hit Oda 3")
    here.says("merge there.db")
    before = seal(there)
    dies = (
        "import os, ledger.store.takings as t, ledger.cli as c; t.remember = lambda *_: os._exit(9); c.main()"
    )
    assert (
        subprocess.run([PROGRAM[0], "-c", dies, "-c", "there.db", "merge", "here.db"], check=False).returncode
        == 9
    )
    assert seal(there) == before
    there.says("merge here.db")
    assert seal(there) == seal(here)
    assert len(there.sql("SELECT name FROM sqlite_master WHERE type = 'trigger'")) == 6


@pytest.mark.parametrize("stored", ["format-1.db", "format-1-world.db", "format-1-lines.db"])
def test_entries_that_release_1_1_stored_are_carried_with_their_seal(stored):
    there = Referee(shutil.copyfile(FORMATS / stored, "there.db"))
    here = Referee(shutil.copyfile(FORMATS / stored, "here.db"))
    here.forge(
        "DELETE FROM events WHERE entry > 3", "DELETE FROM entries WHERE id > 3", "UPDATE head SET entry = 3"
    )
    here.says("note apart")
    here.says("merge there.db")
    assert hp(here) == hp(there)
    assert here.asks(f"verify --seal {seal(there)}")["ok"]


def test_an_export_of_release_1_1_merges_and_only_once():
    here = Referee(shutil.copyfile(FORMATS / "format-1-world.db", "here.db"))
    whole = hp(here)
    here.forge(
        "DELETE FROM events WHERE entry > 6", "DELETE FROM entries WHERE id > 6", "UPDATE head SET entry = 6"
    )
    here.says("note apart")
    here.says(["merge", FORMATS / "format-1-world.txt"])
    assert hp(here) == whole
    assert "nothing new" in here.says(["merge", FORMATS / "format-1-world.txt"])


def test_a_folder_with_two_copies_offers_the_merge(copies):
    here, there = copies
    here.says("hit Bran 1")
    there.says("hit Oda 1")
    assert "ledger -c here.db merge there.db\n" in shell("status").err
    here.says("merge there.db")
    assert "there.db has nothing for `merge` to take" in shell("status").err
    Path("there.db").rename("b.db")
    assert "b.db has nothing for `merge` to take" in shell("status").err
    Path("b.db").unlink()
    Referee.starting("other.db")
    assert "merge" not in shell("status").err


@pytest.mark.parametrize("replace", [os.replace, shutil.copyfile])
def test_the_prompt_keeps_what_a_sync_took_from_under_it(copies, monkeypatch, replace):
    here, there = copies
    there.says("hit Oda 3")

    def lines():
        yield from ("hit Bran 1", "hit Bran 2")
        replace("there.db", "here.db")
        yield "quit"

    monkeypatch.setattr("builtins.input", lines().__next__)
    assert "lacks entries recorded here" in here.says("play")
    here.says("merge replaced/here-1.db")
    assert hp(here) == {"Bran": 21, "Oda": 21}


def test_the_prompt_is_not_alarmed_by_a_merged_file(copies, monkeypatch):
    here, there = copies
    there.says("hit Oda 3")

    def lines():
        yield "hit Bran 1"
        there.says("merge here.db")
        Path("there.db").replace("here.db")
        yield from ("hit Bran 2", "quit")

    monkeypatch.setattr("builtins.input", lines().__next__)
    assert "lacks entries" not in here.says("play")
    assert hp(here) == {"Bran": 21, "Oda": 21}
