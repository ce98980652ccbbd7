"""What a correction changes today."""

from collections.abc import Sequence
from dataclasses import dataclass

from ledger.book.history import History
from projections.fold import Fold
from projections.standing import Standing, standings
from projections.state import State
from projections.trace import Finding


@dataclass(frozen=True)
class Differences:
    """Each creature that differs, before and after: None where it is not on the roster."""

    creatures: list[tuple[Standing | None, Standing | None]]
    arisen: list[Finding]
    settled: list[Finding]
    before: State
    after: State


def diverging(old: History, new: History) -> tuple[Fold, int, Fold]:
    """The old story played to its end, and the new one standing at a point that they share."""
    place = new.timeline.parts_from(old.timeline, new.head) - 1
    after, before = old.checkpoint(min(place, old.head))
    old.finish(before, after)
    return before, *new.checkpoint(after)


def compare(before: Fold, after: Fold) -> Differences:
    was = {each.id: each for each in standings(before.state)}
    now = {each.id: each for each in standings(after.state)}
    creatures = [(was.get(who), now.get(who)) for who in was | now if was.get(who) != now.get(who)]
    arisen, settled = _missing(after.findings, before.findings), _missing(before.findings, after.findings)
    return Differences(creatures, arisen, settled, before.state, after.state)


def _missing(these: Sequence[Finding], those: Sequence[Finding]) -> list[Finding]:
    known = {(each.entry, each.kind, each.who) for each in those}
    return [each for each in these if (each.entry, each.kind, each.who) not in known]


def between(old: History, new: History) -> Differences:
    before, place, after = diverging(old, new)
    return compare(before, new.finish(after, place))
