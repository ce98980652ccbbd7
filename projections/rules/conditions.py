"""Conditions: suffering them, and their ends."""

from collections.abc import Iterable

from projections.engine import trace as tr
from projections.engine.context import Fold
from projections.engine.dice import dice_of, rounds_of, span_of
from projections.engine.events import Lifted, Revealed
from projections.engine.findings import Impossible
from projections.engine.state import Condition, Creature
from projections.engine.timers import Expiry, Tick
from projections.engine.trace import NotStacked, Recovered, Suffered
from projections.rulebook.records import ConditionRecord, Remedy

MOST_ROLLED_TICKS = 1_000


def suffer(
    fold: Fold,
    creature: Creature,
    name: str,
    duration_rounds: int | None,
    rule: str,
    given: ConditionRecord | None = None,
    replacing: bool = False,
    secret: bool = False,
) -> None:
    """`given` is the record with any numbers that the referee typed. `replacing` ends the one held."""
    record, held, expiry = (
        given or fold.state.rules.condition(name),
        creature.conditions.get(name),
        creature.expiry(name),
    )
    ends_at = None if duration_rounds is None else creature.clock + duration_rounds
    if held and not replacing and _outlasts(record, expiry, ends_at):
        if not record.carries_numbers:
            fold.tell(creature, NotStacked(name, rule=rule, ruling="no-stacking", unseen=secret))
            if held.secret and not secret:
                _make_known(fold, creature, name)
            return
        ends_at = expiry.due_at if expiry else None
    keeps_numbers = held if not record.carries_numbers else None
    if keeps_numbers:
        record = record.with_numbers_of(keeps_numbers.record)
    rounds = None if ends_at is None else ends_at - creature.clock
    tick = _first_tick(fold, creature, name, record, rounds)
    temp_hp = keeps_numbers.temp_hp if keeps_numbers else _temp_hp(fold, creature, name, record)
    if temp_hp is None or (tick is None and (record.hurts or record.heals)):
        return
    if replacing:
        # It becomes the newest, and nobody comes round between the two.
        del creature.conditions[name]
        fold.tell(creature, Recovered(name, rule=rule, ruling="effect", unseen=secret))
    creature.conditions[name] = Condition(fold.scene.entry, record, temp_hp, secret)
    _set_timers(fold, creature, name, ends_at, tick)
    step = Suffered(name, record, ends_at is not None, record.helps, rounds, temp_hp or None, rule=rule)
    step.unseen = secret
    step.ruling, step.house = _ruling(name, record), fold.house(f"conditions.{name}")
    fold.tell(creature, step)


def _ruling(name: str, record: ConditionRecord) -> str:
    if record.carries_numbers:
        return "effect"
    # This ruling speaks of the two kinds by name.
    return "injuries" if record.injury and name.startswith(("injured-", "severed-")) else ""


def _set_timers(fold: Fold, creature: Creature, name: str, ends_at: int | None, tick: Tick | None) -> None:
    expiry = creature.expiry(name)
    if ends_at is None:
        creature.stop(expiry)
    elif expiry:
        expiry.entry, expiry.due_at = fold.scene.entry, ends_at
    else:
        creature.start(Expiry(fold.scene.entry, ends_at, name))
    creature.stop(next((each for each in creature.running(Tick) if each.condition == name), None))
    if tick:
        creature.start(tick)


def _temp_hp(fold: Fold, creature: Creature, name: str, record: ConditionRecord) -> int | None:
    dice = dice_of(record.temp or "0")
    rolled = fold.roll(creature, f"{name} HP", dice.short) if dice.terms else dice.bonus
    return rolled and max(0, rolled)


def _first_tick(
    fold: Fold, creature: Creature, name: str, record: ConditionRecord, rounds: int | None
) -> Tick | None:
    """None if it has no ticks, or their dice are wanting."""
    if not (record.hurts or record.heals):
        return None
    every = every_rounds(record)
    ticks = min((rounds or 0) // every, MOST_ROLLED_TICKS)
    hurts, heals = (
        fold.rolls(creature, f"{name} {what}", amount, ticks) if amount and dice_of(amount).terms else []
        for what, amount in (("hurts", record.hurts), ("heals", record.heals))
    )
    if hurts is None or heals is None:
        return None
    return Tick(fold.scene.entry, creature.clock + every, name, every, hurts, heals)


def every_rounds(record: ConditionRecord) -> int:
    return rounds_of(record.every) if record.every else 1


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
    creature.stir()


def end(fold: Fold, creature: Creature, names: Iterable[str], rule: str) -> None:
    for name in list(names):
        if name in creature.conditions:
            step = Recovered(name, rule=rule, house=fold.house(f"conditions.{name}"))
            step.unseen = creature.conditions[name].secret
            drop(creature, name)
            fold.tell(creature, step)


def lift(fold: Fold, event: Lifted) -> None:
    creature = fold.living(event.who)
    _require(creature, event.condition)
    end(fold, creature, [event.condition], "referee")


def reveal(fold: Fold, event: Revealed) -> None:
    creature = fold.creature(event.who)
    if not _require(creature, event.condition).secret:
        raise Impossible(
            f"{creature.name}'s {event.condition} is no secret", "`status` marks those that are."
        )
    _make_known(fold, creature, event.condition)


def _make_known(fold: Fold, creature: Creature, name: str) -> None:
    held, expiry = creature.conditions[name], creature.expiry(name)
    held.secret = False
    rounds = expiry.due_at - creature.clock if expiry else None
    news = Suffered(name, held.record, expiry is not None, held.record.helps, rounds, held.temp_hp or None)
    fold.tell(creature, tr.Revealed(name, news))


def _require(creature: Creature, name: str) -> Condition:
    if name not in creature.conditions:
        held = ", ".join(sorted(creature.conditions)) or "none"
        raise Impossible(f"{creature.name} does not have {name}", f"Conditions held: {held}.")
    return creature.conditions[name]
