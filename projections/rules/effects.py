"""Effects: conditions that hurt, heal, hinder or shield."""

from functools import lru_cache

from msgspec import convert, to_builtins

from projections.engine.context import Fold
from projections.engine.dice import dice_of, span_of
from projections.engine.events import Afflicted
from projections.engine.findings import Impossible, TooManyTicks
from projections.engine.state import Creature, State
from projections.engine.timers import Tick
from projections.engine.trace import EffectHealed, Harmed
from projections.rulebook.records import ConditionRecord
from projections.rules import conditions, harm, healing
from projections.rules.conditions import MOST_ROLLED_TICKS, every_rounds

MOST_TICKS = 50_000


def afflict(fold: Fold, event: Afflicted) -> None:
    creature, name = fold.living(event.who), event.condition
    record, replacing = _record_of(fold.state, event), replaces_a_dose(fold.state, event)
    _check(creature, name, record, event.duration_rounds or record.duration, replacing)
    held = creature.conditions.get(name)
    if held and event.secret and not held.secret and fold.typing:
        raise Impossible(
            f"the players know of {creature.name}'s {name} already",
            "Give the secret one another name, or `amend` the first to say --secret.",
        )
    rounds = event.duration_rounds
    if rounds is None and record.duration:
        rounds = conditions.roll_duration(fold, creature, name, record.duration)
        if rounds is None:
            return
    rule = "effect" if record.carries_numbers else "referee"
    conditions.suffer(
        fold, creature, name, rounds, rule, record, replacing, held.secret if held else event.secret
    )


def replaces_a_dose(state: State, event: Afflicted) -> bool:
    """One with other numbers and a length of its own does. A fatal condition's end is never put off."""
    held = state.creatures[event.who].conditions.get(event.condition)
    if not (event.replaces and held):
        return False
    record = _record_of(state, event)
    is_whole_dose = record.carries_numbers and bool(event.duration_rounds or record.duration)
    return is_whole_dose and not record.fatal and _numbers(record) != _numbers(held.record)


def _numbers(record: ConditionRecord) -> tuple[object, ...]:
    """However they were spelled."""
    amounts = (dice_of(each or "0") for each in (record.hurts, record.heals, record.temp))
    return (*amounts, every_rounds(record), record.source, record.penalty, record.bonus)


def _record_of(state: State, event: Afflicted) -> ConditionRecord:
    record = state.rules.condition(event.condition)
    return _with_effect(record, tuple(event.effect.items())) if event.effect else record


@lru_cache(maxsize=1024)
def _with_effect(record: ConditionRecord, effect: tuple[tuple[str, int | str], ...]) -> ConditionRecord:
    return convert(to_builtins(record) | dict(effect), ConditionRecord)


def _check(
    creature: Creature, name: str, record: ConditionRecord, lasts: str | int | None, replacing: bool
) -> None:
    held, expiry = None if replacing else creature.conditions.get(name), creature.expiry(name)
    if record.source and not record.hurts:
        raise Impossible(f"{name} would do no harm with {record.source}", "Give --hurts with --with.")
    if held and not (record.carries_numbers or record.every):
        record = held.record
    if fault := fault_in(record, lasts):
        raise Impossible(f"{name}: {fault.reason}", fault.hint)
    # It will keep the later end, which dice must be able to reach.
    if held and (fault := _too_long_for_dice(record, expiry.due_at - creature.clock if expiry else None)):
        raise Impossible(
            f"{creature.name} has {name} for longer already, and {fault.reason}", "`lift` it first."
        )


def is_idle(creature: Creature, tick: Tick) -> bool:
    """One that can change nothing costs no time."""
    record = creature.conditions[tick.condition].record
    return record.hurts in (None, "0") and not (record.heals and (creature.wounds or creature.bleeding))


def tick(fold: Fold, creature: Creature, timer: Tick) -> None:
    # Ticks that were idle were jumped over.
    late, between = divmod(creature.clock - timer.due_at, timer.every_rounds)
    number = timer.done + late
    timer.done, timer.due_at = number + 1, timer.due_at + (late + 1) * timer.every_rounds
    if between or is_idle(creature, timer):
        return
    name = timer.condition
    fold.ticks += 1
    if fold.ticks > MOST_TICKS:
        raise TooManyTicks(creature.name, name)
    record, house = creature.conditions[name].record, fold.house(f"conditions.{name}")
    secret = creature.conditions[name].secret
    if record.hurts:
        amount, dice = _amount(record.hurts, timer.hurts, number)
        harm.do_harm(
            fold, creature, amount, Harmed(name, record.source, dice, house=house, cause_unseen=secret)
        )
    if record.heals and not creature.death and (creature.wounds or creature.bleeding):
        amount, dice = _amount(record.heals, timer.heals, number)
        step = EffectHealed(name, dice, ruling="effect", house=house, cause_unseen=secret)
        healing.mend(fold, creature, amount, step)
        healing.stop_bleeding(fold, creature)


def _amount(text: str, rolled: list[int], number: int) -> tuple[int, str | None]:
    dice = dice_of(text)
    if not dice.terms:
        return dice.bonus, None
    # Only a later change to the rulebook can make one outlast its rolls.
    return max(0, rolled[number] if number < len(rolled) else dice.average), text


def fault_in(record: ConditionRecord, lasts: str | int | None) -> Impossible | None:
    """What is wrong with those numbers for that long, given as rounds or as the rulebook has it."""
    ticks = record.hurts or record.heals
    if record.every and not ticks:
        return Impossible(
            "it would tick every so often and do nothing", "Give --hurts or --heals with --every."
        )
    if isinstance(lasts, str):
        lasts = span_of(lasts).units.highest * span_of(lasts).unit_rounds
    if ticks and lasts and lasts < every_rounds(record):
        return Impossible("it would end before its first tick", "Give a longer --for, or a shorter --every.")
    return _too_long_for_dice(record, lasts)


def _too_long_for_dice(record: ConditionRecord, lasts: int | None) -> Impossible | None:
    amounts = [dice_of(each) for each in (record.hurts, record.heals) if each]
    if any(each.terms for each in amounts) and (
        not lasts or lasts // every_rounds(record) > MOST_ROLLED_TICKS
    ):
        return Impossible(
            f"dice are rolled afresh for each tick, so they need an end within {MOST_ROLLED_TICKS:,} ticks",
            "Give a --for as short as that, or a plain number in place of the dice.",
        )
    return None
