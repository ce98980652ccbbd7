"""Entries that are recorded as one: a line's actions, and a write-up."""

import json
import re
from contextlib import closing
from pathlib import Path

import pytest

from ledger import Refusal
from ledger.book.groups import mark_in
from ledger.book.previews import Preview, Seen
from ledger.commands.core import grammar
from ledger.commands.core.together import from_page, together
from ledger.commands.core.workspace import Workspace
from projections.references import renumbered
from tests.referee import Referee, shell

PAGE = [
    ("at the ford", ["fight Ford"]),
    ("zzsecret: the ferryman lies", ["note 'zzsecret: the ferryman lies'"]),
    ("zzboth get hit", ["hit Bran 3", "hit Kesh 5"]),
    ("rd 1", ["round 1"]),
    ("zzwide swing", ["note 'Kesh swings zzwide'"]),
    ("rd 2", ["round 2"]),
]


@pytest.fixture
def pair(ref):
    """The next entry is 5."""
    ref.play("rules attrition\nadd Bran --hp 30 --con 12\nadd Kesh --hp 30 --con 12")
    return ref


def calls(lines):
    return list(map(grammar.parse, lines))


def perform(ref, *lines):
    with closing(Workspace(ref.path)) as workspace:
        return workspace.perform(together(calls(lines), "as typed")).data()


def write_up(ref, page=PAGE):
    with closing(Workspace(ref.path)) as workspace:
        book = workspace.current()
        preview, first = Preview(Seen.now(book)), book.head + 1
        with book.trying():
            for number, (said, lines) in enumerate(page, 1):
                call = from_page(calls(lines), said, first, "zzfriday.md", number)
                preview = preview.including(book, book.record(call.request))
        preview.accept(book)


def hp(ref):
    return ref.sees("Bran", "hp"), ref.sees("Kesh", "hp")


def test_one_answer_covers_all_of_a_lines_entries(pair):
    found = perform(pair, "hit Bran 3", "hit Kesh 31", "hit Kesh 1")
    assert (found["entry"], found["entries"], found["recorded"]) == (7, [5, 6, 7], True)
    assert found["read_as"] == "hit Bran 3 ; hit Kesh 31 ; hit Kesh 1"
    assert [(each["name"], each["hp"]) for each in found["creatures"]] == [("Bran", 27), ("Kesh", -2)]
    assert len([each for each in found["told"] if "dies in" in each]) == 1


@pytest.mark.parametrize("lines", [(), ("hit Bran 3 --dry-run", "hit Kesh 5 --dry-run")])
def test_a_known_line_and_a_dry_run_record_nothing(pair, lines):
    stored = pair.path.read_bytes()
    found = perform(pair, *lines)
    assert (found["recorded"], len(found["creatures"])) == (False, len(lines))
    assert pair.path.read_bytes() == stored


@pytest.mark.parametrize("last", ["hit Nobody 1", "fight --end", "status", "undo"])
def test_a_line_is_recorded_whole_or_not_at_all(pair, last):
    with pytest.raises(Refusal, match=last.split()[0]):
        perform(pair, "hit Bran 3", last)
    assert pair.asks("status")["entry"] == 4


def test_a_refused_line_leaves_nothing_in_a_transaction_that_goes_on(pair):
    with closing(Workspace(pair.path)) as workspace, workspace.book.writing():
        for lines in (["hit Bran 3", "void 5 --why x", "hit Nobody 1"], ["hit Kesh 1", "hit Kesh 2"]):
            try:
                workspace.book.record(together(calls(lines), "as typed").request, traced=False)
            except Refusal:
                assert workspace.book.head == 4
    assert hp(pair) == (30, 27)
    pair.says("verify")


def test_one_undo_takes_a_line_back_and_one_restore_brings_it_again(pair):
    perform(pair, "hit Bran 1", "hit Kesh 1")
    perform(pair, "hit Bran 3", "hit Kesh 5", "hit Kesh 7")
    pair.play("void 9 --why missed\nnote x\nundo\nrestore 9\nundo")
    assert hp(pair) == (26, 24)
    pair.says("void 7-8 --why x")
    pair.says("undo")
    pair.says("undo")
    assert hp(pair) == (26, 17)
    pair.says("undo")
    assert hp(pair) == (29, 29)
    pair.says("restore 8")
    assert hp(pair) == (26, 17)


