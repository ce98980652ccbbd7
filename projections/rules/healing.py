"""Regaining HP by any means, and all that it lifts: potions, salves, and raising the dead."""

from msgspec.structs import replace

from projections.engine.context import Fold
from projections.engine.events import Healed, Raised, Salved
from projections.engine.findings import Impossible
from projections.engine.state import Creature
from projections.engine.trace import Potion, RaisedFromDeath, Salve, Staunched, Step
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
    mend(fold, creature, event.amount, Potion(event.amount, event.item, event.dice, by_id=event.giver))
    stop_bleeding(fold, creature)


def salve(fold: Fold, event: Salved) -> None:
    creature = fold.living(event.who)
    mend(fold, creature, event.amount, Salve(event.amount, event.dice, by_id=event.giver))
    stop_bleeding(fold, creature)


def raise_dead(fold: Fold, event: Raised) -> None:
    """They are no better off than the fallen."""
    creature = fold.creature(event.who)
    _check_raising(creature, event)
    creature.stop(creature.pool)
    con = creature.sheet.con and creature.sheet.con - event.con_loss
    creature.sheet = replace(creature.sheet, con=con)
    creature.death, creature.was_below_zero = None, True
    creature.stir()
    cards.change_hp(
        fold, creature, event.hp - creature.hp, RaisedFromDeath(event.con_loss or None, con, ruling="raise")
    )
    after_gain(fold, creature)
    if creature.wounds:
        bleed_out.begin_convalescence(fold, creature)
    cards.deal_exhaustion(fold, creature, first_only=True)


def _check_raising(creature: Creature, event: Raised) -> None:
    name, con = creature.name, creature.sheet.con
    if not creature.death:
        raise Impossible(f"{name} is not dead", "Use `heal`, `cure` or `bind` for the living.")
    if creature.death.disintegrated:
        raise Impossible(
            f"{name} was disintegrated, and there is nothing to raise", "Only `set NAME hp=N --why TEXT` can."
        )
    if event.hp > creature.max_hp:
        raise Impossible(
            f"{name} cannot have {event.hp} HP with a maximum of {creature.max_hp}", "Give a lower --hp."
        )
    if event.con_loss and event.con_loss >= (con or 0):
        raise Impossible(
            f"{name} has {con or 'no'} CON, and cannot lose {event.con_loss}",
            "Give a smaller --con-loss, or none.",
        )
