"""Dealing exhaustion cards."""

from projections.engine.context import Fold
from projections.engine.state import Creature
from projections.engine.trace import Exhausted, NoFurtherCard
from projections.rulebook.tables import FACES
from projections.rules import cards

ACE = FACES.index("A")


def deal(fold: Fold, creature: Creature, first_only: bool) -> None:
    """The next card, to one who is below half. With `first_only`, a Jack or nothing."""
    rules = fold.state.rules
    if rules.exhaustion != "cards" or not cards.below_half(creature) or creature.exhaustion == ACE:
        return
    if first_only and creature.exhaustion:
        fold.tell(creature, NoFurtherCard(ruling="only-a-jack"))
        return
    creature.exhaustion += 1
    creature.exhausted_in = fold.scene.entry
    penalty = cards.exhaustion_penalty(creature, rules)
    fold.tell(
        creature, Exhausted(FACES[creature.exhaustion], penalty, ruling="only-a-jack" if first_only else "")
    )


def discard(fold: Fold, creature: Creature) -> None:
    if creature.exhaustion:
        creature.exhaustion = 0
        fold.tell(creature, Exhausted(None, 0))
