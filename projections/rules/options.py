"""Changing the rules in mid-campaign."""

from projections.engine import events as ev
from projections.engine.context import Fold
from projections.engine.trace import Exhausted, RulesSet
from projections.rules import (
    bleed_out,
)


def change_rules(fold: Fold, event: ev.Started | ev.RulesChanged) -> None:
    state = fold.state
    state.rules = state.rules.changed({**event.options, **fold.pinned})
    if isinstance(event, ev.Started):
        state.seed = event.seed
    if fold.trace is not None:
        fold.tell(None, RulesSet(state.rules.spelled(), isinstance(event, ev.Started)))
    for creature in state.creatures.values():
        if creature.exhaustion and state.rules.exhaustion != "cards":
            creature.exhaustion = 0
            fold.tell(creature, Exhausted(None, 0))
        bleed_out.get_up_if_able(fold, creature)
