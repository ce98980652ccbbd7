"""`writeup` with nobody to ask. The pages are model-written."""

import io
import sys
from pathlib import Path

import pytest

from ledger import Campaign, limits
from tests.referee import ROOT, Referee
from tests.test_docs import blocks

PARTY = "rules attrition\nadd Bran --hp 24 --con 12 --save 14\nadd Kesh --hp 18 --con 12 --save 14"
CLEAR = """# The mill
The miller offers 50gp, and a café's takings.

FIGHT - mill yard
add Gnoll --monster --count 2 --hp-each 11,9
- bran hits g1 for 8
- g2 hits kesh for 6
"""
UNCLEAR = "kesh -5\nzork hits bran for 4\nbran -2\n"


@pytest.fixture(autouse=True)
def party(ref):
    ref.play(PARTY)


def page(text, name="page.txt"):
    Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return name


def hp(ref):
    return {each["name"]: each["hp"] for each in ref.asks("status")["creatures"]}


AFTER_CLEAR = {"Bran": 24, "Kesh": 12, "Gnoll-1": 3, "Gnoll-2": 9}


def test_with_no_terminal_it_prints_the_readings_and_records_nothing(ref):
    stored = ref.path.read_bytes()
    said = ref.says(f"writeup {page(CLEAR)}")
    assert "hit Gnoll-1 8 --by Bran" in said
    assert "Nothing was recorded" in said
    assert ref.path.read_bytes() == stored


def test_json_gives_each_line_by_its_number_in_the_file(ref):
    found = ref.asks(f"writeup {page(CLEAR)}")
    assert found["recorded"] is False
    assert [(each["number"], each["kind"]) for each in found["lines"]] == [
        *((number, "note") for number in (1, 2)),
        *((number, "read") for number in (4, 5, 6, 7)),
    ]
    assert found["lines"][0]["commands"] == []
    assert found["lines"][-1] == {
        "number": 7,
        "text": "- g2 hits kesh for 6",
        "kind": "read",
        "commands": ["hit Kesh 6 --by Gnoll-2"],
        "choices": [],
    }


def test_yes_records_the_page_and_one_undo_takes_it_back(ref):
    assert ref.asks(f"writeup {page(CLEAR)} --yes")["recorded"] is True
    assert hp(ref) == AFTER_CLEAR
    assert "- g2 hits kesh for 6" in ref.says("log --search 'g2 hits'")
    assert "miller" in ref.says("log")
    assert "miller" not in ref.says("log --player")
    ref.says("undo")
    assert hp(ref) == {"Bran": 24, "Kesh": 18}


def test_one_unclear_line_does_not_spoil_the_rest_but_stops_yes(ref):
    lines = ref.asks(f"writeup {page(UNCLEAR)}")["lines"]
    assert [(each["kind"], each["commands"]) for each in lines] == [
        ("read", ["hit Kesh 5"]),
        ("unclear", []),
        ("read", ["hit Bran 2"]),
    ]
    assert "page.txt:2: zork hits bran for 4" in ref.is_refused("writeup page.txt --yes")


@pytest.mark.parametrize("line", ["void 3 --why wrong", "hit Bran 3 --dry-run", "export --output out.txt"])
def test_a_page_only_adds_to_the_story(ref, line):
    (found,) = ref.asks(f"writeup {page(line)}")["lines"]
    assert found["commands"] == []
    assert not Path("out.txt").exists()


def test_prose_with_no_game_in_it_records_only_notes(ref):
    prose = 'It was a bright cold day, and the market was shut.\n-- \'Tis "odd", this # weather\n'
    before = ref.asks("status")
    assert {each["kind"] for each in ref.asks(f"writeup {page(prose)} --yes")["lines"]} == {"note"}
    after = ref.asks("status")
    assert (after["creatures"], after["clock"]) == (before["creatures"], before["clock"])
    assert all(f"Note: {line}" in ref.says("log") for line in prose.splitlines())


@pytest.mark.parametrize("name", ["notes.txt", "notes.md"])
def test_the_notes_that_it_writes_run_to_the_same_end(ref, name):
    ref.says(f"writeup {page(CLEAR)} --output {name}")
    assert hp(ref) == {"Bran": 24, "Kesh": 18}
    assert "#> - bran hits g1 for 8\nhit Gnoll-1 8 --by Bran\n" in Path(name).read_text(encoding="utf-8")
    ref.says(f"run {name}")
    assert hp(ref) == AFTER_CLEAR
    assert "already" in ref.is_refused("writeup page.txt --yes")


