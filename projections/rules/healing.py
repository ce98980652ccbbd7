"""Regaining HP by any means, and all that it lifts. Potions and salves are nothing more."""

from projections.engine.context import Fold
from projections.engine.events import Healed, Salved
from projections.engine.state import Creature
from projections.engine.trace import Potion, Salve, Staunched, Step
from projections.rules import bleed_out, cards, conditions


def mend(fold: Fold, creature: Creature, amount: int, step: Step) -> None:
    """Heals wounds, and never drain."""
    healed = min(amount, creature.wounds)
    cards.change_hp(fold, creature, healed, step)
    if healed:
        after_gain(fold, creature)


def stop_bleeding(fold: Fold, creature: Creature) -> None:
    bleed_out.staunch(fold, creature, Staunched(ruling="healing-binds"))


def after_gain(fold: Fold, creature: Creature) -> None:
    # Other healing mends burns last.
    creature.burns = min(creature.burns, creature.wounds)
    bleed_out.get_up_if_able(fold, creature)
    if not cards.below_half(creature):
        creature.was_below_zero = False
        cards.discard_exhaustion(fold, creature)
    if not creature.wounds:
        bleed_out.end_convalescence(creature)
        conditions.end(fold, creature, conditions.ended_by(creature, "healing"), "consequence")


def drink(fold: Fold, event: Healed) -> None:
    creature = fold.living(event.who)
    mend(fold, creature, event.amount, Potion(event.amount, event.item, event.dice))
    stop_bleeding(fold, creature)


def salve(fold: Fold, event: Salved) -> None:
    creature = fold.living(event.who)
    mend(fold, creature, event.amount, Salve(event.amount, event.dice))
    stop_bleeding(fold, creature)
