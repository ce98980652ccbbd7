"""Changing the rules in mid-campaign."""

from projections.engine import events as ev
from projections.engine.context import Fold
from projections.engine.state import Creature
from projections.engine.trace import RulesSet, Staunched
from projections.rulebook.rulebook import Rulebook
from projections.rules import (
    bleed_out,
    cards,
)


def change_rules(fold: Fold, event: ev.RulesChanged) -> None:
    state = fold.state
    for change in (event, *fold.pinned):
        state.rules = state.rules.changed(change)
    if isinstance(event, ev.Started):
        state.seed = event.seed
    fold.tell(None, RulesSet(state.rules.spelled(), isinstance(event, ev.Started)))
    for creature in state.creatures.values():
        _bring_under(fold, creature, state.rules)


def _bring_under(fold: Fold, creature: Creature, rules: Rulebook) -> None:
    if rules.exhaustion != "cards":
        cards.discard_exhaustion(fold, creature)
    bleed_out.get_up_if_able(fold, creature)
    if creature.bleeding_out and not rules.bleed:
        creature.bleeding_out = False
        if not creature.bleeding:
            fold.tell(creature, Staunched(rule="bleed", house=fold.house("bleed")))
    if rules.convalescence <= 1:
        creature.convalescence = None
    for name, held in creature.conditions.items():
        # What a condition is follows the rulebook. Its numbers stay those that it came with.
        held.record = rules.condition(name).with_numbers_of(held.record)
    creature.stir()
