"""Raising the dead, who are no better off than the fallen."""

from msgspec.structs import replace

from projections.engine.context import Fold
from projections.engine.events import Raised
from projections.engine.findings import Impossible
from projections.engine.state import Creature
from projections.engine.trace import RaisedFromDeath
from projections.rules import bleed_out, cards, healing


def raise_dead(fold: Fold, event: Raised) -> None:
    creature = fold.creature(event.who)
    _check(creature, event)
    creature.stop(creature.pool)
    con = creature.sheet.con and creature.sheet.con - event.con_loss
    creature.sheet = replace(creature.sheet, con=con)
    creature.death, creature.was_below_zero = None, True
    creature.stir()
    cards.change_hp(
        fold, creature, event.hp - creature.hp, RaisedFromDeath(event.con_loss or None, con, ruling="raise")
    )
    healing.after_gain(fold, creature)
    if creature.wounds:
        bleed_out.begin_convalescence(fold, creature)
    cards.deal_exhaustion(fold, creature, first_only=True)


def _check(creature: Creature, event: Raised) -> None:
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
