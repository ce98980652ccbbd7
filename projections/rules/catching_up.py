"""Bringing clocks level: parties that meet, and downtime, in which everyone who is behind rests."""

from collections.abc import Iterator
from typing import NamedTuple

from projections.engine.clock import DAY, day_of
from projections.engine.context import Fold
from projections.engine.events import Downtime, Joined, PartySeated
from projections.engine.findings import Impossible
from projections.engine.state import Creature, Party, State
from projections.engine.trace import CaughtUp, DowntimeTaken, Moved, PassedOver, Seated
from projections.rules import foresight, parties, secrets, time
from projections.rules.foresight import Stretch
from projections.rules.parties import Meeting

IN_A_FIGHT = "it is in a fight"


def seat(fold: Fold, event: PartySeated) -> None:
    state, party = fold.state, fold.state.party_named(event.party)
    if not (party or event.members or event.on_day):
        raise Impossible(
            f"there is no party {event.party}", "Name its members, or give --on DATE, to start it."
        )
    met = parties.meeting(state, party, parties.on_roster(fold, event.members), event.on_day)
    new = party is None
    party = party or Party(event.party)
    if not _is_cut_short(fold, party, met, event.travel):
        is_back = state.hides(state.party) and state.known_at_table == party.name and party.clock == met.clock
        state.last_known_at_table = state.known_at_table
        state.parties[party.name], state.at_table, party.clock = party, party.name, met.clock
        unseen = (is_back or state.hides(party)) and all(each.is_hidden for each in met.newcomers)
        fold.tell(None, Seated(party.name, new, unseen=unseen))
        _gather(fold, party, met, event.travel)


def join(fold: Fold, event: Joined) -> None:
    party, named = fold.state.party, parties.on_roster(fold, event.members)
    met = parties.meeting(fold.state, party, named)
    if named and not met.newcomers:
        raise Impossible(
            f"{named[0].name} is with {party.name} already", "`party NAME` brings another party to the table."
        )
    if not _is_cut_short(fold, party, met, event.travel):
        party.clock = met.clock
        _gather(fold, party, met, event.travel)


def _gather(fold: Fold, party: Party, met: Meeting, travel: bool) -> None:
    for creature in (*met.members, *met.newcomers):
        catch_up(fold, creature, met.clock, travel)
        if creature.party != party.name:
            creature.party = party.name
            secrets.enter(fold.state, creature)
            fold.tell(creature, Moved(party.name))


def _is_cut_short(fold: Fold, party: Party, met: Meeting, travel: bool) -> bool:
    """For a look at a time within the catching up, when they have not yet met."""
    if fold.stops_at is None or fold.stops_at >= met.clock:
        return False
    for creature in (*met.members, *met.newcomers):
        catch_up(fold, creature, met.clock, travel)
    party.clock = max(party.clock, fold.stops_at)
    return True


def _gap(creature: Creature, clock: int, travel: bool) -> Stretch:
    """It rests for the whole days of the gap unless it travelled, and waits for what is left."""
    rounds = clock - creature.clock
    return Stretch(creature, 0 if travel else rounds // DAY, rounds)


def gaps(met: Meeting, travel: bool) -> list[Stretch]:
    """What each of those who are behind would pass."""
    return [
        _gap(each, met.clock, travel) for each in (*met.members, *met.newcomers) if each.clock < met.clock
    ]


def awaited(party: Party, met: Meeting) -> Creature | None:
    """The newcomer for whom its members would wait a day or more, which the referee must mean."""
    is_long = met.members and met.clock - party.clock >= DAY
    return max(met.newcomers, key=lambda each: each.clock) if is_long else None


def catch_up(
    fold: Fold, creature: Creature, clock: int, travel: bool = False, rule: str = "catching-up"
) -> None:
    rest_days = _gap(creature, clock, travel).rest_days
    rounds = (clock if fold.stops_at is None else min(clock, fold.stops_at)) - creature.clock
    if rounds > 0:
        fold.tell(creature, CaughtUp(rounds, rest_days, travel, rule=rule, ruling=rule))
        creature.waited_rounds += rounds
        time.rest_then_wait(fold, creature, rest_days, rounds)


class Group(NamedTuple):
    """A party, or one who waits alone with any followers."""

    name: str
    clock: int
    members: list[Creature]
    party: Party | None = None

    @property
    def is_hidden(self) -> bool:
        return all(each.is_hidden for each in (self.members if self.party else self.members[:1]))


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


def take_downtime(fold: Fold, event: Downtime) -> None:
    state = fold.state
    day = event.until_day or latest_day(state)
    behind = [each for each in groups(state) if day_of(each.clock) < day]
    fold.tell(None, DowntimeTaken(day, bool(behind), any(not each.is_hidden for each in behind)))
    for group in behind:
        days = day - day_of(group.clock)
        if because := held_up(state, group, days):
            leader = None if group.party else group.members[0].id
            fold.tell(
                None, PassedOver(group.name, because, leader, ruling="downtime", unseen=group.is_hidden)
            )
            continue
        for creature in group.members:
            catch_up(fold, creature, group.clock + days * DAY, rule="downtime")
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
