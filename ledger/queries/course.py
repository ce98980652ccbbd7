"""Each creature's course through a fight, blow by blow, from only what the reader may see."""

from collections.abc import Sequence
from typing import NamedTuple

from ledger.queries.levels import Level, after, level_of
from projections.engine.trace import Step
from projections.queries.standing import Standing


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
