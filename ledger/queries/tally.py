"""Adding up a fight. It sees only the steps that its reader may see."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from projections.engine.trace import (
    Bled,
    CardChanged,
    Collapsed,
    CureReceived,
    Died,
    Drained,
    EffectHealed,
    Fell,
    Harmed,
    LevelLost,
    LuckSpent,
    Potion,
    Regenerated,
    Salve,
    SelfCured,
    Step,
    Struck,
)
from projections.queries.standing import Standing
from projections.rulebook.tables import FACES


@dataclass
class Tally:
    """A total is None where any part of it is hidden."""

    who: Standing
    lowest_hp: int | None
    worst_card: str | None
    dealt: int | None = 0
    taken: int | None = 0
    spent: int | None = 0
    healed: int | None = 0
    blows_dealt: int = 0
    blows_taken: int = 0
    fell: bool = False
    died: bool = False
    touched: bool = False


def _plus(total: int | None, amount: int | None) -> int | None:
    return None if total is None or amount is None else total + abs(amount)


def add_up(everyone: Iterable[Standing], steps: Iterable[Step]) -> list[Tally]:
    """`everyone` stands as they did at the start."""
    tallies = {each.id: Tally(each, each.hp, each.card) for each in everyone}
    for tally in tallies.values():
        if tally.who.hp is None:
            tally.taken = tally.spent = tally.healed = None
    for step in steps:
        if isinstance(step, Struck | Harmed) and (striker := tallies.get(step.by_id or "")):
            striker.dealt = _plus(striker.dealt, step.change)
            striker.blows_dealt += isinstance(step, Struck)
        if step.who in tallies:
            _count(tallies[step.who], step)
    return list(tallies.values())


def _count(tally: Tally, step: Step) -> None:
    if step.hp is not None and tally.lowest_hp is not None:
        tally.lowest_hp = min(tally.lowest_hp, step.hp)
    if isinstance(step, Struck | CardChanged):
        tally.worst_card = max(tally.worst_card, step.card, key=FACES.index)
    match step:
        case Struck():
            tally.taken = _plus(tally.taken, step.change)
            tally.blows_taken += 1
        case Harmed():
            tally.taken = _plus(tally.taken, step.change)
        case LuckSpent():
            tally.spent = _plus(tally.spent, step.change)
        case CureReceived() | Potion() | Salve() | EffectHealed() | Regenerated():
            tally.healed = _plus(tally.healed, step.change)
        case SelfCured():
            tally.healed = _plus(tally.healed, step.healed)
    tally.fell |= isinstance(step, Fell | Collapsed)
    tally.died |= isinstance(step, Died)
    tally.touched |= isinstance(
        step, Struck | Harmed | LevelLost | LuckSpent | Drained | Bled | Died | Collapsed
    )


def closest_to_death(tallies: Sequence[Tally]) -> Tally | None:
    """Among those hurt who are no monsters: by HP above the floor, or by what showed if any is hidden."""
    hurt = [each for each in tallies if each.touched and each.who.kind != "monster"]
    if any(each.lowest_hp is None for each in hurt):
        return max(
            hurt, key=lambda each: (each.died, each.fell, FACES.index(each.worst_card), each.blows_taken)
        )
    return min(
        hurt,
        key=lambda each: (not each.died, (each.lowest_hp or 0) - (each.who.death_floor or 0)),
        default=None,
    )
