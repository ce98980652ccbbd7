"""Regaining HP by any means, and all that it lifts. Potions and salves are nothing more."""

from typing import Any

from projections.engine.context import Fold
from projections.engine.events import Healed, Salved
from projections.engine.state import Creature
from projections.rules import bleed_out, conditions, natural_healing
from projections.rules.cards import below_half


def mend(
    fold: Fold, creature: Creature, amount: int, what: str, rule: str, ruling: str = "", /, **facts: Any
) -> int:
    """Heals wounds, never drain, and returns the HP really regained."""
    healed = min(amount, creature.wounds)
    facts["offered"] = amount
    fold.change_hp(creature, healed, what, rule, facts, ruling)
    if healed:
        after_gain(fold, creature)
    return healed


def after_gain(fold: Fold, creature: Creature) -> None:
    if creature.fell_in:
        bleed_out.get_up_if_able(fold, creature)
    if not below_half(creature):
        creature.was_below_zero = False
        if creature.exhaustion:
            creature.exhaustion = 0
            fold.tell(creature, "exhaustion", "exhaustion", card=None, penalty=0)
    if not creature.wounds:
        natural_healing.reset(creature)
        if creature.conditions:
            conditions.end(
                fold, creature, filter(conditions.heals_with_wounds, creature.conditions), "consequence"
            )


def drink(fold: Fold, event: Healed) -> None:
    creature = fold.living(event.who)
    mend(fold, creature, event.amount, "potion", "potion", item=event.item, dice=event.dice)
    bleed_out.staunch(fold, creature, "bind", "healing-binds")


def salve(fold: Fold, event: Salved) -> None:
    creature = fold.living(event.who)
    mend(fold, creature, event.amount, "salve", "salve", dice=event.dice)
    bleed_out.staunch(fold, creature, "bind", "healing-binds")
