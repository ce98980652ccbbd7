"""The corrected order and wording of the story, worked out from the corrections alone."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from hashlib import sha256
from itertools import takewhile
from typing import TypeVar

from msgspec import Struct, msgpack

from projections.engine.events import (
    Amended,
    Correction,
    Event,
    Inserted,
    Moved,
    Purchase,
    RulesChanged,
    Undone,
)
from projections.engine.settlement import Patch, Settlement, parts

T = TypeVar("T")
Events = Sequence[Event]
# Gives the corrections after one entry and up to another, in order.
Source = Callable[[int, int], Mapping[int, Events]]


class Scene(Struct, gc=False):
    """An entry as it now reads. Its cards and rolls are looked up in `answers`.

    `draws` are the later `draw` entries that name its blows, as (creature, entry), and `purchases`
    the later spends that add to its rolls, by entry. `settled` knows of all the corrections since.
    """

    entry: int
    events: Events
    answers: Events
    draws: Sequence[tuple[str, int]] = ()
    purchases: Sequence[tuple[int, Purchase]] = ()
    upheld: bool = False
    settled: Settlement | None = None


class _ByEntry(Mapping[int, T]):
    """A look-up reads back as far as its entry. Going over it all reads every correction."""

    def __init__(self, timeline: "Timeline", pick: Callable[[Settlement], Mapping[int, T]]) -> None:
        self._timeline, self._pick = timeline, pick

    def __getitem__(self, entry: int) -> T:
        if entry < 1:
            raise KeyError(entry)
        return self._pick(self._timeline.settled(entry - 1))[entry]

    def __contains__(self, entry: object) -> bool:
        return isinstance(entry, int) and entry > 0 and entry in self._pick(self._timeline.settled(entry - 1))

    def __iter__(self) -> Iterator[int]:
        return iter(self._pick(self._timeline.settled(0)))

    def __len__(self) -> int:
        return len(self._pick(self._timeline.settled(0)))


class Timeline:
    """`corrections` maps each correcting entry, and each late `draw` or `spend`, to its events.

    Those up to the entry `upto` are asked of `earlier`, and only as far back as a question needs.
    """

    def __init__(
        self,
        corrections: Mapping[int, Events],
        pinned: Sequence[RulesChanged] = (),
        earlier: Source = lambda after, upto: {},
        upto: int = 0,
    ) -> None:
        self.pinned = tuple(pinned)
        self._known, self._earlier, self._unread = dict(sorted(corrections.items())), earlier, upto
        self._last = max(self._known, default=upto)
        self._settlement: Settlement | None = None

    def _read_back(self, after: int) -> None:
        if self._unread > max(after, 0):
            # A quarter further, since the next question is often of the snapshot before.
            after = max(0, after - (self._last - after) // 4)
            self._known = {**self._earlier(after, self._unread), **self._known}
            self._unread, self._settlement = after, None

    def settled(self, after: int) -> Settlement:
        """True of every entry after that one."""
        self._read_back(after)
        if self._settlement is None:
            self._settlement = Settlement(self._known)
        return self._settlement

    def between(self, after: int, upto: int) -> dict[int, Events]:
        self._read_back(after)
        later = list(takewhile(after.__lt__, reversed(self._known)))
        return {entry: self._known[entry] for entry in reversed(later) if entry <= upto}

    def since(self, after: int) -> dict[int, Events]:
        return self.between(after, self._last)

    @property
    def corrections(self) -> Mapping[int, Events]:
        return _ByEntry(self, lambda settled: settled.corrections)

    @property
    def patches(self) -> Mapping[int, Patch]:
        return _ByEntry(self, lambda settled: settled.patches)

    @property
    def struck_by(self) -> Mapping[int, int]:
        return _ByEntry(self, lambda settled: settled.struck_by)

    @property
    def amended_by(self) -> Mapping[int, int]:
        return _ByEntry(self, lambda settled: settled.amended_by)

    @property
    def inserted_after(self) -> Mapping[int, int]:
        return _ByEntry(self, lambda settled: settled.inserted_after)

    @property
    def moved_by(self) -> Mapping[int, int]:
        return _ByEntry(self, lambda settled: settled.moved_by)

    @property
    def upheld_by(self) -> Mapping[int, int]:
        return _ByEntry(self, lambda settled: settled.upheld_by)

    def correction(self, entry: int) -> Correction | None:
        events = self.settled(entry - 1).corrections.get(entry) if entry > 0 else None
        return events[0] if events and isinstance(events[0], Correction) else None

    def wording(self, entry: int) -> tuple[Amended | Inserted, Events] | None:
        """The correction that gives an entry its line, if one does, and that line's events."""
        settled = self.settled(entry - 1)
        source = settled.amended_by.get(entry, entry)
        for first, *events in parts(settled.corrections[source]) if source in settled.corrections else ():
            if type(first) is Inserted or (type(first) is Amended and first.target == entry):
                return first, events
        return None

    def is_in_place(self, entry: int) -> bool:
        """Whether it stands where it was recorded."""
        return self.place(entry) == (entry, 0)

    def standing_at(self, anchor: int) -> int:
        """The entry that is meant by one that something was put beside."""
        move = self.correction(anchor)
        return move.target if isinstance(move, Moved) else anchor

    def is_remark(self, entry: int) -> bool:
        """True of a correction that only speaks of another entry and tells no story of its own."""
        return entry in self.settled(entry - 1).remarks

    def with_entry(self, entry: int, events: Events) -> "Timeline":
        return Timeline({entry: events}, self.pinned, self.between, self._last)

    def with_rules(self, change: RulesChanged) -> "Timeline":
        return Timeline({}, (*self.pinned, change), self.between, self._last)

    def as_of(self, entry: int) -> "Timeline":
        source = self._earlier if entry <= self._unread else self.between
        return Timeline({}, (), source, min(entry, self._last))

    def last_in_force(self, head: int) -> int:
        """What `undo` would take back."""
        while head in self.struck_by or isinstance(self.correction(head), Undone):
            head -= 1
        return head

    def place(self, entry: int) -> tuple[int, ...]:
        """Sorts entries in story order. Its first number is the recorded entry that it stands at or by."""
        move = self.moved_by.get(entry)
        return (*self._path(move), 1) if move else (*self._path(entry), 0)

    def _path(self, entry: int) -> list[int]:
        backward: list[int] = []
        while entry > 0 and (anchor := self.settled(entry - 1).anchors.get(entry)):
            backward += (entry, -1) if anchor[1] else (entry,)
            entry = anchor[0]
        return [entry, *reversed(backward)]

    def scenes(
        self, recorded: Iterable[tuple[int, Events]], fetch: Callable[[int], Events]
    ) -> Iterator[Scene]:
        """Every entry in story order, given in the order recorded. Those with no effect have no events.

        `fetch` gives one that has moved here from elsewhere.
        """
        settled = None
        for entry, events in recorded:
            if settled is None:
                settled = self.settled(entry - 1)
                patches, remarks = settled.patches, settled.remarks
            if entry in remarks:
                events = ()
            if entry not in patches:
                yield Scene(entry, events, events, (), (), False, settled)
            elif entry not in settled.anchors:
                for told in _around(settled, entry):
                    if told in settled.moved_by:
                        yield self._moved(told, fetch)
                    else:
                        yield _patched(told, events if told == entry else (), settled)

    def _moved(self, entry: int, fetch: Callable[[int], Events]) -> Scene:
        settled = self.settled(entry - 1)
        return _patched(entry, () if entry in settled.anchors else fetch(entry), settled)

    def fingerprint(self, place: int) -> bytes:
        """Two timelines of one log that have the same tell the same story as far as `place`.

        The corrections up to there are the same in both, so only later ones count.
        """
        settled = self.settled(place)
        told = [
            (entry, [(event.type, event) for event in settled.corrections[entry]])
            for entry in settled.reaching_back(place)
        ]
        return sha256(msgpack.encode((self.pinned, told))).digest()

    def parts_from(self, other: "Timeline", head: int) -> int:
        """The first place at which two may tell different stories, or `head`. One goes on from the other."""
        if self.pinned != other.pinned:
            return 1
        shorter, longer = (self, other) if self._last < other._last else (other, self)
        added = longer.since(shorter._last)
        if not added:
            return head
        # What they reach may be a correction that reaches further.
        reach = min(added)
        while True:
            settled = longer.settled(reach - 1)
            place, reach = reach, min(settled.reach[entry] for entry in added)
            if reach == place:
                return place


def _patched(entry: int, recorded: Events, settled: Settlement) -> Scene:
    patch = settled.patches[entry]
    events = recorded if patch.events is None else patch.events
    return Scene(
        entry, events, (*recorded, *patch.answers), patch.draws, patch.purchases, patch.upheld, settled
    )


def _around(settled: Settlement, root: int) -> Iterator[int]:
    """All that is told at a recorded entry's place, in chains of any length. Its place never moves."""
    waiting = [(root, False)]
    while waiting:
        entry, is_due = waiting.pop()
        patch = settled.patches[entry]
        if not is_due:
            waiting += [(each, False) for each in reversed(patch.followers)]
            waiting += [(entry, True), *((each, False) for each in reversed(patch.leaders))]
        elif patch.brings:
            yield from (entry, patch.brings)
        elif entry not in settled.moved_by:
            yield entry
