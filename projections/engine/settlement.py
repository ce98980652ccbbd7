"""What the corrections from some entry on have done, to each other and to the entries that they name."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate, pairwise

from msgspec import Struct

from projections.engine.events import (
    Amended,
    CardDrawn,
    CardReplaced,
    Correction,
    Event,
    Inserted,
    Moved,
    Purchase,
    Rolled,
    TicksRolled,
    Undone,
    Upheld,
    Voided,
)
from projections.references import Refers, references

Events = Sequence[Event]
# Most corrections name an entry no further back than this.
NEARBY = 250
# Named, since a union is otherwise built anew at every test.
_Answer = CardDrawn | Rolled | TicksRolled


class Patch(Struct, gc=False):
    """All that later entries have done to one entry. `events` is None while it reads as recorded.

    `leaders` and `followers` were put before and after its place. A move in force `brings` an entry.
    A long campaign has very many, and an empty tuple takes no room.
    """

    events: Events | None = None
    answers: tuple[Event, ...] = ()
    draws: tuple[tuple[str, int], ...] = ()
    purchases: tuple[tuple[int, Purchase], ...] = ()
    followers: tuple[int, ...] = ()
    upheld: bool = False
    leaders: tuple[int, ...] = ()
    brings: int = 0


def parts(events: Events) -> list[Events]:
    """An entry's corrections, each with the events that follow it. Any other entry is one part."""
    if len(events) == 1 or not isinstance(events[0], Correction):
        return [events]
    starts = [at for at, event in enumerate(events) if isinstance(event, Correction)]
    return [events[start:end] for start, end in pairwise([*starts, len(events)])]


def is_ledgers_answer(event: Event) -> bool:
    return (
        type(event) is TicksRolled
        or (type(event) is CardDrawn and event.drawn_by == "ledger")
        or (type(event) is Rolled and event.rolled_by == "ledger")
    )


