"""The open campaign. It keeps today's state in memory, and tries each entry through the fold."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

from ledger.book import differences
from ledger.book.differences import Differences
from ledger.book.draft import Draft, Request
from ledger.book.history import History
from ledger.book.roller import Roller
from ledger.book.sources import Sources, Unread
from ledger.book.story import Turns
from ledger.book.waypoints import Waypoints
from ledger.errors import Refusal, quoted
from ledger.parsing import words
from ledger.store import snapshots
from ledger.store.log import Log
from ledger.store.snapshots import Snapshots
from projections.engine.calendar import Calendar
from projections.engine.context import Fold
from projections.engine.events import (
    CORRECTIONS,
    Amended,
    CardReplaced,
    DamageBought,
    Event,
    Grouped,
    Moved,
    SaveBought,
)
from projections.engine.findings import Finding, TooManyChanges, TooManyTicks
from projections.engine.state import State
from projections.engine.timeline import Events, Scene, Timeline
from projections.engine.trace import Step
from projections.fold import play
from projections.rules.effects import MOST_TICKS
from projections.rules.time import MOST_CHANGES

T = TypeVar("T")
REWRITING: tuple[type[Event], ...] = (*CORRECTIONS, CardReplaced, SaveBought, DamageBought)
_ALREADY_WRITING = nullcontext()


@dataclass(slots=True)
class Outcome:
    """A line of several actions, or of none, has no events of its own: `entry` is then the log's last."""

    entry: int
    events: Sequence[Event]
    steps: list[Step]
    state: State
    remarks: list[str]
    dry_run: bool
    differences: Differences | None = None
    parts: Sequence["Outcome"] = ()

    @property
    def each(self) -> Sequence["Outcome"]:
        """One for every entry that was made."""
        return [self] if self.events else self.parts


class _TakenBackError(Exception):
    """Leaves a transaction without keeping it."""


def story_entries(entry: int, events: Events) -> list[int]:
    """The numbers under which an entry's lines stand."""
    return list(dict.fromkeys(each.target for each in events if isinstance(each, Amended | Moved))) or [entry]


def refuse_if_impossible(findings: Sequence[Finding], entry: int, draft: Draft) -> None:
    for finding in findings:
        if finding.entry == entry and finding.kind not in ("undrawn", "doubtful"):
            refusal = Refusal(finding.reason, finding.hint)
            raise refusal.within(draft.sources[finding.who]) if finding.who in draft.sources else refusal


