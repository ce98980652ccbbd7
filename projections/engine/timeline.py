"""The corrected order and wording of the story, worked out from the corrections alone."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from hashlib import sha256

from msgspec import Struct, msgpack

from projections.engine.events import (
    Amended,
    CardDrawn,
    CardReplaced,
    Correction,
    Event,
    Inserted,
    Rolled,
    RulesChanged,
    SaveBought,
    TicksRolled,
    Undone,
    Upheld,
    Voided,
)

Events = Sequence[Event]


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


class Patch(Struct):
    """All that later entries have done to one entry. `events` is None while it reads as recorded."""

    events: Events | None = None
    answers: list[Event] = []
    draws: list[tuple[str, int]] = []
    purchases: list[tuple[int, SaveBought]] = []
    followers: list[int] = []
    upheld: bool = False


def is_ledgers_answer(event: Event) -> bool:
    return (
        type(event) is TicksRolled
        or (type(event) is CardDrawn and event.drawn_by == "ledger")
        or (type(event) is Rolled and event.rolled_by == "ledger")
    )


class Timeline:
    """`corrections` maps each correcting entry, and each late `draw` or `spend`, to its events."""

    def __init__(self, corrections: Mapping[int, Events], pinned: Sequence[RulesChanged] = ()) -> None:
        self.corrections = dict(sorted(corrections.items()))
        self.pinned = tuple(pinned)
        self.struck_by: dict[int, int] = {}
        self.amended_by: dict[int, int] = {}
        self.inserted_after: dict[int, int] = {}
        self.upheld_by: dict[int, int] = {}
        self._settle()
        self.patches = self._patch()

    def _settle(self) -> None:
        # Newest first: a correction only ever names an earlier entry, so its own fate is known by now.
        settled: set[int] = set()
        for entry, (first, *_) in reversed(self.corrections.items()):
            if isinstance(first, Inserted):
                self.inserted_after[entry] = first.target
            elif isinstance(first, Upheld):
                for target in () if entry in self.struck_by else first.targets:
                    # An amendment since then is a new line, which nobody has upheld.
                    if target not in self.amended_by:
                        self.upheld_by.setdefault(target, entry)
            elif isinstance(first, Correction) and entry not in self.struck_by:
                if isinstance(first, Amended):
                    self.amended_by.setdefault(first.target, entry)
                if isinstance(first, Voided | Undone):
                    self.struck_by |= {target: entry for target in first.targets if target not in settled}
                settled.update(first.targets)

    def _patch(self) -> dict[int, Patch]:
        patches: dict[int, Patch] = defaultdict(Patch)
        for entry, events in self.corrections.items():
            first = events[0]
            speaks_for = first.target if isinstance(first, Amended) else entry
            if isinstance(first, Inserted):
                patches[first.target].followers.append(entry)
            current = self.amended_by.get(speaks_for, speaks_for) == entry
            if isinstance(first, Amended | Inserted) and current:
                patches[speaks_for].events = events[1:]
            in_force = entry not in self.struck_by
            for event in events:
                # The ledger's own rolls outlive their correction, so undoing it wins no second try.
                if isinstance(event, CardDrawn | Rolled | TicksRolled) and (
                    in_force or is_ledgers_answer(event)
                ):
                    patches[event.entry].answers.append(event)
                elif isinstance(event, CardReplaced) and current and speaks_for not in self.struck_by:
                    patches[event.entry].answers.append(
                        CardDrawn(event.entry, event.who, event.card, "table")
                    )
                    patches[event.entry].draws.append((event.who, speaks_for))
                elif isinstance(event, SaveBought) and current and speaks_for not in self.struck_by:
                    patches[event.entry].purchases.append((speaks_for, event))
        for entry in self.upheld_by:
            patches[entry].upheld = True
        for entry in self.struck_by:
            if not self.is_remark(entry):
                patches[entry].events = ()
        return dict(patches)

    def correction(self, entry: int) -> Correction | None:
        events = self.corrections.get(entry)
        return events[0] if events and isinstance(events[0], Correction) else None

    def is_remark(self, entry: int) -> bool:
        """True of a correction that only speaks of another entry and tells no story of its own."""
        return entry not in self.inserted_after and self.correction(entry) is not None

    def with_entry(self, entry: int, events: Events) -> "Timeline":
        return Timeline({**self.corrections, entry: events}, self.pinned)

    def as_of(self, entry: int) -> "Timeline":
        return Timeline({number: events for number, events in self.corrections.items() if number <= entry})

    def last_in_force(self, head: int) -> int:
        """What `undo` would take back."""
        while head in self.struck_by or isinstance(self.correction(head), Undone):
            head -= 1
        return head

    def place(self, entry: int) -> tuple[int, ...]:
        """Sorts entries in story order. Its first number is the recorded entry that it stands at or after."""
        path = [entry]
        while path[-1] in self.inserted_after:
            path.append(self.inserted_after[path[-1]])
        return tuple(reversed(path))

    def scenes(self, recorded: Iterable[tuple[int, Events]]) -> Iterator[Scene]:
        """Every entry in story order. Those with no effect have no events."""
        touched = self.patches.keys() | self.corrections.keys()
        for entry, events in recorded:
            if entry not in touched:
                yield Scene(entry, events, events)
            elif entry not in self.inserted_after:
                yield from self._patched_scenes(entry, () if self.is_remark(entry) else events)

    def _patched_scenes(self, entry: int, recorded: Events) -> Iterator[Scene]:
        waiting = [entry]
        while waiting:
            entry = waiting.pop()
            patch = self.patches.get(entry) or Patch()
            events = recorded if patch.events is None else patch.events
            yield Scene(
                entry, events, [*recorded, *patch.answers], patch.draws, patch.purchases, patch.upheld
            )
            waiting += reversed(patch.followers)
            recorded = ()

    @cached_property
    def _fingerprints(self) -> tuple[list[int], list[bytes]]:
        places, digests = [0], [sha256(msgpack.encode(self.pinned)).digest()]
        for place, entry in sorted((self.place(entry), entry) for entry in self.patches):
            patch = self.patches[entry]
            types = [event.type for event in patch.events or ()]
            places.append(place[0])
            digests.append(sha256(digests[-1] + msgpack.encode((place, types, patch))).digest())
        return places, digests

    def fingerprint(self, place: int) -> bytes:
        """Equal for two timelines of one log that tell the same story as far as `place`."""
        places, digests = self._fingerprints
        return digests[bisect_right(places, place) - 1]

    def parts_from(self, other: "Timeline", head: int) -> int:
        """The first place at which the two may tell different stories, or `head`."""
        if self.pinned != other.pinned:
            return 1
        entries = self.patches.keys() | other.patches.keys()
        changed = (entry for entry in entries if self.patches.get(entry) != other.patches.get(entry))
        return min((self.place(entry)[0] for entry in changed), default=head)
