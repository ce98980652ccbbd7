"""Lines whose meaning has changed since 1.0, which wrote both the campaign and the export used here."""

import shutil
from pathlib import Path

import pytest

from tests.referee import ROOT, Referee

FORMATS = ROOT / "tests" / "formats"
EVENTS = "SELECT entry, type, data FROM events"


@pytest.fixture
def old():
    return Referee(shutil.copyfile(FORMATS / "format-1-lines.db", "old.db"))


def restored(export):
    copy = Referee("copy.db")
    copy.says(["run", export, "--quiet"])
    return copy


def test_stored_entries_keep_their_meaning(old):
    assert old.sees("Bran", "hp", "conditions") == (2, ["injured-left-leg"])
    assert old.sees("Wren", "conditions") == ["pell-blessed", "poisoned-2/round-4-rounds"]


def test_an_export_that_1_0_wrote_restores_its_campaign(old):
    assert restored(FORMATS / "format-1-lines.txt").sql(EVENTS) == old.sql(EVENTS)


def test_one_export_restores_both_meanings(old):
    old.play("""afflict Wren Pell brave\nsave Pell 12 --vs spells\nspend Pell --on save
        insert 18 "afflict Bran Pell awed --bonus 1" --why forgotten\nlift Wren Pell brave""")
    assert old.sees("Pell", "hp", "conditions") == (20 - 2, ["awed", "weak-willed"])
    old.says("export --output notes.txt")
    assert restored("notes.txt").sql(EVENTS) == old.sql(EVENTS)


def test_the_same_lines_as_notes_mean_what_they_do_today():
    lines = (FORMATS / "format-1-lines.txt").read_text(encoding="utf-8").splitlines()[:8]
    Path("notes.txt").write_text("\n".join(line.partition("  #")[0] for line in lines))
    new = restored("notes.txt")
    assert (new.sees("Bran", "hp", "conditions"), new.sees("Pell", "conditions")) == ((3, []), ["blessed"])
