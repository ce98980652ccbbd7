"""Downtime: everyone who is behind rests, but for those left on a cliffhanger."""

from collections.abc import Iterator
from typing import NamedTuple

from projections.engine.clock import DAY, day_of
from projections.engine.context import Fold
from projections.engine.events import Downtime
from projections.engine.state import Creature, Party, State
from projections.engine.trace import DowntimeTaken, PassedOver
from projections.rules import foresight, parties

IN_A_FIGHT = "it is in a fight"


class Group(NamedTuple):
    """A party, or one who waits alone with any followers."""

    name: str
    clock: int
    members: list[Creature]
    party: Party | None = None


def groups(state: State) -> Iterator[Group]:
    for party in state.parties.values():
        if members := state.members(party.name):
            yield Group(party.name, party.clock, members, party)
    alone = [each for each in state.creatures.values() if each.party is None]
    bands = [parties.with_followers(state, [each]) for each in alone]
    led = {each.id for _, *followers in bands for each in followers}
    yield from (Group(band[0].name, band[0].clock, band) for band in bands if band[0].id not in led)


def earliest_clock(state: State) -> int:
    """Of the living, so that a date with no year is not sought from an old grave."""
    return min((each.clock for each in state.creatures.values() if not each.death), default=state.clock)


def latest_day(state: State) -> int:
    return day_of(max((each.clock for each in state.creatures.values()), default=state.clock))


def take(fold: Fold, event: Downtime) -> None:
    state = fold.state
    day = event.until_day or latest_day(state)
    behind = [each for each in groups(state) if day_of(each.clock) < day]
    fold.tell(None, DowntimeTaken(day, bool(behind)))
    for group in behind:
        days = day - day_of(group.clock)
        if because := held_up(state, group, days):
            fold.tell(None, PassedOver(group.name, because, ruling="downtime"))
            continue
        for creature in group.members:
            parties.catch_up(fold, creature, group.clock + days * DAY, rule="downtime")
        if group.party:
            group.party.clock = group.members[0].clock


def held_up(state: State, group: Group, days: int) -> str | None:
    if group.party and group.party.round:
        return IN_A_FIGHT
    for creature in group.members:
        if creature.owed:
            return f"{creature.name} owes a save"
        if foresight.dies_during(state, creature, days, days * DAY) is not None:
            return f"{creature.name} {'could' if foresight.rests_on_dice(creature) else 'would'} die"
    return None
