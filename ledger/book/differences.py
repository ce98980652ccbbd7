"""What a correction changes, in the story and today."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from operator import attrgetter

from msgspec.structs import replace

from ledger.book.doubts import unforeseen
from ledger.book.history import History
from ledger.book.story import Turns, Twist, twists
from projections.engine.context import Fold
from projections.engine.findings import Finding
from projections.engine.state import State
from projections.queries.standing import Standing, standings
from projections.references import renumbered_id


@dataclass(frozen=True)
class Differences:
    """Each creature that differs, before and after: None where it is not on the roster.

    The `story` has its deaths first, and is otherwise in order.
    """

    story: list[Twist]
    creatures: list[tuple[Standing | None, Standing | None]]
    arisen: list[Finding]
    settled: list[Finding]
    before: State
    after: State
    history: History


def parting(old: History, new: History) -> tuple[int, Fold]:
    """The new story, standing at the last snapshot that it shares with the old."""
    return new.checkpoint(min(new.timeline.parts_from(old.timeline, new.head) - 1, old.head))


def compare(old: History, new: History, parted_at: int, after: Fold) -> Differences:
    """`after` is the new story, played to its end from `parted_at` with `Turns` for its trace."""
    assert isinstance(after.trace, Turns)
    turns = Turns(after.trace.start)
    before = old.finish(Fold(turns.start, turns, pinned=old.timeline.pinned), parted_at)
    story = sorted(
        twists(turns, after.trace),
        key=lambda each: (each.what != "death", new.timeline.place(each.step.entry)),
    )
    was = {each.id: each for each in standings(before.state)}
    now = {each.id: each for each in standings(after.state)}
    creatures = [
        (was.get(who), now.get(who))
        for who in was | now
        if _timeless(was.get(who)) != _timeless(now.get(who))
    ]
    earlier, later = (
        before.findings + unforeseen(old, before.state, parted_at),
        after.findings + unforeseen(new, after.state, parted_at),
    )
    arisen, settled = (
        sorted(some, key=lambda each: new.timeline.place(each.entry))
        for some in (_missing(later, earlier), _missing(earlier, later))
    )
    return Differences(story, creatures, arisen, settled, before.state, after.state, new)


def _timeless(standing: Standing | None) -> Standing | None:
    """Clocks that moved are told apart, and by party."""
    return replace(standing, clock=0) if standing else None


def _missing(these: Sequence[Finding], those: Sequence[Finding]) -> list[Finding]:
    known = {(each.entry, each.kind, each.who) for each in those}
    return [each for each in these if (each.entry, each.kind, each.who) not in known]


def between(old: History, new: History) -> Differences:
    place, after = parting(old, new)
    after.trace = Turns(after.state)
    return compare(old, new, place, new.finish(after, place))


def across(before: State, after: State, number: Callable[[int], int], history: History) -> Differences:
    """For a log that has been renumbered, so that only how each creature stands can be compared."""
    was = {renumbered_id(each.id, number): each for each in standings(before)}
    now = {each.id: each for each in standings(after)}
    shown = attrgetter("name", "hp", "max_hp", "state", "conditions", "party")
    pairs = ((was.get(who), now.get(who)) for who in was | now)
    changed = [(old, new) for old, new in pairs if not (old and new and shown(old) == shown(new))]
    return Differences([], changed, [], [], before, after, history)


def latest_name(*versions: Standing | None) -> str:
    return [each.name for each in versions if each][-1]
