"""Drain: the cures, what they cost the healer, and the return of those HP."""

import re

from projections.engine.clock import day_of
from projections.engine.context import Fold
from projections.engine.events import Cured
from projections.engine.state import Creature, Drain, Timer
from projections.engine.trace import Impossible
from projections.rulebook import AILMENTS, CURES, WAKING_DICE
from projections.rules import bleed_out, conditions, healing

WAKING = "waking"


def cure(fold: Fold, event: Cured) -> None:
    target, healer = fold.living(event.who), fold.living(event.by)
    _check_healer(healer, event.cure)
    offered = _offered(fold, event, target, healer)
    healed = min(offered, target.wounds)
    drained = healed
    if event.cure == "heal":
        drained = max(0, healer.hp + (healed if healer is target else 0) - (event.amount or 0))
    if event.cure == "hands":
        _count_hands(fold, healer, healed)

    rule = "heal-spell" if event.cure == "heal" else "drain"
    ruling = "cure-dice" if event.dice and event.cure != "heal" else ""
    due_in = CURES[event.cure].drain_rounds
    facts = {
        "cure": event.cure,
        "by": healer.name,
        "by_id": healer.id,
        "dice": event.dice,
        "roll": event.amount,
    }
    healer.drained += drained
    if healer is target:
        facts |= {"healed": healed, "drained": drained, "rounds": due_in}
        fold.change_hp(target, healed - drained, "self-cured", rule, facts, ruling)
        healing.after_gain(fold, target)
    else:
        healing.mend(fold, target, offered, "cured", rule, ruling, **facts)
    bleed_out.staunch(fold, target, "bind", "healing-binds")
    taken_on = [name for name in AILMENTS if name in target.conditions] if event.cure == "heal" else []
    if event.cure == "heal":
        conditions.end(fold, target, [*taken_on, "disembowelled"], rule)

    if drained and healer is not target:
        fold.change_hp(healer, -drained, "drained", rule, {"rounds": due_in, "target": target.name})
    for name in taken_on:
        conditions.suffer(fold, healer, name, due_in, rule)
    if drained:
        healer.drains.append(Drain(fold.scene.entry, drained, fold.state.clock + due_in))
        if healer.hp < 0:
            _collapse(fold, healer, "hands" if event.cure == "hands" else "")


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


def hands_left(healer: Creature, clock: int) -> int:
    used = healer.hands_used if healer.hands_day == day_of(clock) else 0
    return max(0, 2 * healer.sheet.level - used)


def _offered(fold: Fold, event: Cured, target: Creature, healer: Creature) -> int:
    if event.cure == "heal":
        return max(0, target.wounds - (event.amount or 0))
    if event.cure != "hands":
        return event.amount or 0
    left = hands_left(healer, fold.state.clock)
    offered = left if event.amount is None else event.amount
    if min(offered, target.wounds) > left or (event.amount is None and not left):
        raise Impossible(
            f"{healer.name} has {left} HP of healing hands left today, of {2 * healer.sheet.level}",
            "They renew at midnight.",
        )
    return offered


def _count_hands(fold: Fold, healer: Creature, healed: int) -> None:
    today = day_of(fold.state.clock)
    healer.hands_used = healed + (healer.hands_used if healer.hands_day == today else 0)
    healer.hands_day = today


def _collapse(fold: Fold, healer: Creature, ruling: str) -> None:
    if healer.hp < bleed_out.floor(healer, fold.state.rules):
        bleed_out.die(fold, healer, "drain", "collapse", ruling)
    elif (rounds := fold.roll(healer, WAKING, WAKING_DICE)) is not None:
        healer.collapse = Timer(fold.scene.entry, fold.state.clock + rounds)
        drain = healer.drains[-1]
        drain.due_at, drain.trickles = healer.collapse.ends_at + 1, True
        fold.tell(healer, "collapsed", "collapse", ruling, rounds=rounds)


def return_due(fold: Fold, healer: Creature) -> None:
    for drain in healer.drains:
        if drain.due_at <= fold.state.clock:
            amount = 1 if drain.trickles else drain.amount
            drain.amount -= amount
            drain.due_at += 1
            healer.drained -= amount
            facts = {"from_entry": drain.entry, "left": drain.amount}
            fold.change_hp(healer, amount, "returned", "collapse" if drain.trickles else "drain", facts)
            healing.after_gain(fold, healer)
    healer.drains = [drain for drain in healer.drains if drain.amount]


def wake_if_due(fold: Fold, healer: Creature) -> None:
    if healer.collapse and healer.collapse.ends_at <= fold.state.clock:
        healer.collapse = None
        fold.tell(healer, "woke", "collapse", awake=healer.state == "up")


def forgive(healer: Creature, amount: int) -> None:
    """Cancels that much drain, newest first, when the referee sets HP above what it allows."""
    for drain in reversed(healer.drains):
        part = min(amount, drain.amount)
        drain.amount -= part
        healer.drained -= part
        amount -= part
    healer.drains = [drain for drain in healer.drains if drain.amount]
