"""Conditions: suffering them, and their ends."""

from collections.abc import Iterable

from projections.engine.context import Fold
from projections.engine.events import Afflicted, Lifted
from projections.engine.findings import Impossible
from projections.engine.state import Condition, Creature
from projections.engine.trace import NotStacked, Recovered, Suffered
from projections.rulebook import DISEMBOWELLED


def heals_with_wounds(name: str) -> bool:
    return name.startswith(("injured-", "weak-"))


def suffer(fold: Fold, creature: Creature, name: str, duration_rounds: int | None, rule: str) -> None:
    ends_at = None if duration_rounds is None else creature.clock + duration_rounds
    held = creature.conditions.get(name)
    if held and _outlasts(name, held.ends_at, ends_at):
        fold.tell(creature, NotStacked(name, rule=rule, ruling="no-stacking"))
        return
    creature.conditions[name] = Condition(fold.scene.entry, ends_at)
    ruling = "injuries" if name.startswith(("injured-", "severed-")) else ""
    fold.tell(creature, Suffered(name, duration_rounds, rule=rule, ruling=ruling))


def _outlasts(name: str, held_until: int | None, new_until: int | None) -> bool:
    if held_until is None or new_until is None:
        return held_until is None
    return held_until <= new_until if name == DISEMBOWELLED.condition else held_until >= new_until


def end(fold: Fold, creature: Creature, names: Iterable[str], rule: str) -> None:
    for name in list(names):
        if creature.conditions.pop(name, None):
            fold.tell(creature, Recovered(name, rule=rule))


def expired(creature: Creature, clock: int) -> list[str]:
    return [
        name
        for name, held in creature.conditions.items()
        if held.ends_at is not None and held.ends_at <= clock
    ]


def afflict(fold: Fold, event: Afflicted) -> None:
    creature = fold.living(event.who)
    duration_rounds = event.duration_rounds
    if event.condition == DISEMBOWELLED.condition and duration_rounds is None:
        duration_rounds = fold.roll(creature, event.condition, f"d{DISEMBOWELLED.die}")
        if duration_rounds is None:
            return
    suffer(fold, creature, event.condition, duration_rounds, "referee")


def lift(fold: Fold, event: Lifted) -> None:
    creature = fold.living(event.who)
    if event.condition not in creature.conditions:
        held = ", ".join(sorted(creature.conditions)) or "none"
        raise Impossible(f"{creature.name} does not have {event.condition}", f"Conditions held: {held}.")
    end(fold, creature, [event.condition], "referee")