class Settlement:
    """A correction names only earlier entries, so those after an entry tell all that became of it."""

    def __init__(self, corrections: dict[int, Events]) -> None:
        self.corrections = corrections
        self.struck_by: dict[int, int] = {}
        self.amended_by: dict[int, int] = {}
        self.inserted_after: dict[int, int] = {}
        self.moved_by: dict[int, int] = {}
        # Each insertion and move, with the entry beside whose place it stands, and whether before it.
        self.anchors: dict[int, tuple[int, bool]] = {}
        self.upheld_by: dict[int, int] = {}
        # Those that only speak of another entry. An insertion, or a late `draw` or `spend`, is a scene.
        self.remarks: set[int] = set()
        self._settle()

    def _settle(self) -> None:
        # Newest first: a correction only ever names an earlier entry, so its own fate is known by now.
        settled: set[int] = set()
        for entry, events in reversed(self.corrections.items()):
            if not isinstance(first := events[0], Correction):
                continue
            if type(first) is Inserted:
                self.inserted_after[entry] = first.target
                self.anchors[entry] = (first.target, first.before)
                continue
            self.remarks.add(entry)
            if type(first) is Moved:
                self.anchors[entry] = (first.beside, first.before)
            if entry not in self.struck_by:
                for event in events:
                    if isinstance(event, Correction):
                        self._apply(entry, event, settled)

    def _apply(self, entry: int, correction: Correction, settled: set[int]) -> None:
        if type(correction) is Upheld:
            for target in correction.targets:
                # An amendment since then is a new line, which nobody has upheld.
                if target not in self.amended_by:
                    self.upheld_by.setdefault(target, entry)
        elif type(correction) is Moved:
            self.moved_by.setdefault(correction.target, entry)
        else:
            if type(correction) is Amended:
                self.amended_by.setdefault(correction.target, entry)
            if type(correction) in (Voided, Undone):
                self.struck_by |= {target: entry for target in correction.targets if target not in settled}
            settled.update(correction.targets)

    @cached_property
    def patches(self) -> dict[int, Patch]:
        patches: dict[int, Patch] = defaultdict(Patch)
        for entry, events in self.corrections.items():
            for part in parts(events):
                self._patch(patches, entry, part)
        for entry, (anchor, before) in reversed(self.anchors.items()):
            patches.setdefault(entry, Patch())
            if before:
                patches[anchor].leaders += (entry,)
            else:
                patches[anchor].followers += (entry,)
        for entry, move in self.moved_by.items():
            patches.setdefault(entry, Patch())
            patches[move].brings = entry
        for entry in self.upheld_by:
            patches[entry].upheld = True
        for entry in self.struck_by:
            if entry not in self.remarks:
                patches[entry].events = ()
        return dict(patches)

    def _patch(self, patches: dict[int, Patch], entry: int, events: Events) -> None:
        first = events[0]
        speaks_for = first.target if type(first) is Amended else entry
        current = self.amended_by.get(speaks_for, speaks_for) == entry
        if current and type(first) in (Amended, Inserted):
            patches[speaks_for].events = events[1:]
        stands = current and speaks_for not in self.struck_by
        for event in events:
            if stands and type(event) is CardReplaced:
                patch = patches[event.entry]
                patch.answers += (CardDrawn(event.entry, event.who, event.card, "table"),)
                patch.draws += ((event.who, speaks_for),)
            elif stands and isinstance(event, Purchase):
                patches[event.entry].purchases += ((speaks_for, event),)
            # The ledger's own rolls outlive their correction, so undoing it wins no second try.
            elif isinstance(event, _Answer) and (entry not in self.struck_by or is_ledgers_answer(event)):
                patches[event.entry].answers += (event,)

    @cached_property
    def _overtaking(self) -> dict[int, int]:
        """Each correction that changes the story, with the earliest entry for which it does."""
        found = {}
        for entry, events in self.corrections.items():
            named = [entry] if entry in self.anchors else []
            while named and named[-1] in self.anchors:
                named.append(self.anchors[named[-1]][0])
            for event in events:
                if isinstance(event, Correction) and type(event) is not Upheld:
                    named += event.targets
                elif isinstance(event, CardReplaced | Purchase):
                    named.append(event.entry)
            if named:
                found[entry] = min(named)
        return found

    @cached_property
    def _overtaken_from(self) -> tuple[list[int], list[int]]:
        """Those in force, and for each the earliest entry that it or any later one overtakes."""
        in_force = [entry for entry in self._overtaking if entry not in self.struck_by]
        return in_force, list(accumulate(map(self._overtaking.__getitem__, reversed(in_force)), min))[::-1]

    def is_overtaken(self, entry: int) -> bool:
        """Whether the story up to an entry's end may no longer be as the table first had it."""
        corrections, earliest = self._overtaken_from
        at = bisect_left(corrections, entry)
        return at < len(corrections) and earliest[at] <= entry

    def first_to_overtake(self, entry: int) -> int | None:
        """In force or not."""
        return next((each for each, earliest in self._overtaking.items() if earliest <= entry <= each), None)

    @cached_property
    def reach(self) -> dict[int, int]:
        """The earliest entry that each correction is tied to, by any chain of entries that name others."""
        earlier: dict[int, int] = {}

        def root(entry: int) -> int:
            while entry in earlier:
                earlier[entry] = earlier.get(earlier[entry], earlier[entry])
                entry = earlier[entry]
            return entry

        for entry, events in self.corrections.items():
            for named in references(events, Refers.ENTRY):
                one, other = root(entry), root(named)
                if one != other:
                    earlier[max(one, other)] = min(one, other)
        return {entry: root(entry) for entry in self.corrections}

    @cached_property
    def _far_reaching(self) -> list[int]:
        return [entry for entry, reach in self.reach.items() if entry - reach > NEARBY]

    def reaching_back(self, place: int) -> list[int]:
        """The corrections after that place which may bear on the story up to it."""
        near = (entry for entry in range(place + 1, place + NEARBY + 1) if entry in self.corrections)
        far = self._far_reaching[bisect_right(self._far_reaching, place + NEARBY) :]
        return [entry for entry in (*near, *far) if self.reach[entry] <= place]
