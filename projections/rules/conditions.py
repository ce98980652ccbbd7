"""Conditions: suffering them, and their ends."""

from collections.abc import Iterable

from projections.engine.context import Fold
from projections.engine.dice import span_of
from projections.engine.events import Afflicted, Lifted
from projections.engine.findings import Impossible
from projections.engine.state import Condition, Creature
from projections.engine.timers import Expiry
from projections.engine.trace import NotStacked, Recovered, Suffered
from projections.rulebook.records import ConditionRecord, Remedy


def suffer(fold: Fold, creature: Creature, name: str, duration_rounds: int | None, rule: str) -> None:
    record = fold.state.rules.condition(name)
    ends_at = None if duration_rounds is None else creature.clock + duration_rounds
    expiry = creature.expiry(name)
    if name in creature.conditions and _outlasts(record, expiry, ends_at):
        fold.tell(creature, NotStacked(name, rule=rule, ruling="no-stacking"))
        return
    creature.conditions[name] = Condition(fold.scene.entry, record)
    if ends_at is None:
        creature.stop(expiry)
    elif expiry:
        expiry.entry, expiry.due_at = fold.scene.entry, ends_at
    else:
        creature.start(Expiry(fold.scene.entry, ends_at, name))
    # The ruling speaks of these two kinds by name.
    ruling = "injuries" if record.injury and name.startswith(("injured-", "severed-")) else ""
    fold.tell(
        creature,
        Suffered(
            name,
            record,
            ends_at is not None,
            duration_rounds,
            rule=rule,
            ruling=ruling,
            house=fold.house(f"conditions.{name}"),
        ),
    )


def _outlasts(record: ConditionRecord, held: Expiry | None, new_until: int | None) -> bool:
    if held is None or new_until is None:
        return held is None
    return held.due_at <= new_until if record.fatal else held.due_at >= new_until


def ended_by(creature: Creature, remedy: Remedy) -> list[str]:
    return [name for name, held in creature.conditions.items() if remedy in held.record.ended_by]


def roll_duration(fold: Fold, creature: Creature, question: str, text: str) -> int | None:
    """None while its dice are wanting."""
    span = span_of(text)
    units = fold.roll(creature, question, span.units.short) if span.units.terms else span.units.bonus
    return None if units is None else max(1, units) * span.unit_rounds


def drop(creature: Creature, name: str) -> None:
    del creature.conditions[name]
    creature.timers = [each for each in creature.timers if getattr(each, "condition", None) != name]


def end(fold: Fold, creature: Creature, names: Iterable[str], rule: str) -> None:
    for name in list(names):
        if name in creature.conditions:
            drop(creature, name)
            fold.tell(creature, Recovered(name, rule=rule, house=fold.house(f"conditions.{name}")))


def afflict(fold: Fold, event: Afflicted) -> None:
    creature, rounds = fold.living(event.who), event.duration_rounds
    if rounds is None and (usual := fold.state.rules.condition(event.condition).duration):
        rounds = roll_duration(fold, creature, event.condition, usual)
        if rounds is None:
            return
    suffer(fold, creature, event.condition, rounds, "referee")


def lift(fold: Fold, event: Lifted) -> None:
    creature = fold.living(event.who)
    if event.condition not in creature.conditions:
        held = ", ".join(sorted(creature.conditions)) or "none"
        raise Impossible(f"{creature.name} does not have {event.condition}", f"Conditions held: {held}.")
    end(fold, creature, [event.condition], "referee")
