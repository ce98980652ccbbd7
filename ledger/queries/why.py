"""The facts behind `why`: how a creature came to stand where it does, and all about one entry."""

from collections.abc import Iterator
from dataclasses import dataclass

from ledger.book import differences
from ledger.book.differences import Differences
from ledger.book.history import History
from ledger.queries import journal
from ledger.queries.as_of import Moment
from ledger.queries.chapters import added_in
from ledger.queries.journal import LogEntry
from projections.engine.context import Fold
from projections.engine.state import Creature, State
from projections.engine.timeline import Events, Scene
from projections.engine.trace import Arrived, Step
from projections.fold import play


@dataclass
class Trail:
    """`state` is the campaign at its end: for the retired, the moment that they left."""

    creature: Creature
    state: State
    steps: list[Step]
    from_start: bool
    retired: bool
    corrected: dict[int, str]

    @property
    def opening(self) -> int:
        """The HP before its first step."""
        first = next((step for step in self.steps if step.change is not None), None)
        return (first.hp or 0) - (first.change or 0) if first else self.creature.hp


def trail(moment: Moment, state: State, who: str, from_start: bool) -> Trail | None:
    """None if the creature had not been added by then."""
    history, creature = moment.history, state.creatures.get(who)
    first = creature.hurt_in if creature and not from_start else added_in(history, who)
    if first is None:
        return None
    fold, scenes = history.before(first)
    fold.trace = list[Step]()
    if creature:
        moment.play(fold, scenes)
    else:
        creature = _follow_until_retired(moment, fold, scenes, who)
        if creature is None:
            return None
    steps = [step for step in fold.trace if step.who == who]
    timeline = history.timeline
    corrected = {
        entry: "amended" if entry in timeline.amended_by else "inserted"
        for entry in {step.entry for step in steps}
        if entry in timeline.amended_by or entry in timeline.inserted_after
    }
    from_start = any(isinstance(step, Arrived) for step in steps[:1])
    return Trail(creature, fold.state, steps, from_start, who not in state.creatures, corrected)


def _follow_until_retired(moment: Moment, fold: Fold, scenes: Iterator[Scene], who: str) -> Creature | None:
    last = moment.history.timeline.place(moment.entry) if moment.entry else None
    creature = None
    for scene in scenes:
        if moment.is_past(fold.state) or (last and moment.history.timeline.place(scene.entry) > last):
            break
        play(fold, (scene,))
        if who not in fold.state.creatures:
            break
        creature = fold.state.creatures[who]
    return creature


@dataclass
class Retelling:
    """`answers` holds the entry's events with the cards and rolls that came later.

    `told_then` is what it did when it was recorded, and `changed` what it changed, if a correction.
    """

    page: LogEntry
    answers: Events
    told_then: list[Step]
    changed: Differences | None
    parts: dict[int, str]


def retelling(history: History, entry: int) -> Retelling:
    history.require(entry)
    then = history.as_of(entry)
    fold, scenes = history.before(entry)
    scene = next(scenes)
    later = [event for event in scene.answers if getattr(event, "entry", None) == entry]
    own = history.recorded(entry) if history.timeline.is_remark(entry) else history.wording(entry)
    answers = [*own, *(event for event in later if event not in own)]
    changed = (
        differences.between(history.as_of(entry - 1), then) if entry in history.timeline.corrections else None
    )
    page = journal.page(history, entry)
    # What a merged entry told when it was typed, it told in another log.
    told_then = page.steps if page.merged_from else then.steps(entry)
    return Retelling(page, answers, told_then, changed, fold.state.rules.parts())
