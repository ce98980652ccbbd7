"""An export carries its entries whole, and is restored without a line being read."""

import io
import sys
from pathlib import Path

import pytest

from ledger import Campaign, limits
from ledger.commands.core import grammar
from tests.referee import Referee

STORED = "SELECT * FROM entries JOIN events ON entry = id"


@pytest.fixture
def lines(dispute):
    dispute.play("bran -2\nhit Bran d2\namend 5 'hit Bran 15' --why misheard")
    return dispute.says("export").splitlines()


def saved(lines, name="export.txt", encoding="utf-8", end="\n"):
    Path(name).write_bytes("".join(line + end for line in lines).encode(encoding))
    return name


def test_each_entry_is_one_line_that_opens_with_its_number_and_its_words(lines):
    assert len(lines) == 14
    assert lines[5].startswith("6  hit Bran 11  ")
    assert lines[11].startswith("12  bran -2  ")


@pytest.mark.parametrize(
    "how",
    [
        saved,
        lambda lines: saved(lines, encoding="utf-16", end="\r\n"),
        lambda lines: saved(["# The marsh", "", *lines, ""], encoding="utf-8-sig"),
        lambda lines: saved(["Kept here:", "```ledger", *lines, "```"], "diary.md"),
    ],
)
def test_a_new_file_gets_the_same_time_stamps_and_seals_and_reads_no_line(dispute, lines, monkeypatch, how):
    copy = Referee("copy.db")
    monkeypatch.setattr(grammar, "parse", None)
    assert dispute.asks("verify")["seal"] in copy.says(["run", how(lines)])
    assert copy.sql(STORED) == dispute.sql(STORED)


def test_an_export_is_restored_from_a_pipe_and_from_python(dispute, lines, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("\n".join(lines).encode())))
    Referee("piped.db").says("run -")
    with Campaign.create("begun.db") as begun:
        answer = begun.run("\n".join(lines))
        assert (answer["entries"], "seals differ" in answer["remarks"][0]) == (13, True)
        assert begun.status() == Referee("piped.db").asks("status") == dispute.asks("status")


def test_a_dry_run_creates_nothing(lines):
    assert Referee("copy.db").asks(f"run {saved(lines)} --dry-run")["entries"] == 14
    assert not Path("copy.db").exists()


@pytest.mark.parametrize("begun", [False, True])
def test_an_export_that_has_grown_brings_only_what_is_new(dispute, lines, begun):
    copy = Referee.starting("copy.db") if begun else Referee("copy.db")
    copy.says(["run", saved(lines[:9])])
    answer = copy.asks(f"run {saved(lines, 'renamed.txt')}")
    assert (answer["skipped"], answer["entries"]) == (9, 5)
    assert copy.asks("status") == dispute.asks("status")
    assert "already been run" in copy.is_refused("run renamed.txt")


def test_the_end_of_an_export_goes_on_from_a_copy_of_its_beginning(dispute, lines):
    copy = Referee("copy.db")
    copy.says(["run", saved(lines[:9])])
    assert "entry 11" in copy.is_refused(["run", saved(lines[10:])])
    copy.says(["run", saved(lines[9:])])
    assert copy.sql(STORED) == dispute.sql(STORED)


@pytest.mark.parametrize("start", [0, 9])
def test_a_copy_that_has_gone_its_own_way_takes_nothing(lines, start):
    copy = Referee("copy.db")
    copy.says(["run", saved(lines[:9])])
    copy.says("note elsewhere")
    assert "not this campaign's entry 10" in copy.is_refused(["run", saved(lines[start:])])


def test_a_campaign_of_other_rules_takes_nothing(lines):
    assert "rules are basic" in Referee.starting("copy.db", "basic").is_refused(["run", saved(lines)])


@pytest.mark.parametrize(
    "edit",
    [
        lambda line: [line.replace("hit Bran 11", "hit Bran 7")],
        lambda line: [line.replace('"amount":11', '"amount":7')],
        lambda line: [line.replace('"at":"2', '"at":"1')],
        lambda line: [line.replace('"', "”")],
        lambda line: [line[:-9]],
        lambda line: [line.partition("  {")[0]],
        lambda line: ["hit Bran 1", line],
        lambda line: [],
    ],
)
def test_an_edited_export_is_refused_by_its_line(lines, edit):
    lines[5:6] = edit(lines[5])
    result = Referee("copy.db").tries(["run", saved(lines)])
    assert (result.code, "line 6 of export.txt" in result.err, Path("copy.db").exists()) == (1, True, False)


@pytest.mark.parametrize(
    "text",
    ["two\nlines\r", "\u2028\x85\ufeff\x1b[2J\x9b\u202e", "\\u2028 \\\u2028", '  {"events":[]}', "Zoë 🐉"],
)
def test_any_text_comes_back_and_cannot_break_a_line_or_act_on_a_terminal(ref, text):
    ref.says("add Bran --hp 24 --con 12")
    ref.says(["note", text])
    ref.says(["bran", "-1", "--note", text])
    lines = ref.says("export").split("\n")[:-1]
    assert (len(lines), all(map(str.isprintable, lines))) == (4, True)
    Referee("copy.db").says(["run", saved(lines)])
    assert Referee("copy.db").sql(STORED) == ref.sql(STORED)


def test_an_export_may_be_larger_than_notes(lines, monkeypatch):
    monkeypatch.setattr(limits, "NOTES_BYTES", 100)
    assert Referee("copy.db").asks(f"run {saved(lines)}")["entries"] == 14
    assert "too large" in Referee("copy.db").is_refused(["run", saved(["round"] * 20)])
