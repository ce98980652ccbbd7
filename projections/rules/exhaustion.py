"""Dealing exhaustion cards."""

from projections.engine.context import Fold
from projections.engine.state import Creature
from projections.engine.trace import Exhausted, NoFurtherCard
from projections.rulebook.tables import FACES
from projections.rules import cards

ACE = FACES.index("A")


def deal(fold: Fold, creature: Creature, first_only: bool) -> None:
    rules = fold.state.rules
    if rules.exhaustion != "cards" or creature.exhaustion == ACE:
        return
    if first_only and creature.exhaustion:
        fold.tell(creature, NoFurtherCard(ruling="only-a-jack"))
        return
    creature.exhaustion += 1
    creature.exhausted_in = fold.scene.entry
    penalty = 0 if fold.trace is None else cards.exhaustion_penalty(creature, rules)
    fold.tell(
        creature, Exhausted(FACES[creature.exhaustion], penalty, ruling="only-a-jack" if first_only else "")
    )
