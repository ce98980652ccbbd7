"""Drain: the cures, what they cost the healer, and the return of those HP."""

import re

from projections.engine.clock import day_of
from projections.engine.context import Fold
from projections.engine.events import Cured
from projections.engine.findings import Impossible
from projections.engine.state import Creature
from projections.engine.timers import Collapse, Drain
from projections.engine.trace import Collapsed, CureReceived, Drained, DrainReturned, SelfCured, Woke
from projections.rulebook import AILMENTS, CURES, WAKING_DICE
from projections.rules import bleed_out, conditions, healing

WAKING = "waking"


def cure(fold: Fold, event: Cured) -> None:
    target, healer = fold.living(event.who), fold.living(event.by)
    _check_healer(healer, event.cure)
    if event.cure == "heal":
        _cast_heal(fold, event, target, healer)
    else:
        offered = _lay_on_hands(fold, event, target, healer) if event.cure == "hands" else event.amount or 0
        _cast_cure(fold, event, target, healer, offered)


def _cast_cure(fold: Fold, event: Cured, target: Creature, healer: Creature, offered: int) -> None:
    drained = min(offered, target.wounds)
    _heal_target(fold, event, target, offered, drained)
    _drain_healer(fold, event, healer, drained)
    _await_return(fold, event, healer, drained)


def _cast_heal(fold: Fold, event: Cured, target: Creature, healer: Creature) -> None:
    left = event.amount or 0
    healed = max(0, target.wounds - left)
    drained = max(0, healer.hp + (healed if healer is target else 0) - left)
    ailments = [name for name in AILMENTS if name in target.conditions]
    _heal_target(fold, event, target, healed, drained)
    conditions.end(fold, target, [*ailments, "disembowelled"], "heal-spell")
    _drain_healer(fold, event, healer, drained)
    for name in ailments:
        conditions.suffer(fold, healer, name, CURES[event.cure].drain_rounds, "heal-spell")
    _await_return(fold, event, healer, drained)


def _lay_on_hands(fold: Fold, event: Cured, target: Creature, healer: Creature) -> int:
    """The HP offered. Only those really healed count against the day's allowance."""
    today, allowance = day_of(healer.clock), 2 * healer.sheet.level
    used = healer.hands_used if healer.hands_day == today else 0
    left = max(0, allowance - used)
    offered = left if event.amount is None else event.amount
    healed = min(offered, target.wounds)
    if healed > left or (event.amount is None and not left):
        raise Impossible(
            f"{healer.name} has {left} HP of healing hands left today, of {allowance}",
            "They renew at midnight.",
        )
    healer.hands_day, healer.hands_used = today, used + healed
    return offered


def _rule(event: Cured) -> str:
    return "heal-spell" if event.cure == "heal" else "drain"


def _heal_target(fold: Fold, event: Cured, target: Creature, offered: int, drained: int) -> None:
    rule, ruling = _rule(event), "cure-dice" if event.dice and event.cure != "heal" else ""
    if event.by == event.who:
        # One step, so that a healer does not fall between the drain and the healing.
        healed, rounds = min(offered, target.wounds), CURES[event.cure].drain_rounds
        target.drained += drained
        both = SelfCured(event.cure, healed, drained, rounds, rule=rule, ruling=ruling, by_id=event.by)
        fold.change_hp(target, healed - drained, both)
        healing.after_gain(fold, target)
    else:
        step = CureReceived(
            event.cure, offered, event.amount, event.dice, rule=rule, ruling=ruling, by_id=event.by
        )
        healing.mend(fold, target, offered, step)
    healing.stop_bleeding(fold, target)


def _drain_healer(fold: Fold, event: Cured, healer: Creature, drained: int) -> None:
    if drained and event.by != event.who:
        healer.drained += drained
        fold.change_hp(healer, -drained, Drained(CURES[event.cure].drain_rounds, rule=_rule(event)))


def _await_return(fold: Fold, event: Cured, healer: Creature, drained: int) -> None:
    if drained:
        drain = Drain(fold.scene.entry, healer.clock + CURES[event.cure].drain_rounds, drained)
        healer.start(drain)
        if healer.hp < 0:
            _collapse(fold, healer, drain, "hands" if event.cure == "hands" else "")


def _collapse(fold: Fold, healer: Creature, drain: Drain, ruling: str) -> None:
    if healer.hp < bleed_out.floor(healer, fold.state.rules):
        bleed_out.die(fold, healer, "drain", "collapse", ruling)
    elif (rounds := fold.roll(healer, WAKING, WAKING_DICE)) is not None:
        healer.start(Collapse(fold.scene.entry, healer.clock + rounds))
        drain.due_at, drain.trickles = healer.clock + rounds + 1, True
        fold.tell(healer, Collapsed(rounds, ruling=ruling))


def give_back(fold: Fold, healer: Creature, drain: Drain) -> None:
    amount = 1 if drain.trickles else drain.amount
    _lessen(healer, drain, amount)
    drain.due_at += 1
    rule = "collapse" if drain.trickles else "drain"
    fold.change_hp(healer, amount, DrainReturned(drain.entry, drain.amount, rule=rule))
    healing.after_gain(fold, healer)


def wake(fold: Fold, healer: Creature) -> None:
    healer.stop(healer.collapse)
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


def _check_healer(healer: Creature, cure: str) -> None:
    caster, name = CURES[cure].caster, healer.name
    if caster.lower() not in re.findall(r"[a-z]+", (healer.sheet.calling or "").lower()):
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
