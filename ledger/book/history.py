"""One telling of the log: the entries up to some point, under one set of corrections."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from operator import itemgetter

from ledger.book.waypoints import Waypoints
from ledger.errors import Refusal
from ledger.progress import tracked
from ledger.store import snapshots
from ledger.store.log import Log
from ledger.store.snapshots import Snapshots
from projections.engine.calendar import Calendar
from projections.engine.context import Fold
from projections.engine.events import Amended, CalendarSet, Event, Moved, RulesChanged
from projections.engine.state import State
from projections.engine.timeline import Events, Scene, Timeline
from projections.engine.trace import Step
from projections.fold import play

Milestone = Callable[[int, State], None]


@dataclass(frozen=True)
class History:
    """`pending` entries follow the stored ones and are not written, or not yet.

    `audited` is the log's own timeline, from which this one may have been derived. `waypoints` hold for
    that alone.
    """

    log: Log
    cache: Snapshots | None
    timeline: Timeline
    head: int
    pending: dict[int, Events] = field(default_factory=dict)
    shows_progress: bool = True
    audited: Timeline | None = None
    waypoints: Waypoints | None = None

    def as_of(self, entry: int) -> "History":
        pending = {number: events for number, events in self.pending.items() if number <= entry}
        return replace(self, timeline=self.timeline.as_of(entry), head=entry, pending=pending)

    def with_correction(self, events: Events) -> "History":
        entry = self.head + 1
        timeline = self.timeline.with_entry(entry, events)
        return replace(self, timeline=timeline, head=entry, pending={**self.pending, entry: events})

    def with_rules(self, change: RulesChanged) -> "History":
        return replace(self, timeline=self.timeline.with_rules(change))

    def require(self, entry: int) -> None:
        if not 1 <= entry <= self.head:
            raise Refusal(
                f"there is no entry {entry}", f"Entries run from 1 to {self.head}; `log` lists them."
            )

    def recorded(self, entry: int) -> Events:
        return self.pending.get(entry) or self.log.events(entry)

    def wording(self, entry: int) -> Events:
        """The events that an entry tells, or would tell if it were in force."""
        given = self.timeline.wording(entry)
        return given[1] if given else self.recorded(entry)

    def checkpoint(self, place: int, clock: int | None = None) -> tuple[int, Fold]:
        has_waypoints = self.timeline is self.audited and clock is None
        found = self.waypoints.latest(place) if self.waypoints and has_waypoints else None
        after, state = found or (
            self.cache.latest(self.timeline, place, clock, self.audited) if self.cache else (0, State())
        )
        return after, Fold(state, pinned=self.timeline.pinned)

    def stretches(self, after: int) -> Iterator[tuple[int, Iterator[Scene]]]:
        """The story in pieces that end where snapshots belong."""
        stored = self.head - len(self.pending)
        starts = [
            after,
            *range(after - after % snapshots.EVERY + snapshots.EVERY, self.head, snapshots.EVERY),
        ]
        spans = zip(starts, [*starts[1:], self.head], strict=True)
        for start, end in tracked(spans, "Replaying", len(starts)) if self.shows_progress else spans:
            pending = [each for each in self.pending.items() if start < each[0] <= end]
            recorded = chain(self.log.entries(start, min(end, stored)).items(), pending)
            yield end, self.timeline.scenes(recorded, self.recorded)

    def scenes(self, after: int) -> Iterator[Scene]:
        return chain.from_iterable(scenes for _, scenes in self.stretches(after))

    def finish(self, fold: Fold, after: int, milestone: Milestone | None = None) -> Fold:
        for end, scenes in self.stretches(after):
            play(fold, scenes)
            if milestone and end > after and end % snapshots.EVERY == 0:
                milestone(end, fold.state)
        return fold

    def today(self, milestone: Milestone | None = None) -> State:
        after, fold = self.checkpoint(self.head)
        return self.finish(fold, after, milestone).state

    def before(self, entry: int) -> tuple[Fold, Iterator[Scene]]:
        """The fold as it stands just before an entry, and the story from that entry on."""
        after, fold = self.checkpoint(self.timeline.place(entry)[0] - 1)
        scenes = self.scenes(after)
        for scene in scenes:
            if scene.entry == entry:
                fold.findings.clear()
                return fold, chain([scene], scenes)
            play(fold, (scene,))
        raise AssertionError(f"entry {entry} has no place in the story")

    def steps(self, entry: int) -> list[Step]:
        fold, scenes = self.before(entry)
        fold.trace = list[Step]()
        play(fold, (next(scenes),))
        return fold.trace

    def calendar(self) -> Calendar | None:
        """The last one in the corrected story, which names every day of it."""
        if not (self.pending or self.log.holds(CalendarSet)):
            return None
        after, fold = self.checkpoint(self.head)
        chosen = [each for _, each in self.landmarks([CalendarSet], after) if isinstance(each, CalendarSet)]
        return chosen[-1].calendar if chosen else fold.state.calendar

    def landmarks(self, kinds: Sequence[type[Event]], after: int = 0) -> list[tuple[int, Event]]:
        """Every event of those kinds in the corrected story, in its order, without a replay."""
        timeline = self.timeline
        sources = {**self.log.entries_with([*kinds, Moved], self.head, after), **self.pending}
        amended = {each.target for events in sources.values() for each in events if type(each) is Amended}
        # One that was recorded before that place may have moved past it.
        moved = {each.target for events in sources.values() for each in events if type(each) is Moved}
        told = {
            entry: self.wording(entry) if timeline.wording(entry) or entry not in sources else sources[entry]
            for entry in {*sources, *moved, *(each for each in amended if each > after)}
            if not (timeline.is_remark(entry) or entry in timeline.struck_by)
        }
        found = [(entry, event) for entry, events in told.items() for event in events if type(event) in kinds]
        placed = sorted(((timeline.place(each[0]), each) for each in found), key=itemgetter(0))
        return [each for place, each in placed if place[0] > after]
