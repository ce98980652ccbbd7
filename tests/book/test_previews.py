"""What is previewed is what is recorded."""

import random
import shutil
from contextlib import closing, suppress

import pytest

from ledger import Campaign, Refusal
from ledger.book.book import Book
from ledger.book.previews import Preview, Seen
from ledger.book.roller import Roller
from ledger.commands.core import grammar
from ledger.parsing import words
from ledger.store import snapshots
from ledger.store.log import Log
from projections.engine.context import Fold
from projections.engine.state import State
from tests.random_play import PARTY, attempt, correction, story_line


def tried(book, preview, line):
    with preview.supposed(book):
        request = grammar.parse_words(words.split(line)).request
        return preview.including(book, book.record(request))


def whole_story(book):
    history, fold = book.history(), Fold(State(), [])
    history.finish(fold, 0)
    lines = [(each.line, each.spelled) for each in book.log.headers(0, book.head)]
    return lines, book.log.entries(0, book.head), fold.trace, fold.findings, snapshots.encode(book.today())


@pytest.fixture
def book(dispute):
    with closing(Log.open(dispute.path)) as log:
        book = Book(log)
        book.sync()
        yield book


@pytest.mark.parametrize("seed", range(8))
def test_a_preview_equals_what_is_recorded_in_a_campaign_with_no_seed(seed, tmp_path, monkeypatch):
    # The system's dice are stood in for by one stream, which never gives an entry the same rolls twice.
    chance, dice, rolls = random.Random(-seed - 1), random.Random(seed), []
    monkeypatch.setattr(random, "SystemRandom", lambda: chance)
    monkeypatch.setattr(snapshots, "EVERY", 10)
    roll = Roller._sum
    monkeypatch.setattr(Roller, "_sum", lambda *given: rolls.append(1) or roll(*given))
    path = tmp_path / "game.db"
    with Campaign.create(path, "advanced") as campaign:
        campaign.run(PARTY)
        for _ in range(30):
            attempt(campaign, story_line(dice))

    rolled_in_previews = 0
    with closing(Log.open(path)) as log:
        book = Book(log)
        book.sync()
        assert book.today().seed is None
        for _ in range(12):
            preview, stored = Preview(Seen.now(book)), path.read_bytes()
            rolls.clear()
            for _ in range(dice.randint(1, 4)):
                head = book.head + len(preview.entries)
                line = correction(dice, head) if dice.random() < 0.8 else story_line(dice)
                with suppress(Refusal), preview.supposed(book):
                    outcome = book.record(grammar.parse_words(words.split(line)).request)
                    preview, shown = preview.including(book, outcome), whole_story(book)
            assert path.read_bytes() == stored
            if preview.entries:
                rolled_in_previews += len(rolls)
                rolls.clear()
                preview.accept(book)
                assert (whole_story(book), rolls) == (shown, [])
    assert rolled_in_previews
    with Campaign(path) as campaign:
        campaign.do("verify")


def test_no_lock_is_held_after_a_preview_and_a_log_that_has_grown_refuses_it(dispute, book):
    preview = tried(book, Preview(Seen.now(book)), "void 6 --why missed")
    dispute.says("round")
    stored = dispute.path.read_bytes()
    with pytest.raises(Refusal, match="showing entry 11, and the log has reached 12"):
        preview.accept(book)
    assert dispute.path.read_bytes() == stored


def test_another_log_of_the_same_length_refuses_a_preview(dispute, book):
    shutil.copy(dispute.path, "copy.db")
    dispute.says("hit Ilse 1")
    with Campaign("copy.db") as copy:
        copy.do("hit Ilse 2")
    book.sync()
    preview = tried(book, Preview(Seen.now(book)), "void 12 --why missed")
    shutil.copy("copy.db", dispute.path)
    stored = dispute.path.read_bytes()
    with pytest.raises(Refusal, match="has since been replaced"):
        preview.accept(book)
    assert dispute.path.read_bytes() == stored


def test_several_are_recorded_together_or_not_at_all(dispute, book, monkeypatch):
    preview = tried(book, Preview(Seen.now(book)), "void 9 --why uncured")
    preview = tried(book, preview, "amend 5 'hit Bran 15' --why misheard")
    append, stored = Log.append, dispute.path.read_bytes()

    def failing(log, entry, *rest):
        if entry == 13:
            raise OSError("the disk is full")
        append(log, entry, *rest)

    with monkeypatch.context() as patch, pytest.raises(OSError, match="full"):
        patch.setattr(Log, "append", failing)
        preview.accept(book)
    assert dispute.path.read_bytes() == stored
    preview.accept(book)
    assert dispute.sql("SELECT max(id) FROM entries") == [(13,)]
