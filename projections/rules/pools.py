"""The healing pools of the Noble Houses."""

from msgspec.structs import replace

from projections.engine.context import Fold
from projections.engine.dice import rounds_of
from projections.engine.events import Bonded, PoolEntered, PoolLeft
from projections.engine.findings import Impossible
from projections.engine.state import Creature
from projections.engine.timers import PoolStay
from projections.engine.trace import BondMade, EnteredPool, PoolFinished, PoolForfeited, Staunched
from projections.rulebook.tables import POOL_STAYS
from projections.rules import bleed_out, cards, conditions, drain, healing


def bond(fold: Fold, event: Bonded) -> None:
    creature = fold.living(event.who)
    if creature.sheet.bonded:
        raise Impossible(f"{creature.name} is already bonded to the Blossom", "`pool NAME` enters a pool.")
    creature.sheet = replace(creature.sheet, bonded=True)
    fold.tell(creature, BondMade())


def enter(fold: Fold, event: PoolEntered) -> None:
    creature = fold.creature(event.who)
    name = creature.name
    if creature.death and creature.death.disintegrated:
        raise Impossible(f"{name} was disintegrated, which no pool can mend", "Only `set NAME hp=N` can.")
    if not creature.sheet.bonded:
        way = "set NAME bonded=yes --why TEXT" if creature.death else "bond NAME"
        raise Impossible(f"{name} is not bonded to the Blossom", f"Record the ceremony with `{way}`.")
    if creature.pool:
        raise Impossible(f"{name} is already in a pool", "Let time pass, or use `pool NAME --leave`.")
    maiming = [
        condition
        for condition, held in creature.conditions.items()
        if held.record.maims and not (event.lasting_only and creature.expiry(condition))
    ]
    plight = _plight(creature, bool(maiming))
    rounds = rounds_of(POOL_STAYS[plight])
    creature.start(PoolStay(fold.scene.entry, creature.clock + rounds))
    ruling = "pool-times" if plight == "lightly hurt" or "paralysed" in maiming else ""
    fold.tell(creature, EnteredPool(rounds, ruling=ruling))
    bleed_out.staunch(fold, creature, Staunched(rule="pool"))
    hurting = [name for name, held in creature.conditions.items() if held.record.hurts]
    conditions.end(fold, creature, [*conditions.ended_by(creature, "entering-pool"), *hurting], "pool")


def _plight(creature: Creature, is_maimed: bool) -> str:
    if creature.death:
        return "dead"
    if is_maimed:
        return "maimed"
    return "below half" if cards.below_half(creature) else "lightly hurt"


def leave(fold: Fold, event: PoolLeft) -> None:
    creature = fold.creature(event.who)
    if not creature.pool:
        raise Impossible(f"{creature.name} is not in a pool", "`pool NAME` enters one.")
    forfeit(fold, creature)


def forfeit(fold: Fold, creature: Creature) -> None:
    """Leaving early or taking damage wastes the stay."""
    if stay := creature.pool:
        creature.stop(stay)
        fold.tell(creature, PoolForfeited())


def finish(fold: Fold, creature: Creature) -> None:
    raised = creature.death is not None
    creature.stop(creature.pool)
    creature.stop(creature.collapse)
    drain.forgive(creature, creature.drained)
    cards.change_hp(fold, creature, creature.max_hp - creature.hp, PoolFinished(raised))
    creature.death = None
    creature.out_all_round &= not raised
    creature.stir()
    healing.after_gain(fold, creature)
    mended = creature.conditions if raised else conditions.ended_by(creature, "pool")
    conditions.end(fold, creature, mended, "pool")