class Book:
    def __init__(self, log: Log, use_cache: bool = True) -> None:
        self.log = log
        self.cache = Snapshots(log) if use_cache else None
        self.head, self.head_hash = 0, ""
        self.folder: Path | None = Path()
        self._fetched: dict[Hashable, Any] | None = None
        self._timeline = Timeline({})
        self._state: State | None = None
        self._waypoints = Waypoints()
        self._writing = False

    def sync(self) -> None:
        """Catches up with whatever other processes have appended, or put in the file's place."""
        self.log.refresh()
        if self.log.tip() != (self.head, self.head_hash):
            self.log.require_readable()
            self.catch_up()

    def catch_up(self) -> None:
        self.head, self.head_hash = self.log.tip()
        self._timeline, self._state = self._stored_timeline(self.head), None
        self._waypoints = Waypoints()

    def _stored_timeline(self, head: int) -> Timeline:
        log = self.log
        return Timeline({}, (), lambda after, upto: log.entries_with(REWRITING, upto, after), head)

    @property
    def files(self) -> Sources:
        return Sources(self.folder, self._fetched)

    def history(self) -> History:
        timeline = self._timeline
        return History(self.log, self.cache, timeline, self.head, audited=timeline, waypoints=self._waypoints)

    def today(self) -> State:
        if self._state is None:
            self._state = self.history().today(self._snapshot if self._writing else None)
        return self._state

    def calendar(self) -> Calendar | None:
        """Today's state holds it, but is not worth working out for that alone."""
        return self.history().calendar() if self._state is None else self._state.calendar

    def _snapshot(self, entry: int, state: State) -> None:
        if self.cache:
            self.cache.save(self._timeline, entry, state.latest_clock, snapshots.encode(state))

    def rebuild(self) -> int:
        with self.writing():
            Snapshots(self.log).clear()
            self._state = None
            self.today()
        return Snapshots(self.log).count()

    def writing(self) -> AbstractContextManager[None]:
        """All that is recorded inside is kept, or none of it."""
        return _ALREADY_WRITING if self._writing else self._transaction()

    @contextmanager
    def trying(self) -> Iterator[None]:
        """All that is recorded inside can be read there like any other entry, and none of it is kept."""
        with suppress(_TakenBackError), self._all_or_none():
            yield
            raise _TakenBackError

    def _all_or_none(self) -> AbstractContextManager[None]:
        return self._savepoint() if self._writing else self._transaction()

    @contextmanager
    def _savepoint(self) -> Iterator[None]:
        known = (self.head, self.head_hash, self._timeline)
        try:
            with self.log.savepoint():
                yield
        except BaseException:
            (self.head, self.head_hash, self._timeline), self._state = known, None
            self._waypoints = Waypoints()
            raise

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        self.log.refresh()
        known = (self.head, self.head_hash, self._timeline)
        try:
            with self.log.transaction():
                if self.log.tip() != (self.head, self.head_hash):
                    self.catch_up()
                known = (self.head, self.head_hash, self._timeline)
                self._writing = True
                yield
        except BaseException:
            (self.head, self.head_hash, self._timeline), self._state = known, None
            raise
        finally:
            self._writing, self._waypoints = False, Waypoints()

    def draft(self) -> Draft:
        """Of the next entry, to try words on. Its dice are no one's."""
        if not self._writing:
            self.sync()
        return Draft(self.history, self.today(), self.head + 1, Roller(0, 0), self.files)

    def locked(self, work: Callable[[], T]) -> T:
        """Does the work under the write lock, but for reading any file that it turns out to need."""
        if self._writing:
            return work()
        self._fetched = {}
        try:
            while True:
                try:
                    with self._transaction():
                        return work()
                except Unread as file:
                    file.read()
        finally:
            self._fetched = None

    def record(self, request: Request, traced: bool = True) -> Outcome:
        try:
            if request.dry_run:
                self.sync()
                return self._record(request, traced)
            return self.locked(lambda: self._record(request, traced))
        except TooManyTicks as error:
            raise too_long(error) from None

    def _record(self, request: Request, traced: bool, group: Grouped | None = None) -> Outcome:
        entry, state = self.head + 1, self.today()
        draft = Draft(self.history, state, entry, Roller(state.seed, entry, request.rolled), self.files)
        events = request.write(draft)
        if draft.parts:
            return self._record_parts(request, draft.parts, traced, group or request.group)
        if not events:
            return Outcome(self.head, (), [], state, draft.remarks, request.dry_run)
        events += [group] if group else []
        # The fold changes the state in place, so it is ours again only once the entry is written.
        self._state = None
        if isinstance(events[0], REWRITING):
            return self._correct(request, draft, events, traced)
        steps: list[Step] = []
        fold = Fold(
            state, steps if traced else None, draft.roller, typed=0 if request.was_accepted else entry
        )
        play(fold, (Scene(entry, events, events),))
        refuse_if_impossible(fold.findings, fold.typed, draft)
        events += fold.drawn
        if not request.dry_run:
            self._append(request, draft, events, state)
            if entry % snapshots.EVERY == 0:
                self._snapshot(entry, state)
        return Outcome(entry, events, steps, state, draft.remarks, request.dry_run)

    def _record_parts(
        self, whole: Request, parts: Sequence[Request], traced: bool, group: Grouped | None
    ) -> Outcome:
        made: list[Outcome] = []
        remarks: list[str] = []
        with self.trying() if whole.dry_run else self._all_or_none():
            group, old = group or Grouped(self.head + 1), self.history()
            for part in parts:
                try:
                    done = self._record(
                        replace(part, said=whole.said or whole.line, dry_run=False), traced, group
                    )
                except Refusal as refusal:
                    raise refusal.within(quoted(part.line)) from None
                # The next part changes the state in place.
                made += [replace(each, state=each.state.copy()) if traced else each for each in done.each]
                remarks += [] if done.events else done.remarks
            outcome = Outcome(self.head, (), [], self.today(), remarks, whole.dry_run, parts=made)
            if made and all(each.differences for each in made):
                # What they change between them is told once.
                outcome.differences = differences.between(old, self.history())
                outcome.parts = [replace(each, differences=None) for each in made]
        return outcome

    def _correct(self, request: Request, draft: Draft, events: list[Event], traced: bool) -> Outcome:
        old = self.history()
        typed = story_entries(draft.entry, events)
        trial = old.with_correction(events)
        parts_at = trial.timeline.parts_from(old.timeline, trial.head)
        self._waypoints.forget_from(parts_at)
        # The two stories are one up to there, and comparing them needs a start that both have.
        place, fold = old.checkpoint(parts_at - 1)
        fold.dice, fold.typed = draft.roller, 0 if request.was_accepted else typed[0]
        fold.trace = Turns(fold.state) if traced else None
        passed: list[tuple[int, int, bytes]] = []
        trial.finish(
            fold,
            place,
            lambda entry, state: passed.append((entry, state.latest_clock, snapshots.encode(state))),
        )
        for entry in () if request.was_accepted else typed:
            refuse_if_impossible(fold.findings, entry, draft)

        events = [*events, *fold.drawn]
        new = old.with_correction(events) if fold.drawn else trial
        # Luck on a blow is told as the blow that it makes.
        told = [events[0].entry, *typed] if isinstance(events[0], DamageBought) else typed
        steps = [step for entry in told for step in new.steps(entry)] if traced else []
        if not request.dry_run:
            self._append(request, draft, events, fold.state)
            self._timeline = self._stored_timeline(draft.entry)
            if not traced:
                self._waypoints.keep(draft.entry, fold.state)
            if self.cache:
                for snapshot in passed:
                    self.cache.save(new.timeline, *snapshot)
        found = differences.compare(old, new, place, fold) if traced else None
        return Outcome(draft.entry, events, steps, fold.state, draft.remarks, request.dry_run, found)

    def _append(self, request: Request, draft: Draft, events: Events, state: State) -> None:
        line = draft.kept_line or request.line
        self.log.append(draft.entry, request.said or line, line if request.said else None, events)
        self.head, self.head_hash, self._state = draft.entry, self.log.last_hash, state


def too_long(error: TooManyTicks) -> Refusal:
    if isinstance(error, TooManyChanges):
        return Refusal(
            f"that is too long for {error.name} and any others who are hurt: one step of time "
            f"may take {MOST_CHANGES:,} days and rounds of healing or harm between them",
            "Pass less time, or first `heal` or `retire` those who no longer matter.",
        )
    return Refusal(
        (
            f"{error.name}'s condition, {error.condition}, would take one step "
            f"of time past the limit of {MOST_TICKS:,} ticks"
        ),
        (
            f"End it with `{words.join(['lift', error.name, error.condition])}`, "
            "give it a --for, or pass less time."
        ),
    )
