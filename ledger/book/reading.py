"""A history that is read from front to back, for work that visits every chapter."""

from collections.abc import Iterator
from dataclasses import dataclass, fields

from ledger.book.history import History, Milestone
from projections.engine.context import Fold
from projections.engine.state import State
from projections.engine.timeline import Scene
from projections.fold import play


class _Bookmark:
    def __init__(self, history: History) -> None:
        self.scenes = list(history.scenes(0))
        self.places = {scene.entry: place for place, scene in enumerate(self.scenes)}
        self.today = history.today()
        self.state, self.place = State(), 0


@dataclass(frozen=True, kw_only=True)
class OnePass(History):
    """`before` carries on from the entry last asked for, so a pass in story order needs no snapshots."""

    bookmark: _Bookmark

    @classmethod
    def of(cls, history: History) -> "OnePass":
        whole = {each.name: getattr(history, each.name) for each in fields(History)}
        return cls(**whole, bookmark=_Bookmark(history))

    def today(self, milestone: Milestone | None = None) -> State:
        """One state for all callers, who must not change it."""
        return self.bookmark.today

    def before(self, entry: int) -> tuple[Fold, Iterator[Scene]]:
        mark, pinned = self.bookmark, self.timeline.pinned
        place = mark.places[entry]
        if place < mark.place:
            mark.state, mark.place = State(), 0
        play(Fold(mark.state, pinned=pinned), mark.scenes[mark.place : place])
        mark.place = place
        return Fold(mark.state.copy(), pinned=pinned), map(
            mark.scenes.__getitem__, range(place, len(mark.scenes))
        )
