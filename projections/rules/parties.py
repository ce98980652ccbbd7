"""Parties: who is with whom, followers, and leaving."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from projections.engine.clock import FIRST_MORNING, clock_at
from projections.engine.context import Fold
from projections.engine.events import Left
from projections.engine.findings import Impossible
from projections.engine.state import Creature, Party, State
from projections.engine.trace import Moved
from projections.references import first_name_of


class Meeting(NamedTuple):
    """Those who come into a party, those who are in it already, and the time that they all move to."""

    newcomers: list[Creature]
    members: list[Creature]
    clock: int

    def is_past(self, day: int) -> bool:
        """Whether they are too late to start on that day, since no clock goes back."""
        return self.clock > clock_at(day, FIRST_MORNING)


def meeting(
    state: State, party: Party | None, named: Sequence[Creature], on_day: int | None = None
) -> Meeting:
    members = state.members(party.name) if party else []
    newcomers = [each for each in with_followers(state, named) if not party or each.party != party.name]
    clocks = [each.clock for each in newcomers] + ([party.clock] if party else [])
    clocks += [clock_at(on_day, FIRST_MORNING)] if on_day else []
    return Meeting(newcomers, members, max(clocks, default=state.clock))


def leave(fold: Fold, event: Left) -> None:
    named = on_roster(fold, event.members)
    if named and not any(each.party for each in named):
        raise Impossible(
            f"{named[0].name} is alone already", "`join NAME` brings them to the party at the table."
        )
    for creature in with_followers(fold.state, named):
        if creature.party:
            creature.party = None
            fold.tell(creature, Moved(None))


def on_roster(fold: Fold, ids: Sequence[str]) -> list[Creature]:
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
