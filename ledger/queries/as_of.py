"""The campaign as it stood at an earlier entry or game time."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from ledger.book import names
from ledger.book.book import Book
from ledger.book.dates import read_day
from ledger.book.history import History
from ledger.dates import moment
from ledger.errors import Refusal, UnknownName
from ledger.parsing.values import GameTime
from projections.engine import clock
from projections.engine.context import Fold
from projections.engine.events import DayRested, Downtime, Joined, PartySeated, TimePassed
from projections.engine.state import FIRST_PARTY, Creature, Party, State
from projections.engine.timeline import Scene
from projections.fold import play
from projections.references import first_name_of
from projections.rules import time


@dataclass(frozen=True)
class Moment:
    """The story stops after `entry`, or at the game time `clock`, or with neither at its end.

    That time is on the clock of the creature `who`, or else of `party`.
    """

    history: History
    entry: int | None = None
    clock: int | None = None
    party: str = FIRST_PARTY
    who: str | None = None

    def timekeeper(self, state: State) -> Creature | Party | None:
        return state.creatures.get(self.who) if self.who else state.parties.get(self.party)

    def is_past(self, state: State) -> bool:
        keeper = self.timekeeper(state)
        return keeper is not None and self.clock is not None and keeper.clock > self.clock

    def play(self, fold: Fold, scenes: Iterable[Scene]) -> int:
        """Plays up to this moment, and returns the last entry that it reached."""
        reached = 0
        for scene in scenes:
            keeper, stop = self.timekeeper(fold.state), self.clock
            if stop is None or keeper is None or not self._overshoots(fold, scene, keeper, stop):
                play(fold, (scene,))
            elif keeper.clock >= stop:
                break
            else:
                _play_until(fold, scene, stop)
                return scene.entry
            reached = scene.entry
            if reached == self.entry or self.is_past(fold.state):
                break
        return reached

    def _overshoots(self, fold: Fold, scene: Scene, keeper: Creature | Party, stop: int) -> bool:
        state = fold.state
        if catches_up(scene):
            trial = Fold(state.copy())
            play(trial, (scene,))
            return self.is_past(trial.state)
        at_table = state.at_table == (keeper.party if isinstance(keeper, Creature) else keeper.name)
        return at_table and keeper.clock + rounds_taken(scene, state.party) > stop

    def state(self) -> tuple[int, State]:
        history = self.history
        if self.entry is None and self.clock is None:
            return history.head, history.today()
        place = history.timeline.place(self.entry)[0] - 1 if self.entry else history.head
        after, fold = history.checkpoint(place, self.clock)
        reached = self.play(fold, history.scenes(after))
        if self.clock is not None and (self.is_past(fold.state) or not self.timekeeper(fold.state)):
            whose = first_name_of(self.who) if self.who else f"the party {self.party}"
            raise Refusal(
                f"{whose} was not in the campaign then", "Name someone who was, or give a later time."
            )
        # An inserted or moved entry stands elsewhere, so it was not the last before the snapshot.
        while not history.timeline.is_in_place(after):
            after -= 1
        return self.entry or history.timeline.place(reached or after)[0], fold.state


def _spans(scene: Scene) -> list[TimePassed | DayRested]:
    return [event for event in scene.events if isinstance(event, TimePassed | DayRested)]


def takes_time(scene: Scene) -> bool:
    """For the party at the table."""
    return bool(scene.events) and isinstance(scene.events[0], TimePassed | DayRested)


def catches_up(scene: Scene) -> bool:
    return bool(scene.events) and isinstance(scene.events[0], PartySeated | Joined | Downtime)


def rounds_taken(scene: Scene, party: Party) -> int:
    return sum(time.duration(event, party) for event in _spans(scene)) if takes_time(scene) else 0


def _play_until(fold: Fold, scene: Scene, stop: int) -> None:
    fold.scene, fold.ticks = scene, 0
    if catches_up(scene):
        fold.stops_at = stop
        play(fold, (scene,))
    for event in _spans(scene):
        if left := stop - fold.state.clock:
            time.pass_time(fold, event, min(left, time.duration(event, fold.state.party)))


def in_slices(fold: Fold, scene: Scene, slice_rounds: int, most: int) -> Iterator[bool]:
    """Plays a scene, pausing as its time passes. Yields whether more of that time is to come."""
    left = rounds_taken(scene, fold.state.party)
    if not left or left > slice_rounds * most:
        play(fold, (scene,))
        yield False
        return
    spans = _spans(scene)
    play(fold, (Scene(scene.entry, scene.events[len(spans) :], ()),))
    for event in spans:
        rounds = time.duration(event, fold.state.party)
        for start in range(0, rounds, slice_rounds):
            length = min(slice_rounds, rounds - start)
            time.pass_time(fold, event, length)
            left -= length
            yield left > 0


def find(book: Book, at: int | GameTime | None, as_recorded: bool, named: Sequence[str] = ()) -> Moment:
    history = book.history()
    if at is None:
        return Moment(history)
    if isinstance(at, int):
        history.require(at)
        return Moment(history.as_of(at)) if as_recorded else Moment(history, entry=at)
    today = book.today()
    first = _first_named(today, named)
    now = (first or today.party).clock
    day = read_day(at.date, history, today.rules, now, ahead=False)
    asked = clock.clock_at(day, clock.DAY - 1 if at.minute is None else at.minute)
    if at.minute is None and day == clock.day_of(now):
        asked = now
    if not 0 <= asked <= now:
        whose = f"{(first or today.party).name}'s story" if today.is_open_table else "the campaign"
        raise Refusal(
            f"{whose} runs from {moment(0, history.calendar())} to {moment(now, history.calendar())}",
            "Choose a time between those. `forecast` looks ahead.",
        )
    found = Moment(history, clock=asked, party=today.at_table, who=first.id if first else None)
    return replace(found, history=history.as_of(found.state()[0])) if as_recorded else found


def _first_named(today: State, named: Sequence[str]) -> Creature | None:
    """With one party there is one clock, and a name means whoever bore it then."""
    if not (named and today.is_open_table):
        return None
    try:
        return names.matching(today, named[0])[0]
    except UnknownName:
        return None
