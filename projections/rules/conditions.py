"""Conditions: suffering them, and their ends."""

from collections.abc import Iterable

from projections.engine.context import Fold
from projections.engine.events import Afflicted, Lifted
from projections.engine.findings import Impossible
from projections.engine.state import Condition, Creature
from projections.engine.timers import Expiry
from projections.engine.trace import NotStacked, Recovered, Suffered
from projections.rulebook import DISEMBOWELLED


def heals_with_wounds(name: str) -> bool:
    return name.startswith(("injured-", "weak-"))


def suffer(fold: Fold, creature: Creature, name: str, duration_rounds: int | None, rule: str) -> None:
    ends_at = None if duration_rounds is None else creature.clock + duration_rounds
    expiry = creature.expiry(name)
    if name in creature.conditions and _outlasts(name, expiry.due_at if expiry else None, ends_at):
        fold.tell(creature, NotStacked(name, rule=rule, ruling="no-stacking"))
        return
    creature.conditions[name] = Condition(fold.scene.entry)
    if ends_at is None:
        creature.stop(expiry)
    elif expiry:
        expiry.entry, expiry.due_at = fold.scene.entry, ends_at
    else:
        creature.start(Expiry(fold.scene.entry, ends_at, name))
    ruling = "injuries" if name.startswith(("injured-", "severed-")) else ""
    fold.tell(creature, Suffered(name, duration_rounds, rule=rule, ruling=ruling))


def _outlasts(name: str, held_until: int | None, new_until: int | None) -> bool:
    if held_until is None or new_until is None:
        return held_until is None
    return held_until <= new_until if name == DISEMBOWELLED.condition else held_until >= new_until


def drop(creature: Creature, name: str) -> None:
    del creature.conditions[name]
    creature.timers = [each for each in creature.timers if getattr(each, "condition", None) != name]


def end(fold: Fold, creature: Creature, names: Iterable[str], rule: str) -> None:
    for name in list(names):
        if name in creature.conditions:
            drop(creature, name)
            fold.tell(creature, Recovered(name, rule=rule))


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