def test_each_action_is_corrected_alone_and_stays_in_its_group(pair):
    perform(pair, "hit Bran 3", "hit Kesh 5")
    pair.says("amend 6 'hit Kesh 9' --why x")
    assert hp(pair) == (27, 21)
    pair.play("undo\nundo")
    assert hp(pair) == (30, 30)


def test_the_log_keeps_the_typed_line_with_each_and_prints_it_once(pair):
    perform(pair, "hit Bran 3", "hit Kesh 5")
    found = pair.asks("log --last 2")["entries"]
    assert [(each["line"], each["read_as"]) for each in found] == [
        ("as typed", "hit Bran 3"),
        ("as typed", "hit Kesh 5"),
    ]
    assert pair.says("log").count("as typed") == pair.says("log Kesh").count("as typed") == 1
    assert "entries 5-6" in pair.says("why 6")


def test_a_write_up_leads_back_to_its_page(pair):
    write_up(pair)
    assert pair.says("log").count("Written up from zzfriday.md, as entries 5-10") == 1
    assert "Line 3 of zzfriday.md" in pair.says("why 8")
    assert [each["entry"] for each in pair.asks("log --search zzboth")["entries"]] == [7, 8]
    lines = [each["group"]["line"] for each in pair.asks("log --search zzfriday")["entries"]]
    assert lines == [1, 2, 3, 3, 5, 6]
    assert "Kesh swings zzwide" in pair.says("replay")


@pytest.mark.parametrize("length", [2, 49, 50, 51, 120])
def test_one_undo_takes_back_a_write_up_of_any_length_and_no_more(pair, length):
    write_up(pair, [("ow", ["hit Bran 1"])])
    write_up(pair, [("talk", ["note talk"])] * (length - 1) + [("ow", ["hit Kesh 1"])])
    assert len(pair.says("undo").splitlines()) < 20
    struck = [each["entry"] for each in pair.asks("log")["entries"] if each["status"] == "undone"]
    assert struck == list(range(6, 6 + length))


def test_a_range_takes_back_an_earlier_write_up(pair):
    write_up(pair)
    pair.play("hit Bran 1\nundo\nhit Kesh 2\nvoid 7 --why x\nvoid 5-12 --why 'wrong page'")
    assert hp(pair) == (30, 28)
    assert "is in force" in pair.is_refused("void 5-10 --why again")
    pair.says("restore 5-10")
    assert hp(pair) == (27, 23)


@pytest.mark.parametrize(
    ("span", "cause"), [("4-2", "backward"), ("1-3", "begins the campaign"), ("2-999999999", "no entry")]
)
def test_a_bad_range_is_refused(pair, span, cause):
    assert cause in pair.is_refused(f"void {span} --why x")


def test_players_see_nothing_of_a_page(pair):
    pair.says("session")
    write_up(pair)
    pair.play("amend 8 'hit Bran 4' --why x\nvoid 9 --why x\nfight --end")
    for view in ("log", "replay", "recap", "status", "stats"):
        for reader in ("--player", "--player Kesh"):
            assert "zz" not in pair.says(f"{view} {reader}") + json.dumps(pair.asks(f"{view} {reader}"))
    assert pair.asks("log --search zzfriday --player")["entries"] == []
    pair.says("publish site")
    pages = list(Path("site").rglob("*.html"))
    assert pages
    assert not [each for each in pages if re.search("zz[sbwf]", each.read_text("utf-8"))]


def test_a_group_outlasts_an_export(pair):
    write_up(pair)
    pair.says("export --output log.txt")
    assert shell("-c", "copy.db", "run", "log.txt").code == 0
    copy = Referee("copy.db")
    assert copy.says("verify") == pair.says("verify")
    copy.says("undo")
    assert hp(copy) == (30, 30)


def test_a_group_can_be_renumbered(pair):
    perform(pair, "hit Bran 3", "hit Kesh 5")
    pair.says("undo")
    with closing(Workspace(pair.path)) as workspace:
        history = workspace.current().history()
        mark, (undone,) = mark_in(history.recorded(6)), history.recorded(7)
    assert renumbered(mark, lambda entry: entry + 10).first == 15
    assert renumbered(undone, lambda entry: entry + 10).targets == (15, 16)
