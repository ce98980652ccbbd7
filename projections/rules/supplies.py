"""Supplies: whatever the referee has chosen to count, and the healing that uses it up."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeVar

from projections.engine import events as ev
from projections.engine.clock import day_of
from projections.engine.context import Fold
from projections.engine.state import Creature, State, Supply
from projections.engine.trace import Stocked

SALVE, HERB = "salve", "herb"
T = TypeVar("T", bound=ev.Event)


class Use(NamedTuple):
    holder: str
    thing: str
    number: int


class Shortfall(NamedTuple):
    holder: Creature
    thing: str
    has: int
    needs: int


def left(creature: Creature, thing: str) -> int:
    supply = creature.stock[thing]
    is_renewed = supply.daily is not None and day_of(creature.clock) > supply.day
    return supply.daily or 0 if is_renewed else supply.left


def counts(creature: Creature) -> dict[str, int]:
    return {thing: left(creature, thing) for thing in creature.stock}


def use_in(event: ev.Event) -> Use | None:
    match event:
        case ev.Healed(uses=str(thing)):
            return Use(event.giver or event.who, thing, 1)
        case ev.Salved():
            return Use(event.giver or event.who, SALVE, 1)
        case ev.HerbsBegun():
            return Use(event.giver or event.who, HERB, event.days)
        case ev.Cured():
            return Use(event.by, event.cure, 1)
        case ev.StockChanged() if event.change < 0:
            return Use(event.who, event.thing, -event.change)
    return None


def shortfall(state: State, events: Iterable[ev.Event]) -> Shortfall | None:
    """The first thing of which these events would use more than is left. What is not counted never is."""
    needed: Counter[tuple[str, str]] = Counter()
    for use in filter(None, map(use_in, events)):
        needed[use.holder, use.thing] += use.number
    for (who, thing), needs in needed.items():
        holder = state.creatures[who]
        if thing in holder.stock and (has := left(holder, thing)) < needs:
            return Shortfall(holder, thing, has, needs)
    return None


def count(fold: Fold, event: ev.StockCounted) -> None:
    """One that renews goes on doing so."""
    creature = fold.creature(event.who)
    held = creature.stock.get(event.thing)
    daily = event.count if event.daily else held.daily if held else None
    _leave(fold, creature, event.thing, event.count, daily, None)


def change(fold: Fold, event: ev.StockChanged) -> None:
    creature = fold.creature(event.who)
    if event.change < 0 and event.thing not in creature.stock:
        _doubt(fold, creature, f"{creature.name} has no count of {event.thing} to take from")
    else:
        _add(fold, creature, event.thing, event.change)


def using(tend: Callable[[Fold, T], None]) -> Callable[[Fold, T], None]:
    def handle(fold: Fold, event: T) -> None:
        tend(fold, event)
        use = use_in(event)
        if use and (holder := fold.state.creatures.get(use.holder)) and use.thing in holder.stock:
            _add(fold, holder, use.thing, -use.number)

    return handle


def _add(fold: Fold, creature: Creature, thing: str, number: int) -> None:
    """Only a correction can leave too few. The table drank the potion, so it stands."""
    held = creature.stock.get(thing)
    has = left(creature, thing) if held else 0
    _leave(fold, creature, thing, max(0, has + number), held.daily if held else None, number)
    if has + number < 0:
        _doubt(
            fold, creature, f"it uses {-number} of {creature.name}'s {thing} supply, which stands at {has}"
        )


def _leave(
    fold: Fold, creature: Creature, thing: str, has: int, daily: int | None, added: int | None
) -> None:
    creature.stock[thing] = Supply(fold.scene.entry, has, day_of(creature.clock), daily)
    fold.tell(creature, Stocked(thing, has, added, daily, creature.sheet.kind == "pc"))


def _doubt(fold: Fold, creature: Creature, reason: str) -> None:
    is_told = any((each.entry, each.reason) == (fold.scene.entry, reason) for each in fold.findings[-1:])
    if not (fold.scene.upheld or is_told):
        fold.find("doubtful", creature.id, reason)
