"""Noting what the table may never have seen, because a later correction changed the story before it.

Only the story as it was told then can say whether it did. These notes spare a search of the whole log.
"""

from projections.engine.context import Fold
from projections.engine.events import DayRested, Downtime, Joined, PartySeated, TimePassed
from projections.engine.state import Creature, Death, Juncture

_TAKING_TIME = (TimePassed, DayRested, PartySeated, Joined, Downtime)


def death_of(fold: Fold, creature: Creature, cause: str) -> Death:
    scene = fold.scene
    in_time = bool(scene.events) and isinstance(scene.events[0], _TAKING_TIME)
    unrolled = tuple((owed.entry, owed.against) for owed in creature.owed if owed.entry != scene.entry)
    if (in_time or unrolled) and creature.is_minded and _is_overtaken(fold):
        noted = fold.state.junctures
        noted += [Juncture("save", scene.entry, creature.id, creature.name, *each) for each in unrolled]
        if in_time:
            noted.append(Juncture("death", scene.entry, creature.id, creature.name, detail=cause))
    return Death(scene.entry, creature.clock, cause, cause == "disintegrated", in_time, unrolled)


def note_set(fold: Fold, creature: Creature, hp: int) -> None:
    if _is_overtaken(fold):
        fold.state.junctures.append(
            Juncture("set", fold.scene.entry, creature.id, creature.name, hp, starting_point(creature))
        )


def starting_point(creature: Creature) -> str:
    return f"{creature.hp}{' and dead' * bool(creature.death)}"


def _is_overtaken(fold: Fold) -> bool:
    settled = fold.scene.settled
    return bool(fold.pinned) or (settled is not None and settled.is_overtaken(fold.scene.entry))
