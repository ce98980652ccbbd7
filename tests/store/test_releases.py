"""What the releases stored. The files in tests/formats were written by them, and are never made again."""

import shutil
from pathlib import Path

import pytest

from ledger.commands.core import grammar
from ledger.store.log import decoded
from tests.referee import ROOT, Referee

FORMATS = ROOT / "tests" / "formats"
# format-1.txt is the notes that made its campaign, and no export.
EXPORTS = sorted(each.stem for each in FORMATS.glob("format-*-*.txt"))


def campaign(name):
    return Referee(shutil.copyfile(FORMATS / f"{name}.db", "old.db"))


def exported(name):
    return (FORMATS / f"{name}.txt").read_text(encoding="utf-8").splitlines()


def restored(lines):
    Path("export.txt").write_text("\n".join(lines), encoding="utf-8")
    copy = Referee("copy.db")
    copy.says("run export.txt")
    return copy


def events(ref):
    """But for the marks that did the work of a format number."""
    rows = ref.sql("SELECT * FROM events WHERE type != 'newer-rules-used'")
    return [(row[1], *decoded([row], ref.path)) for row in rows]


@pytest.mark.parametrize("name", EXPORTS)
def test_an_export_gives_the_events_that_were_stored_and_asks_no_command(name, monkeypatch):
    monkeypatch.setattr(grammar, "parse_words", None)
    old, copy = campaign(name), restored(exported(name))
    assert events(copy) == events(old)
    assert copy.asks("status --all") == old.asks("status --all")


@pytest.mark.parametrize("name", EXPORTS)
def test_a_campaign_verifies_and_comes_back_from_todays_export_with_its_seal(name):
    old = campaign(name)
    assert restored(old.says("export").splitlines()).asks("verify") == old.asks("verify")


def test_stored_entries_keep_their_meaning():
    old = campaign("format-1-lines")
    assert old.sees("Bran", "hp", "conditions") == (2, ["injured-left-leg"])
    assert old.sees("Wren", "conditions") == ["pell-blessed", "poisoned-2/round-4-rounds"]


def test_what_format_2_added_keeps_its_meaning():
    stored = campaign("format-2-new")
    # Bran spent 2 and 1 on blows of 5 and 1, took 4, and drank one of 2 potions for 3 before he found 3 more.
    assert stored.sees("Bran", "hp", "stock", "initiative") == (20, {"potion": 4}, 3)
    assert (stored.sees("Wolf", "hp", "known_as"), stored.sees("Dob", "hp")) == ((11, "Dog"), 3)
    # Oda's blow was entry 24 of another copy, which gave this seal.
    assert stored.sees("Oda", "hp") == 7
    assert stored.asks("verify --seal 25693cdfb3673d03")["sealed_entry"] == 28


def test_the_same_lines_as_notes_mean_what_they_do_today():
    new = restored(line.partition("  #")[0] for line in exported("format-1-lines")[:8])
    assert (new.sees("Bran", "hp", "conditions"), new.sees("Pell", "conditions")) == ((3, []), ["blessed"])


def test_lines_added_to_an_old_export_are_notes_and_are_run_once():
    lines = [*exported("format-1-lines"), "afflict Wren Pell brave"]
    assert "brave" in restored(lines).sees("Pell", "conditions")
    assert restored([*lines, "wren -1"]).asks("verify")["entries"] == 20


def test_a_copy_from_an_old_export_takes_the_rest_from_a_new_one():
    old, _ = campaign("format-1-world"), restored(exported("format-1-world")[:20])
    assert events(restored(old.says("export").splitlines())) == events(old)


@pytest.mark.parametrize(
    ("changed", "cause"),
    [
        ([], "should be entry 5"),
        (["hit Bran 1", "hit Bran 19 --card 3  # 5"], "should be entry 5"),
        (["hit Bran 19  # 5"], "needs a roll of card"),
        (["hit Bran 19 --card 3 --spend 2  # 5"], "--spend"),
        (["hit Nobody 19  # 5"], "names nobody"),
        (["bran -19  # 5"], "no export has such a line"),
        (["void 9 --why x  # 5"], "no entry 9"),
    ],
)
def test_an_old_export_that_was_edited_is_refused_by_its_line(changed, cause):
    lines = exported("format-1-lines")
    lines[4:5] = changed
    Path("export.txt").write_text("\n".join(lines))
    result = Referee("copy.db").tries("run export.txt")
    assert (result.code, cause in result.err, Path("copy.db").exists()) == (1, True, False)
    assert f"line {4 + max(1, len(changed))} of export.txt" in result.err


def test_an_old_export_gives_way_to_a_later_one_of_its_own_campaign_alone():
    old = campaign("format-1-world")
    Path("own.txt").write_text(
        "".join(f"{line}\n" for line in exported("format-1-world")[:20]), "utf-8", newline=""
    )
    shutil.copyfile(FORMATS / "format-1-lines.txt", "other.txt")
    old.says("export --output own.txt")
    assert Path("own.txt").read_text("utf-8") == old.says("export")
    assert "already exists" in old.is_refused("export --output other.txt")
