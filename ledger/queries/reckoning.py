"""Adding up a fight, and each creature's course through it. It sees only what its reader may see."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import dropwhile
from typing import NamedTuple

from msgspec import Struct

from ledger.queries.count import HEALING, LUCK, Count, counts_of
from ledger.queries.levels import Level, after, level_of
from ledger.queries.result import Internal
from projections.engine import trace as tr
from projections.engine.trace import Step
from projections.queries.standing import Standing

HURTS = (
    tr.Struck,
    tr.Harmed,
    tr.LevelLost,
    tr.LuckSpent,
    tr.Drained,
    tr.Bled,
    tr.Died,
    tr.Collapsed,
    tr.Fell,
)


class Turn(NamedTuple):
    """The change that took from `since` to `place`, both counted in the replay's rounds from 0.

    It came in `round`, or where that is not `exact`, by then.
    """

    since: float
    place: float
    round: int
    level: Level
    exact: bool = True


def courses(
    began: int,
    opening: Sequence[Standing],
    rounds: Sequence[tuple[int, int, Sequence[Step], Sequence[Standing]]],
) -> dict[str, list[Turn]]:
    """Each round is its first and last number, its steps, and how everyone stood after it."""
    known = {each.id: each for each in opening}
    now = {who: level_of(each) for who, each in known.items()}
    found: dict[str, list[Turn]] = {who: [] for who in known}
    for index, (first, last, steps, standings) in enumerate(rounds):
        known |= {each.id: each for each in standings if each.id in known}
        for who in {each.id for each in standings} | {step.who for step in steps}:
            if who in found and not found[who]:
                found[who].append(Turn(index, index, first, now[who]))
        changes = []
        for step in steps:
            if step.who in known and (level := after(step, now[step.who], known[step.who])) != now[step.who]:
                now[step.who] = level
                changes.append((step, level))
        # What one entry does to several creatures happens at once.
        beats: list[int] = []
        entry, moved = 0, set[str]()
        for step, _ in changes:
            is_new = step.entry != entry or step.who in moved
            beats.append((beats[-1] if beats else 0) + is_new)
            entry, moved = step.entry, {step.who} | (set() if is_new else moved)
        width = 1 / (beats[-1] if beats else 1)
        for beat, (step, level) in zip(beats, changes, strict=True):
            number = min(last, max(first, step.clock - began))
            # The players' view moves what time did to hidden HP to the end of that time.
            exact = number == first or step.hp is not None
            found[step.who].append(
                Turn(index + (beat - 1) * width, index + beat * width, number, level, exact)
            )
        for each in standings:
            if each.id in found:
                now[each.id] = level_of(each)
                found[each.id].append(Turn(index + 1, index + 1, last, now[each.id], first == last))
    return found


class Tally(Struct):
    """A total is null where any part of it is hidden."""

    who: Internal[Standing]
    low: Internal[Turn | None]
    name: str
    dealt: int | None = 0
    taken: int | None = 0
    spent: int | None = 0
    healed: int | None = 0
    lowest_hp: int | None = None
    blows_dealt: int = 0
    blows_taken: int = 0
    fell: bool = False
    died: bool = False
    touched: Internal[bool] = False


def add_up(
    everyone: Iterable[Standing], steps: Sequence[Step], courses: Mapping[str, Sequence[Turn]]
) -> list[Tally]:
    """`everyone` stands as they did at the start."""
    counts, own = counts_of(steps), defaultdict(list)
    for step in steps:
        own[step.who].append(step)
    return [_tally(each, counts[each.id], own[each.id], courses[each.id]) for each in everyone]


def _tally(who: Standing, count: Count, steps: Sequence[Step], course: Sequence[Turn]) -> Tally:
    if who.hp is None:
        count.hide_hp()
    balances = [step.hp for step in steps if step.hp is not None]
    return Tally(
        who,
        _lowest(course),
        who.name,
        dealt=count.total("damage_dealt"),
        taken=count.total("damage_taken"),
        spent=count.total(*LUCK),
        healed=count.total(*HEALING),
        lowest_hp=None if who.hp is None else min([who.hp, *balances]),
        blows_dealt=count.times["blows_dealt"],
        blows_taken=count.times["blows_taken"],
        fell=count.times["falls"] > 0,
        died=count.times["deaths"] > 0,
        touched=any(isinstance(step, HURTS) for step in steps),
    )


def closest_to_death(tallies: Sequence[Tally]) -> list[Tally]:
    """Whoever sank lowest on the chart, monsters aside: several where they tie, or what is hidden could
    make any of them the one. Nobody if the party was untouched."""
    party = [each for each in tallies if each.who.kind != "monster" and each.low]
    if not any(each.touched for each in party):
        return []
    lows = [each.low for each in party if each.low]
    surely = min(low.level.most for low in lows)
    return [each for each, low in zip(party, lows, strict=True) if low.level.least <= surely]


def is_certain(closest: Sequence[Tally]) -> bool:
    """Whether each of them is known to have sunk as low as anyone."""
    return len(closest) == 1 or all(
        each.low and each.low.level.least == each.low.level.most for each in closest
    )


def _lowest(course: Sequence[Turn]) -> Turn | None:
    """The first time at the lowest. One who lay dead from the start did not sink there in this fight."""
    turns = list(dropwhile(lambda turn: turn.level.dead, course))
    if not turns:
        return None
    low = min(turns, key=lambda turn: turn.level.most)
    return low._replace(level=low.level._replace(least=min(turn.level.least for turn in turns)))
