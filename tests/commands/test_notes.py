"""Notes files as people write them, and exports."""

import codecs
import json
import subprocess
from pathlib import Path

import pytest

from ledger.parsing.words import split
from tests.referee import PROGRAM, Referee, shell

NOTES = 'add "Zoë Marsh" --hp 20 --con 12\nhit Zoë 3 --note "the ferryman’s oar"\nnote Bran\'s sword\n'


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("note Bran's sword", ["note", "Bran's", "sword"]),
        ("note room#4 # a comment", ["note", "room#4"]),
        ('note "# kept" \'a "b"\'', ["note", "# kept", 'a "b"']),
        ("fight “The Ford” ‘Bran’s end’", ["fight", "The Ford", "Bran’s end"]),
        ("fight 'Bran's end'", ["fight", "Bran's end"]),
        ("note 'it'\"'\"'s' a\\ b", ["note", "it's", "a b"]),
        ('set Bran name="Bran the Bold"', ["set", "Bran", "name=Bran the Bold"]),
        ("hit Bran 3 —by Oda –card 4", ["hit", "Bran", "3", "--by", "Oda", "--card", "4"]),
        (r"import C:\games\party.csv", ["import", r"C:\games\party.csv"]),
        ('amend 6 "hit \\"Lord Ashe\\" 3"', ["amend", "6", 'hit "Lord Ashe" 3']),
    ],
)
def test_lines_split_as_a_shell_would_with_mercies(line, words):
    assert split(line) == words


@pytest.mark.parametrize(
    "saved",
    [
        NOTES.encode(),
        NOTES.encode("utf-8-sig"),
        NOTES.encode("utf-16"),
        codecs.BOM_UTF16_BE + NOTES.encode("utf-16-be"),
        NOTES.encode("utf-16-le"),
        NOTES.replace("\n", "\r\n").encode("cp1252"),
        NOTES.replace("\n", "\r").encode(),
        (
            "# Friday\n\n - ADD “Zoë Marsh” --HP 20 --CON 12\n"
            "•\tHit zoë 3 --note “the ferryman’s oar”\n---\n3. ledger note Bran's sword"
        ).encode(),
    ],
)
def test_notes_read_the_same_however_they_were_saved(ref, saved):
    Path("night.txt").write_bytes(saved)
    ref.says("run night.txt")
    assert ref.sees("Zoë Marsh", "hp") == 17
    assert ref.sql("SELECT data ->> 'text' FROM events WHERE type = 'note-taken'") == [
        ("the ferryman’s oar",),
        ("Bran's sword",),
    ]


def test_from_markdown_only_ledger_blocks_are_read(ref):
    Path("diary.md").write_text(
        "# Friday\nround and round\n```ledger\nround 1\n```\n````text\n```ledger\n"
        "round 10\n```\n````\n  ~~~ Ledger\n  round 2\n  ~~~\n"
    )
    ref.says("run diary.md")
    assert ref.asks("status")["clock"]["rounds"] == 3
    Path("prose.md").write_text("round 1\n")
    assert "no code block marked ledger" in ref.is_refused("run prose.md")


def test_all_bad_lines_are_reported_at_once_and_nothing_is_recorded(ref):
    Path("night.txt").write_text(
        'add Bran --hp 9 --con 9\nhitt Bran 3\n\nhit Brna 3\nhit Bran lots\nnote "open\nround\n'
    )
    message = ref.is_refused("run night.txt")
    for expected in (
        "night.txt:2: hitt Bran 3",
        "Did you mean hit?",
        "night.txt:4: hit Brna 3",
        "Did you mean Bran?",
        "night.txt:5:",
        "night.txt:6:",
    ):
        assert expected in message


def test_a_failed_add_does_not_put_the_blame_on_later_lines(ref):
    Path("night.txt").write_text("add Bran --hp 9\nhit Bran 3\n")
    assert "night.txt:2" not in ref.is_refused("run night.txt")


