"""Which lines of a notes file are run: those in its fences, and those not run before."""

from pathlib import Path

import pytest

from tests.referee import ROOT, Referee

NIGHT = "add Bran --hp 24 --con 12\nhit Bran 3\nhit Bran 4\nround\n"


def lines(ref):
    return [line for (line,) in ref.sql("SELECT line FROM entries WHERE id > 1")]


@pytest.fixture
def ran(ref):
    Path("night.txt").write_text(NIGHT)
    ref.says("run night.txt")
    return ref


def test_of_a_file_that_has_grown_only_the_new_lines_are_run(ran):
    Path("night.txt").write_text(f"{NIGHT}hit Bran 3\n", encoding="utf-16")
    assert "4 lines had been run already" in ran.says("run ./night.txt")
    assert "already been run" in ran.is_refused("run night.txt")
    Path("night.txt").write_text(f"# Friday\n{NIGHT}hit Bran 3\n\nhitt Bran 1\n")
    assert "night.txt:8:" in ran.is_refused("run night.txt")
    Path("night.txt").write_text(f"{NIGHT}hit Bran 3\nhit Bran 1\n")
    assert ran.asks("run night.txt")["skipped"] == 5
    assert ran.sees("Bran", "hp") == 24 - 3 - 4 - 3 - 1


def test_under_another_name_it_asks(ran):
    Path("copy.txt").write_text(f"{NIGHT}hit Bran 1\n")
    assert "--only-new" in ran.is_refused("run copy.txt")
    ran.says("run copy.txt --only-new")
    assert ran.sees("Bran", "hp") == 24 - 3 - 4 - 1


def test_another_file_may_open_with_the_same_line(ref):
    Path("a.txt").write_text("round\n")
    Path("b.txt").write_text("round\nround 2\n")
    ref.says("run a.txt")
    ref.says("run b.txt")
    assert lines(ref) == ["round", "round", "round 2"]


def test_a_file_whose_old_lines_were_changed_is_refused_but_one_written_afresh_is_run(ran):
    Path("night.txt").write_text(NIGHT.replace("Bran 3", "Bran 2") + "hit Bran 1\n")
    assert "those lines have changed" in ran.is_refused("run night.txt")
    Path("night.txt").write_text("hit Bran 4\nround\n")
    ran.says("run night.txt")
    assert ran.sees("Bran", "hp") == 24 - 3 - 4 - 4


def test_an_export_that_has_grown_is_still_an_export():
    export = (
        (ROOT / "tests" / "formats" / "format-1-hit-dice.txt")
        .read_text(encoding="utf-8")
        .splitlines(keepends=True)
    )
    copy = Referee("copy.db")
    for upto in (2, 4):
        Path("export.txt").write_text("".join(export[:upto]))
        copy.says("run export.txt")
    assert copy.sees("Mite-1", "hit_dice") == "1d8-4"


@pytest.mark.parametrize(
    ("name", "expected"),
    [("fence-in-list.md", ["note one", "note two"]), ("commented-fence.md", ["note one"])],
)
def test_fences_are_as_commonmark_has_them(ref, name, expected):
    told = ref.says(["run", ROOT / "tests" / "samples" / name])
    assert lines(ref) == expected
    assert ("line 5 was not read" in told) == name.startswith("commented")


def test_fences_in_lists_and_quotes_are_read_with_their_line_numbers(ref):
    text = "1. ```ledger\n   note one\n   ```\n\n> ~~~ledger\n> note two\n\nnote prose\n"
    Path("diary.txt").write_text(text.replace("note two", "noet two"))
    assert "diary.txt:6:" in ref.is_refused("run diary.txt")
    Path("diary.txt").write_text(text)
    ref.says("run diary.txt")
    assert lines(ref) == ["note one", "note two"]


def test_a_file_that_grew_and_was_then_edited_is_refused(ran):
    Path("night.txt").write_text(f"{NIGHT}hit Bran 1\n")
    ran.says("run night.txt")
    Path("night.txt").write_text(f"{NIGHT}hit Bran 1\n".replace("Bran 3", "Bran 2"))
    assert "entries 2 to 6, and those lines have changed" in ran.is_refused("run night.txt")
