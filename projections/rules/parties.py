"""Parties: coming to the table, joining and leaving, followers, and catching up."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from projections.engine.clock import DAY, FIRST_MORNING, clock_at
from projections.engine.context import Fold
from projections.engine.events import Joined, Left, PartySeated
from projections.engine.findings import Impossible
from projections.engine.state import Creature, Party, State, first_name_of
from projections.engine.trace import CaughtUp, Moved, Seated
from projections.rules import time


class Meeting(NamedTuple):
    """Those who come into a party, those who are in it already, and the time that they all move to."""

    newcomers: list[Creature]
    members: list[Creature]
    clock: int


def meeting(
    state: State, party: Party | None, named: Sequence[Creature], on_day: int | None = None
) -> Meeting:
    members = state.members(party.name) if party else []
    newcomers = [each for each in with_followers(state, named) if not party or each.party != party.name]
    clocks = [each.clock for each in newcomers] + ([party.clock] if party else [])
    clocks += [clock_at(on_day, FIRST_MORNING)] if on_day else []
    return Meeting(newcomers, members, max(clocks, default=state.clock))


def seat(fold: Fold, event: PartySeated) -> None:
    state, party = fold.state, fold.state.party_named(event.party)
    if not (party or event.members or event.on_day):
        raise Impossible(
            f"there is no party {event.party}", "Name its members, or give --on DATE, to start it."
        )
    met, new = meeting(state, party, _on_roster(fold, event.members), event.on_day), party is None
    party = party or Party(event.party)
    if not _is_cut_short(fold, party, met, event.travel):
        state.parties[party.name], state.at_table, party.clock = party, party.name, met.clock
        fold.tell(None, Seated(party.name, new))
        _gather(fold, party, met, event.travel)


def join(fold: Fold, event: Joined) -> None:
    party, named = fold.state.party, _on_roster(fold, event.members)
    met = meeting(fold.state, party, named)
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
            fold.tell(creature, Moved(party.name))


def _is_cut_short(fold: Fold, party: Party, met: Meeting, travel: bool) -> bool:
    """For a look at a time within the catching up, when they have not yet met."""
    if fold.stops_at is None or fold.stops_at >= met.clock:
        return False
    for creature in (*met.members, *met.newcomers):
        catch_up(fold, creature, met.clock, travel)
    party.clock = max(party.clock, fold.stops_at)
    return True


def catch_up(
    fold: Fold, creature: Creature, clock: int, travel: bool = False, rule: str = "catching-up"
) -> None:
    """It rests for the whole days of the gap, and waits for what is left."""
    rest_days = 0 if travel else (clock - creature.clock) // DAY
    rounds = (clock if fold.stops_at is None else min(clock, fold.stops_at)) - creature.clock
    if rounds > 0:
        fold.tell(creature, CaughtUp(rounds, rest_days, travel, rule=rule, ruling=rule))
        creature.waited_rounds += rounds
        time.rest_then_wait(fold, creature, rest_days, rounds)


def leave(fold: Fold, event: Left) -> None:
    named = _on_roster(fold, event.members)
    if named and not any(each.party for each in named):
        raise Impossible(
            f"{named[0].name} is alone already", "`join NAME` brings them to the party at the table."
        )
    for creature in with_followers(fold.state, named):
        if creature.party:
            creature.party = None
            fold.tell(creature, Moved(None))


def _on_roster(fold: Fold, ids: Sequence[str]) -> list[Creature]:
    """One whom a correction has removed does not keep the others from moving."""
    for who in ids:
        if who not in fold.state.creatures:
            fold.find("stranded", who, f"{first_name_of(who)} is not on the roster")
    return [fold.state.creatures[who] for who in ids if who in fold.state.creatures]


def with_followers(state: State, leaders: Iterable[Creature]) -> list[Creature]:
    """And those who follow them, however many times removed, if they are together."""
    found = list(leaders)
    seen = {each.id for each in found}
    followers = [each for each in state.creatures.values() if each.sheet.follows]
    for leader in found:
        for each in followers:
            together = (each.party, each.clock) == (leader.party, leader.clock)
            if each.sheet.follows == leader.id and together and each.id not in seen:
                found.append(each)
                seen.add(each.id)
    return found


def require_together(one: Creature, other: Creature) -> None:
    if one is not other and (one.party is None or one.party != other.party):
        raise Impossible(
            f"{one.name} is {whereabouts(one)}, and {other.name} is {whereabouts(other)}",
            "They must be in one party: bring them together with `join`.",
        )


def whereabouts(creature: Creature) -> str:
    return f"with {creature.party}" if creature.party else "alone"


def check_leader(state: State, who: str, name: str, leader: str | None) -> None:
    chain = [name]
    while leader and leader != who and leader in state.creatures:
        chain.append(state.creatures[leader].name)
        leader = state.creatures[leader].sheet.follows
    if leader == who:
        raise Impossible(
            f"{' follows '.join([*chain, name])}: that is a circle",
            "One of them must lead: `set NAME follows=none --why TEXT`.",
        )