def test_the_same_file_is_refused_a_second_time_even_resaved(ref):
    Path("night.txt").write_text("round\nround\n")
    Path("copy.txt").write_bytes("round\r\nround\r\n".encode("utf-16"))
    assert ref.asks("run night.txt --dry-run")["recorded"] is False
    ref.says("run night.txt")
    assert "entries 2 to 3" in ref.is_refused("run copy.txt")
    assert ref.asks("run night.txt --again")["entry"] == 5


def test_a_pipe_may_repeat_itself(ref):
    for _ in range(2):
        subprocess.run([*PROGRAM, "run", "-"], input=b"round\n", check=True, capture_output=True)
    assert ref.asks("status")["entry"] == 3


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "no commands"),
        (b"PK\x03\x04\x00\x00\x81", "not a plain text file"),
        (b"run night.txt", "no place here"),
        (b"round\nnew", "night.txt:2"),
    ],
)
def test_a_file_that_is_no_notes_is_refused(ref, content, cause):
    Path("night.txt").write_bytes(content)
    assert cause in ref.is_refused("run night.txt")


def test_an_opening_new_creates_the_campaign_or_stands_for_its_first_entry(ref, tmp_path):
    Path("bad.txt").write_text("new attrition\nhit Nobody 1\n")
    assert shell("-c", "made.db", "run", "bad.txt").code == 1
    assert sorted(path.name for path in tmp_path.iterdir()) == ["bad.txt", "game.db"]
    Path("night.txt").write_text("new attrition\nround\n")
    assert Referee("made.db").asks("run night.txt")["entry"] == 2
    assert Referee.starting("same.db", "attrition").asks("run night.txt")["entry"] == 2
    assert "rules are advanced, not attrition" in ref.is_refused("run night.txt")
    assert "has begun" in Referee("made.db").is_refused("run night.txt --again")


def test_reading_commands_in_notes_show_that_moment(ref):
    Path("night.txt").write_text(
        "add Bran --hp 20 --con 9\nstatus\nrules\nhit Bran 1 --dry-run\nhit Bran 2\n"
    )
    assert "20/20  up" in ref.says("run night.txt")
    assert (ref.sees("Bran", "hp"), ref.asks("status")["entry"]) == (18, 3)


def test_an_export_needs_neither_the_dice_nor_the_files_that_made_it(ref):
    Path("beasts.csv").write_text('name,hd\n"Ant, Giant",4\nBat,1 hp\n')
    ref.play("""import beasts.csv --monster --note 'the "whole" book'\nadd ant --from beasts.csv --count 2
        insert 2 "add Bat --from beasts.csv --hd 9 --count 1" --why x\nhit ant* 1d3""")
    ref.says(["note", "--", "--two\nlines \\ “and” 'quotes' $HOME"])
    Path("beasts.csv").unlink()
    Path("all.txt").write_text(ref.says("export"), encoding="utf-8")
    copy = Referee("copy.db")
    copy.says("run all.txt")
    assert copy.sql("SELECT entry, type, data FROM events") == ref.sql("SELECT entry, type, data FROM events")


def test_jsonl_gives_one_event_a_line(dispute):
    events = [json.loads(line) for line in dispute.says("export --format jsonl").splitlines()]
    assert len(events) == 17
    assert (events[5]["entry"], events[5]["type"], events[5]["data"]) == (
        6,
        "blow-struck",
        {"who": "Bran#3", "amount": 11},
    )


def test_notes_tell_each_line_as_it_stood_then(ref):
    lines = [
        "add Bran --hp 24 --con 12",
        "hit Bran 2",
        "hit Bran 3",
        "void 3 --why x",
        "status",
        "fight Ford",
        "round",
        "rest 2 days",
        "rules rest=2",
    ]
    Path("evening.txt").write_text("\n".join(lines))
    typed = Referee.starting("typed.db")
    assert ref.says("run evening.txt").startswith("".join(map(typed.says, lines)))
