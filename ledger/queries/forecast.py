"""When each creature will mend, or die."""

from collections.abc import Sequence

from msgspec import Struct

from ledger.book import names
from ledger.queries.result import Inline, Internal, Time
from projections.engine.state import Creature, State
from projections.queries.forecast import is_mending, outlook
from projections.queries.standing import Standing, standing


class DatedMilestone(Struct):
    what: str
    which: str | None
    rounds: int
    clock: Time
    hp: int


class Outlooks(Struct):
    resting: list[DatedMilestone]
    not_resting: list[DatedMilestone]


class Prospect(Struct):
    name: str
    hp: int | None
    max_hp: int | None
    alone: Inline[Outlooks]
    if_bound: Outlooks | None
    worst_case: bool
    who: Internal[Standing]


class Forecast(Struct):
    clock: Time
    creatures: list[Prospect]


def forecast(state: State, named: Sequence[str]) -> Forecast:
    creatures = names.several(state, named) if named else filter(is_mending, state.members())
    return Forecast(state.clock, [_prospect(state, each) for each in creatures])


def _prospect(state: State, creature: Creature) -> Prospect:
    def milestones(resting: bool, bound: bool) -> list[DatedMilestone]:
        return [
            DatedMilestone(each.what, each.which, each.rounds, creature.clock + each.rounds, each.hp)
            for each in outlook(state, creature, resting, bound)
        ]

    def outlooks(bound: bool) -> Outlooks:
        return Outlooks(milestones(True, bound), milestones(False, bound))

    who, if_bound = standing(state, creature), outlooks(True) if creature.bleeding else None
    return Prospect(who.name, who.hp, who.max_hp, outlooks(False), if_bound, who.worst_case, who)
