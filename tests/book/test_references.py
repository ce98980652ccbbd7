"""Every entry number and creature id in an event can be found and mapped."""

import pytest

from ledger.book.book import Book
from ledger.store.log import Log
from projections.engine import events as ev
from projections.engine.context import Fold
from projections.engine.state import State
from projections.engine.timeline import Timeline
from projections.fold import play
from projections.references import Refers, mapped, references, renumbered
from projections.rulebook.sheet import Sheet
from tests.random_play import any_correction, campaign_for


def moved(entry):
    return entry + 1000


@pytest.mark.parametrize(
    ("event", "expected"),
    [
        (ev.Blow("Bran#2", 5, "No #7#3"), ev.Blow("Bran#1002", 5, "No #7#1003")),
        (ev.Saved("Bran#2", "death", 6, 9, target=14), ev.Saved("Bran#1002", "death", 1006, 9, target=14)),
        (ev.Voided(4, "see #4", (5, 6)), ev.Voided(1004, "see #4", (1005, 1006))),
        (ev.DayRested(("Bran#2",), ("Oda#3",)), ev.DayRested(("Bran#1002",), ("Oda#1003",))),
        (ev.DayRested(), ev.DayRested()),
        (
            ev.Added("Pim#4", "Pim#4", Sheet(follows="Bran#2"), 4),
            ev.Added("Pim#1004", "Pim#4", Sheet(follows="Bran#1002"), 4),
        ),
        (
            ev.Ruled("Pim#4", {"follows": "Bran#2", "hp": 2}, "w"),
            ev.Ruled("Pim#1004", {"follows": "Bran#1002", "hp": 2}, "w"),
        ),
        (ev.Ruled("Pim#4", {"follows": None}, "w"), ev.Ruled("Pim#1004", {"follows": None}, "w")),
        (
            ev.Checked("Pim#4", {"id": "pim#4", "follows": "Bran#2"}),
            ev.Checked("Pim#1004", {"id": "pim#1004", "follows": "Bran#2"}),
        ),
    ],
)
def test_renumbering_reaches_every_reference_and_nothing_else(event, expected):
    assert renumbered(event, moved) == expected


def test_each_kind_is_found_apart():
    events = [ev.Ruled("Pim#4", {"follows": "Bran#2"}, "w"), ev.CardDrawn(7, "Oda#3", 9, "table")]
    assert [references(events, kind) for kind in Refers] == [[7], ["Pim#4", "Oda#3"], ["Bran#2"]]
    assert mapped(events[1], lambda kind, value: value * 2) == ev.CardDrawn(14, "Oda#3Oda#3", 9, "table")


def story_of(log):
    late = (ev.Correction, ev.CardReplaced, ev.SaveBought)
    timeline = Timeline({entry: events for entry, events in log.items() if isinstance(events[0], late)})
    fold = Fold(State(), [])
    play(fold, timeline.scenes(log.items(), log.get))
    return [(step.entry, step.kind, step.name, step.by, step.clock, step.hp) for step in fold.trace]


@pytest.mark.parametrize("seed", range(6))
def test_a_renumbered_campaign_tells_the_same_story(seed, tmp_path):
    campaign_for(seed, tmp_path / "random.ledger", length=100, correct=any_correction)
    book = Book(Log.open(tmp_path / "random.ledger"), use_cache=False)
    book.sync()
    history = book.history()
    log = {entry: history.recorded(entry) for entry in range(1, history.head + 1)}
    renumbered_log = {moved(entry): [renumbered(each, moved) for each in log[entry]] for entry in log}
    assert story_of(renumbered_log) == [(moved(entry), *rest) for entry, *rest in story_of(log)]
