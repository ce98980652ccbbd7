"""Regeneration: wounds close by themselves, but for those of fire and acid."""

from projections.engine.context import Fold
from projections.engine.state import Creature
from projections.engine.trace import Regenerated
from projections.rules import healing


def is_at_work(creature: Creature) -> bool:
    return bool(creature.sheet.regenerates) and creature.wounds > creature.burns and not creature.death


def regenerate(fold: Fold, creature: Creature) -> None:
    amount = min(creature.sheet.regenerates or 0, creature.wounds - creature.burns)
    healing.mend(fold, creature, amount, Regenerated(ruling="regeneration", house=fold.house("burns")))
