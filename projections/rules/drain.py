"""Drain: the cures, what they cost the healer, and the return of those HP."""

from msgspec import Struct

from projections.engine.clock import day_of
from projections.engine.context import Fold
from projections.engine.dice import rounds_of
from projections.engine.events import Cured
from projections.engine.findings import Impossible
from projections.engine.state import Creature
from projections.engine.timers import Collapse, Drain
from projections.engine.trace import Collapsed, CureReceived, Drained, DrainReturned, SelfCured, Woke
from projections.rulebook.records import CureRecord
from projections.rulebook.rulebook import is_of_class
from projections.rulebook.tables import WAKING_DICE
from projections.rules import bleed_out, cards, conditions, healing, parties, secrets

WAKING = "waking"


class _Casting(Struct):
    event: Cured
    record: CureRecord
    target: Creature
    healer: Creature
    rule: str
    drain_rounds: int


def cure(fold: Fold, event: Cured) -> None:
    target, healer = fold.living(event.who), fold.living(event.by)
    parties.require_together(healer, target)
    record = fold.state.rules.all_cures().get(event.cure)
    if record is None:
        raise Impossible(f"the rules have no cure named {event.cure}", "`rules --export` shows the cures.")
    _check_healer(healer, event.cure, record.by)
    cast, rule = (_cast_heal, "heal-spell") if record.all_but else (_cast_cure, "drain")
    cast(fold, _Casting(event, record, target, healer, rule, rounds_of(record.drain)))


def _check_healer(healer: Creature, cure: str, caster: str) -> None:
    name = healer.name
    if not is_of_class(healer.sheet, caster):
        raise Impossible(
            f"{name} is no {caster}, and only a {caster} can cure with `{cure}`",
            f"Name another healer, use `heal` for a potion, or `set NAME class={caster} --why TEXT`.",
        )
    if healer.state != "up":
        raise Impossible(f"{name} is unconscious and cannot cure", "Name another healer, or wait.")
    if healer.hp < 0:
        raise Impossible(f"{name} is below 0 HP and cannot cure", "Wait until the drained HP are back.")
    if healer.pool:
        raise Impossible(f"{name} cannot cure from inside a pool", "Use `pool NAME --leave` first.")


def _cast_cure(fold: Fold, cast: _Casting) -> None:
    per_level = cast.record.daily_per_level
    offered = _lay_on_hands(cast, per_level) if per_level else cast.event.amount or 0
    drained = min(offered, cast.target.wounds)
    _heal_target(fold, cast, offered, drained)
    _drain_healer(fold, cast, drained)
    _await_return(fold, cast, drained)


def _cast_heal(fold: Fold, cast: _Casting) -> None:
    target, healer, left = cast.target, cast.healer, cast.event.amount or 0
    healed = max(0, target.wounds - left)
    drained = max(0, healer.hp + (healed if healer is target else 0) - left)
    _heal_target(fold, cast, healed, drained)
    lifted = fold.state.rules.in_book_order(conditions.ended_by(target, "heal-spell"))
    taken_on = [name for name in lifted if target.conditions[name].record.passes_to_healer]
    secret = secrets.secret_conditions(target)
    conditions.end(fold, target, lifted, cast.rule)
    _drain_healer(fold, cast, drained)
    for name in taken_on:
        conditions.suffer(fold, healer, name, cast.drain_rounds, cast.rule, secret=name in secret)
    _await_return(fold, cast, drained)


def _lay_on_hands(cast: _Casting, per_level: int) -> int:
    """The HP offered. Only those really healed count against the day's allowance."""
    healer, name, typed = cast.healer, cast.event.cure, cast.event.amount
    today, allowance = day_of(healer.clock), per_level * healer.sheet.level
    used = healer.healed_today if healer.healing_day == today else {}
    left = max(0, allowance - used.get(name, 0))
    offered = left if typed is None else typed
    healed = min(offered, cast.target.wounds)
    if healed > left or (typed is None and not left):
        raise Impossible(
            f"{healer.name} has {left} HP of {cast.record.title or name} left today, of {allowance}",
            "They renew at midnight.",
        )
    healer.healing_day, healer.healed_today = today, used | {name: used.get(name, 0) + healed}
    return offered


def _heal_target(fold: Fold, cast: _Casting, offered: int, drained: int) -> None:
    event, record, target, healer = cast.event, cast.record, cast.target, cast.healer
    title, healed = record.title or f"{event.cure} cure", min(offered, target.wounds)
    step: SelfCured | CureReceived
    if healer is target:
        step = SelfCured(event.cure, title, healed, drained, cast.drain_rounds)
    else:
        step = CureReceived(event.cure, title, offered, event.amount if record.all_but else None, event.dice)
    step.by_id, step.rule = healer.id, cast.rule
    step.house = fold.house(f"cures.{event.cure}")
    step.ruling = "cure-dice" if event.dice and not (record.all_but or step.house) else ""
    if healer is target:
        # One change, so that a healer does not fall between the drain and the healing.
        target.drained += drained
        cards.change_hp(fold, target, healed - drained, step)
        healing.after_gain(fold, target)
    else:
        healing.mend(fold, target, offered, step)
    healing.stop_bleeding(fold, target)


def _drain_healer(fold: Fold, cast: _Casting, drained: int) -> None:
    if drained and cast.healer is not cast.target:
        cast.healer.drained += drained
        cards.change_hp(
            fold,
            cast.healer,
            -drained,
            Drained(cast.drain_rounds, rule=cast.rule, house=fold.house(f"cures.{cast.event.cure}")),
        )


def _await_return(fold: Fold, cast: _Casting, drained: int) -> None:
    healer = cast.healer
    if drained:
        drain = Drain(fold.scene.entry, healer.clock + cast.drain_rounds, drained)
        healer.start(drain)
        if healer.hp < 0:
            _collapse(fold, healer, drain, "hands" if cast.record.daily_per_level else "")


def _collapse(fold: Fold, healer: Creature, drain: Drain, ruling: str) -> None:
    if healer.hp < bleed_out.floor(healer, fold.state.rules):
        bleed_out.die(fold, healer, "drain", "collapse", ruling or "drain-depth")
    elif (rounds := fold.roll(healer, WAKING, WAKING_DICE)) is not None:
        healer.start(Collapse(fold.scene.entry, healer.clock + rounds))
        drain.due_at, drain.trickles = healer.clock + rounds + 1, True
        fold.tell(healer, Collapsed(rounds, ruling=ruling or "drain-depth"))


def give_back(fold: Fold, healer: Creature, drain: Drain) -> None:
    amount = 1 if drain.trickles else drain.amount
    _lessen(healer, drain, amount)
    drain.due_at += 1
    rule = "collapse" if drain.trickles else "drain"
    cards.change_hp(fold, healer, amount, DrainReturned(drain.entry, drain.amount, rule=rule))
    healing.after_gain(fold, healer)


def wake(fold: Fold, healer: Creature) -> None:
    healer.stop(healer.collapse)
    healer.stir()
    fold.tell(healer, Woke(awake=healer.state == "up"))


def forgive(healer: Creature, amount: int) -> None:
    """Cancels that much drain, newest first, when the referee sets HP above what it allows."""
    for drain in reversed(healer.running(Drain)):
        part = min(amount, drain.amount)
        _lessen(healer, drain, part)
        amount -= part


def _lessen(healer: Creature, drain: Drain, amount: int) -> None:
    drain.amount -= amount
    healer.drained -= amount
    if not drain.amount:
        healer.stop(drain)
