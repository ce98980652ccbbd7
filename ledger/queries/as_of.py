"""The campaign as it stood at an earlier entry or game time."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ledger.book.book import Book
from ledger.book.history import History
from ledger.errors import Refusal
from ledger.parsing.values import GameTime
from projections.engine import clock
from projections.engine.context import Fold
from projections.engine.events import DayRested, TimePassed
from projections.engine.fold import play
from projections.engine.state import State
from projections.engine.timeline import Scene
from projections.rules import time


@dataclass(frozen=True)
class Moment:
    """The story stops after `entry`, or at the game time `clock`, or with neither at its end."""

    history: History
    entry: int | None = None
    clock: int | None = None

    def play(self, fold: Fold, scenes: Iterable[Scene]) -> int:
        """Plays up to this moment, and returns the last entry that it reached."""
        reached = 0
        for scene in scenes:
            if self.clock is None or not takes_time(scene):
                play(fold, (scene,))
            elif fold.state.clock == self.clock:
                break
            elif not _play_until(fold, scene, self.clock):
                return scene.entry
            reached = scene.entry
            if reached == self.entry:
                break
        return reached

    def state(self) -> tuple[int, State]:
        history = self.history
        if self.entry is None and self.clock is None:
            return history.head, history.today()
        place = history.timeline.place(self.entry)[0] - 1 if self.entry else history.head
        after, fold = history.checkpoint(place, self.clock)
        reached = self.play(fold, history.scenes(after))
        # An inserted entry stands elsewhere in the story, so it was not the last before the snapshot.
        while after in history.timeline.inserted_after:
            after -= 1
        return self.entry or history.timeline.place(reached or after)[0], fold.state


def takes_time(scene: Scene) -> bool:
    return bool(scene.events) and isinstance(scene.events[0], TimePassed | DayRested)


def _play_until(fold: Fold, scene: Scene, stop: int) -> bool:
    """False if the scene's time runs past `stop`."""
    for event in scene.events:
        fold.scene = scene
        if isinstance(event, TimePassed | DayRested):
            left = stop - fold.state.clock
            if time.duration(event, fold.state.clock) > left:
                time.advance(fold, left, "wait", event if isinstance(event, DayRested) else None)
                return False
        play(fold, (Scene(scene.entry, (event,), ()),))
    return True


def in_slices(fold: Fold, scene: Scene, slice_rounds: int, most: int) -> Iterator[bool]:
    """Plays a scene, pausing as its time passes. Yields whether more of that time is to come."""
    spans = [event for event in scene.events if isinstance(event, TimePassed | DayRested)]
    lengths = [time.duration(event, fold.state.clock) for event in spans]
    left = sum(lengths)
    if not spans or left > slice_rounds * most:
        play(fold, (scene,))
        yield False
        return
    play(fold, (Scene(scene.entry, [event for event in scene.events if event not in spans], ()),))
    for event, rounds in zip(spans, lengths, strict=True):
        for start in range(0, rounds, slice_rounds):
            length = min(slice_rounds, rounds - start)
            if isinstance(event, DayRested):
                time.advance(fold, length, "rest", event)
            else:
                time.advance(fold, length, event.how)
            left -= length
            yield left > 0


def find(book: Book, at: int | GameTime | None, as_recorded: bool) -> Moment:
    history = book.history()
    if at is None:
        return Moment(history)
    if isinstance(at, int):
        history.require(at)
        return Moment(history.as_of(at)) if as_recorded else Moment(history, entry=at)
    now = book.today().clock
    asked = clock.clock_at(at.day, clock.DAY - 1 if at.minute is None else at.minute)
    if at.minute is None and at.day == clock.day_of(now):
        asked = now
    if not 0 <= asked <= now:
        raise Refusal(
            f"the campaign runs from {clock.moment(0)} to {clock.moment(now)}",
            "Choose a time between those. `forecast` looks ahead.",
        )
    moment = Moment(history, clock=asked)
    if as_recorded:
        return Moment(history.as_of(moment.state()[0]), clock=asked)
    return moment
