"""When each creature will mend, or die."""

from collections.abc import Sequence
from dataclasses import dataclass

from ledger.book import names
from projections.engine.state import Creature, State
from projections.queries.forecast import Milestone, is_mending, outlook
from projections.queries.standing import Standing, standing


@dataclass(frozen=True)
class Outlooks:
    resting: list[Milestone]
    not_resting: list[Milestone]


@dataclass(frozen=True)
class Prospect:
    who: Standing
    clock: int
    alone: Outlooks
    if_bound: Outlooks | None


@dataclass(frozen=True)
class Forecast:
    clock: int
    prospects: list[Prospect]


def forecast(state: State, named: Sequence[str]) -> Forecast:
    creatures = names.several(state, named) if named else filter(is_mending, state.members())
    return Forecast(state.clock, [_prospect(state, each) for each in creatures])


def _prospect(state: State, creature: Creature) -> Prospect:
    def outlooks(bound: bool) -> Outlooks:
        return Outlooks(outlook(state, creature, True, bound), outlook(state, creature, False, bound))

    if_bound = outlooks(True) if creature.bleeding else None
    return Prospect(standing(state, creature), creature.clock, outlooks(False), if_bound)
