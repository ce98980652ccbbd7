"""Where a creature's HP have gone since it was last whole."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ledger.queries.why import Trail
from ledger.views.prose import in_words
from ledger.views.prose.conditions import as_a_noun
from ledger.views.prose.wording import listing, part
from projections.engine import trace as tr
from projections.engine.timers import Drain

MOST_TOLD = 3


class _Cause(NamedTuple):
    """One that goes on from round to round has no one entry."""

    words: str
    entry: int | None


def losses(trail: Trail) -> tuple[str, list[int]]:
    """A sentence to follow another, which names the greatest, and their entries."""
    lost = _since_whole(trail)
    greatest = dict(lost.most_common(MOST_TOLD))
    told = [
        f"{amount} to {cause.words}" + (f" in entry {cause.entry}" if cause.entry else "")
        for cause, amount in lost.items()
        if cause in greatest
    ]
    if besides := lost.total() - sum(greatest.values()):
        told.append(f"{besides} more besides")
    regained = lost.total() - (trail.creature.max_hp - trail.creature.hp)
    text = f" HP lost: {listing(told)}{f'; {regained} regained since' if regained > 0 else ''}."
    return text if told else "", sorted({cause.entry for cause in greatest if cause.entry})


def _since_whole(trail: Trail) -> Counter[_Cause]:
    lost, short = Counter[_Cause](), 0
    for step, now_short in _shortfalls(trail):
        if not now_short:
            lost.clear()
        elif now_short > short and not _is_drain_come_back(trail, step):
            lost[_cause(step)] += now_short - short
        short = now_short
    return lost


def _shortfalls(trail: Trail) -> Iterator[tuple[tr.Step, int]]:
    """By these and not by each change, since a level moves the maximum too."""
    for step in trail.steps:
        if step.change is not None:
            yield step, (step.max_hp or 0) - (step.hp or 0)


def _is_drain_come_back(trail: Trail, step: tr.Step) -> bool:
    is_out = any(each.entry == step.entry for each in trail.creature.running(Drain))
    return isinstance(step, tr.Drained | tr.SelfCured) and not is_out


def _cause(step: tr.Step) -> _Cause:
    match step:
        case tr.Bled():
            return _Cause("bleeding", None)
        case tr.Harmed(condition=str(name)):
            return _Cause(in_words.noun(name), None)
        case tr.Harmed():
            words = as_a_noun(step.source or "harm")
        case tr.Struck():
            words = f"{step.by}'s blow" if step.by else "a blow"
            words += f" to the {part(step.location)}" if step.location else ""
        case tr.LuckSpent():
            words = "luck spent"
        case tr.Drained() | tr.SelfCured():
            words = "the drain of a cure"
        case tr.Arrived():
            words = "earlier wounds, noted"
        case tr.RaisedFromDeath():
            words = "death, and the raising"
        case _:
            words = "the referee's word"
    return _Cause(words, step.entry)
