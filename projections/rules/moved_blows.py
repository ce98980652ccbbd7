"""What followed a blow, and stayed behind when an amendment moved the blow to someone else."""

from collections.abc import Callable
from typing import TypeVar

from projections.engine import events as ev
from projections.engine.clock import DAY
from projections.engine.context import Fold
from projections.engine.state import MovedBlow, State

Tending = ev.Cured | ev.Healed | ev.Salved | ev.HerbsBegun
T = TypeVar("T", bound=Tending)
# Healing is taken to be for the last blow, for this long after it.
TENDED_WITHIN = 2 * DAY


def note(fold: Fold, event: ev.BlowMoved) -> None:
    if creature := fold.state.creatures.get(event.off):
        recent = [each for each in creature.moved_blows if creature.clock < each.clock + TENDED_WITHIN]
        moved = MovedBlow(fold.scene.entry, event.onto, event.said_in, creature.clock, creature.last_blow)
        creature.moved_blows = [*recent, moved]


def followed(state: State, entry: int, event: ev.Event) -> MovedBlow | None:
    """The moved blow that an event was for. What was typed after the move is meant as it stands."""
    creature = state.creatures.get(getattr(event, "who", ""))
    if creature is None:
        return None
    for moved in reversed(creature.moved_blows):
        if isinstance(event, ev.Saved):
            is_for_it = event.blow == moved.entry
        elif isinstance(event, ev.CardReplaced):
            is_for_it = event.entry == moved.entry
        else:
            is_for_it = (
                isinstance(event, Tending | ev.Bound)
                and creature.last_blow == moved.blow_before
                and creature.clock < moved.clock + TENDED_WITHIN
            )
        if is_for_it and entry < moved.said_in and moved.onto in state.creatures:
            return moved
    return None


def doubting(tend: Callable[[Fold, T], None]) -> Callable[[Fold, T], None]:
    """A cure on the wrong one is still possible, so nothing else would bring it up."""

    def handle(fold: Fold, event: T) -> None:
        tend(fold, event)
        scene, creature = fold.scene, fold.state.creatures[event.who]
        moved = creature.moved_blows and not scene.upheld and followed(fold.state, scene.entry, event)
        if moved and all(each.who != moved.onto for each in scene.events if isinstance(each, Tending)):
            blow = f"the blow in entry {moved.entry}, which now strikes {fold.name_of(moved.onto)}"
            fold.find("doubtful", creature.id, f"it tends {creature.name} after {blow}")

    return handle
