"""The corrected order and wording of the story, worked out from the corrections alone."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from hashlib import sha256
from itertools import takewhile
from typing import TypeVar

from msgspec import Struct, msgpack

from projections.engine.events import Correction, Event, RulesChanged, SaveBought, Undone
from projections.engine.settlement import Patch, Settlement

T = TypeVar("T")
Events = Sequence[Event]
# Gives the corrections after one entry and up to another, in order.
Source = Callable[[int, int], Mapping[int, Events]]


class Scene(Struct, gc=False):
    """An entry as it now reads. Its cards and rolls are looked up in `answers`.

    `draws` are the later `draw` entries that name its blows, as (creature, entry), and `purchases`
    the later spends that add to its saves, by entry.
    """

    entry: int
    events: Events
    answers: Events
    draws: Sequence[tuple[str, int]] = ()
    purchases: Sequence[tuple[int, SaveBought]] = ()
    upheld: bool = False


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
    def upheld_by(self) -> Mapping[int, int]:
        return _ByEntry(self, lambda settled: settled.upheld_by)

    def correction(self, entry: int) -> Correction | None:
        events = self.settled(entry - 1).corrections.get(entry) if entry > 0 else None
        return events[0] if events and isinstance(events[0], Correction) else None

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
        """Sorts entries in story order. Its first number is the recorded entry that it stands at or after."""
        path = [entry]
        while entry > 0 and (entry := self.settled(entry - 1).inserted_after.get(entry, 0)):
            path.append(entry)
        return tuple(reversed(path))

    def scenes(self, recorded: Iterable[tuple[int, Events]]) -> Iterator[Scene]:
        """Every entry in story order, given in the order recorded. Those with no effect have no events."""
        settled = None
        for entry, events in recorded:
            if settled is None:
                settled = self.settled(entry - 1)
                patches, remarks = settled.patches, settled.remarks
            if entry in remarks:
                events = ()
            if entry not in patches:
                yield Scene(entry, events, events)
            elif entry not in settled.inserted_after:
                patch = patches[entry]
                yield _patched(entry, events, patch)
                if patch.followers:
                    yield from _inserted(patches, patch.followers)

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


def _patched(entry: int, recorded: Events, patch: Patch) -> Scene:
    events = recorded if patch.events is None else patch.events
    return Scene(entry, events, (*recorded, *patch.answers), patch.draws, patch.purchases, patch.upheld)


def _inserted(patches: Mapping[int, Patch], followers: Sequence[int]) -> Iterator[Scene]:
    """Each is followed by those inserted after it, in a chain of any length."""
    waiting = list(reversed(followers))
    while waiting:
        patch = patches[entry := waiting.pop()]
        yield _patched(entry, (), patch)
        waiting += reversed(patch.followers)
