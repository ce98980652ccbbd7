"""A history that is read from front to back, for work that visits many chapters."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, fields

from ledger.book.history import History, Milestone
from ledger.store import snapshots
from projections.engine.context import Fold
from projections.engine.events import Event
from projections.engine.state import State
from projections.engine.timeline import Events, Scene
from projections.fold import play


@dataclass
class _Bookmark:
    """`state` is as it stands after `place`. `furthest` was read since the caller last reset it."""

    today: State
    state: State = field(default_factory=State)
    place: int = 0
    furthest: int = 0
    entries: dict[int, Events] = field(default_factory=dict)
    landmarks: dict[tuple[object, ...], list[tuple[int, Event]]] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class OnePass(History):
    """It carries on from the place last asked for, so a pass in story order needs no snapshots."""

    bookmark: _Bookmark

    @classmethod
    def of(cls, history: History) -> "OnePass":
        whole = {each.name: getattr(history, each.name) for each in fields(History)}
        return cls(**whole, bookmark=_Bookmark(history.today()))

    def today(self, milestone: Milestone | None = None) -> State:
        """One state for all callers, who must not change it."""
        return self.bookmark.today

    def checkpoint(self, place: int, clock: int | None = None) -> tuple[int, Fold]:
        mark, pinned = self.bookmark, self.timeline.pinned
        if clock is not None or place < mark.place:
            return super().checkpoint(place, clock)
        if place - mark.place > snapshots.EVERY:
            after, fold = super().checkpoint(place)
            if after > mark.place:
                mark.state, mark.place = fold.state, after
        play(Fold(mark.state, pinned=pinned), self._scenes(mark.place, place))
        mark.place = place
        return place, Fold(mark.state.copy(), pinned=pinned)

    def rewind(self) -> None:
        self.bookmark.state, self.bookmark.place = State(), 0

    def scenes(self, after: int) -> Iterator[Scene]:
        yield from self._scenes(after, self.head)
        # Whoever reads to the end would have read the next entry too.
        self.bookmark.furthest = self.head + 1

    def _scenes(self, after: int, upto: int) -> Iterator[Scene]:
        return self.timeline.scenes(map(self._read, range(after + 1, upto + 1)), self.recorded)

    def _read(self, entry: int) -> tuple[int, Events]:
        mark = self.bookmark
        if entry not in mark.entries:
            mark.entries.update(self.log.entries(entry - 1, min(self.head, entry + snapshots.EVERY)))
        mark.furthest = max(mark.furthest, entry)
        return entry, mark.entries[entry]

    def landmarks(self, kinds: Sequence[type[Event]], after: int = 0) -> list[tuple[int, Event]]:
        known, key = self.bookmark.landmarks, (after, *kinds)
        if key not in known:
            known[key] = super().landmarks(kinds, after)
        return known[key]