def test_run_refuses_the_notes_until_the_unclear_line_is_replaced(ref):
    ref.says(f"writeup {page(UNCLEAR)} --output notes.txt")
    assert "zork" in ref.is_refused("run notes.txt")
    page(Path("notes.txt").read_text().replace("?? zork hits bran for 4", "hit Bran 4"), "notes.txt")
    ref.says("run notes.txt")
    assert hp(ref) == {"Bran": 18, "Kesh": 13}


@pytest.mark.parametrize("target", ["page.txt", "game.db", "mine.txt"])
def test_output_destroys_no_file(ref, target):
    page("hit Bran 1\n", "mine.txt")
    page(CLEAR)
    held = Path(target).read_bytes()
    assert target in ref.is_refused(f"writeup page.txt --output {target}")
    assert Path(target).read_bytes() == held


def test_yes_and_output_do_not_go_together(ref):
    assert "Give one of them" in ref.is_refused(f"writeup {page(CLEAR)} --yes --output notes.txt", code=2)


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (b"", "is empty"),
        (b" \r\n\t\r\n", "is empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a plain text file"),
        (b"x" * (limits.PAGE_BYTES + 1), "the limit is 1 MB"),
        (b"kesh -1\n" * 2001, "the limit is 2,000"),
        (b"kesh -1\n" + b"x" * 10_001, "line 2 of page.txt is longer than 10,000"),
    ],
    ids=["empty", "blank", "binary", "bytes", "lines", "a line"],
)
def test_what_is_no_page_is_refused(ref, data, why):
    assert why in ref.is_refused(f"writeup {page(data)} --yes")


@pytest.mark.parametrize(("encoding", "end"), [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\r")])
def test_it_reads_the_same_however_it_was_saved(ref, encoding, end):
    saved = page(CLEAR.replace("\n", end).encode(encoding), "saved.txt")
    assert ref.asks(f"writeup {saved}")["lines"] == ref.asks(f"writeup {page(CLEAR)}")["lines"]


def test_the_page_may_come_by_standard_input(ref, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(CLEAR.encode())))
    ref.says("writeup - --yes")
    assert hp(ref) == AFTER_CLEAR


def test_the_dice_that_are_shown_are_those_recorded(ref):
    ref.play("add Giant --monster --hp 900")
    said = ref.says(f"writeup {page('hit Giant d100')} --yes")
    assert f"d100 = {900 - ref.sees('Giant', 'hp')})" in said


def test_a_line_cannot_act_on_the_terminal(ref):
    name = page("the sign reads \x1b[2Jwelcome\n")
    assert "\x1b" not in ref.says(f"writeup {name}") + ref.says(f"writeup {name} --output -")


def test_the_manuals_example_is_what_the_ledger_prints():
    manual = "docs/writing-up.md"
    Referee("mill.db").says(["run", ROOT / manual])
    page(blocks(manual, "text")[0], "mill.txt")
    line, _, printed = blocks(manual, "console")[0].removeprefix("$ ledger ").partition("\n")
    assert Referee("mill.db").says(line) == printed


def test_python_can_write_up(ref):
    with Campaign(ref.path) as campaign:
        assert campaign.do(f"writeup {page(CLEAR)} --yes")["recorded"] is True
    assert hp(ref) == AFTER_CLEAR


def test_a_page_is_not_recorded_twice_under_another_name(ref):
    ref.says(f"writeup {page('kesh -5')} --yes")
    assert "--again" in ref.is_refused(f"writeup {page('kesh -5', 'copy.txt')} --yes")
    ref.says("writeup copy.txt --yes --again")
    assert ref.sees("Kesh", "hp") == 8


def test_of_a_page_that_has_grown_only_the_new_lines_go_in(ref):
    ref.says(f"writeup {page(CLEAR)} --yes")
    ref.says(f"writeup {page(CLEAR + 'bran -3')} --yes")
    assert hp(ref) == AFTER_CLEAR | {"Bran": 21}


def test_an_edited_page_is_refused_and_then_amended(ref):
    ref.says(f"writeup {page(CLEAR)} --yes")
    page(CLEAR.replace("for 8", "for 5") + "bran -3\n")
    assert "--amend" in ref.is_refused("writeup page.txt --yes")
    ref.says("writeup page.txt --yes --amend")
    assert hp(ref) == AFTER_CLEAR | {"Gnoll-1": 6, "Bran": 21}
