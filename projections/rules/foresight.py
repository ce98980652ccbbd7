"""Whether time alone will kill a creature, found by running the rules forward on a copy."""

from contextlib import suppress
from typing import NamedTuple

from msgspec import msgpack
from msgspec.structs import replace

from projections.engine.clock import YEAR
from projections.engine.context import Fold
from projections.engine.dice import dice_of
from projections.engine.events import DayRested, TimePassed
from projections.engine.findings import TooManyTicks
from projections.engine.state import Creature, State
from projections.engine.timers import Tick
from projections.rules import effects, time

HORIZON = 100 * YEAR
# A slow poison on a great beast takes longer than one step of time may.
PATIENCE = 10 * effects.MOST_TICKS


class Stretch(NamedTuple):
    """Time that one creature is about to pass, of which the first days are rest."""

    creature: Creature
    rest_days: int
    rounds: int


def hurting(creature: Creature) -> list[str]:
    """The effects that are doing it harm."""
    return [name for name, held in creature.conditions.items() if held.record.hurts not in (None, "0")]


def is_dying(creature: Creature) -> bool:
    return creature.bleeding or (bool(creature.timers) and bool(creature.doom or hurting(creature)))


def rests_on_dice(creature: Creature) -> bool:
    return any(tick.hurts or tick.heals for tick in creature.running(Tick))


def worst_case(state: State, creature: Creature) -> tuple[Fold, Creature]:
    """A copy to run forward. Dice that the table has not yet seen fall as badly as they can."""
    fold = Fold(state.alone_with(creature))
    twin = fold.state.creatures[creature.id]
    for tick in twin.running(Tick):
        record = twin.conditions[tick.condition].record
        tick.hurts = [dice_of(record.hurts or "0").highest] * len(tick.hurts)
        tick.heals = [dice_of(record.heals or "0").lowest] * len(tick.heals)
    return fold, twin


def phase(creature: Creature) -> bytes:
    """The same at two times from which all goes the same way."""
    timers = [(type(each).__name__, each.due_at - creature.clock) for each in creature.timers]
    herbs = creature.herbs
    return msgpack.encode((replace(creature, clock=0, timers=[]), timers, herbs and herbs.days_left))


def _can_die(state: State, creature: Creature) -> bool:
    burning = (each.hurts and each.source and state.rules.is_burn(each.source) for each in creature.records())
    return not creature.sheet.regenerates or bool(creature.doom) or any(burning)


def dies_in(state: State, creature: Creature) -> int | None:
    """If nobody acts, and nobody rests. HP that are due back count."""
    if not (is_dying(creature) and _can_die(state, creature)):
        return None
    (fold, twin), seen = worst_case(state, creature), set[bytes]()
    fold.ticks -= PATIENCE
    with suppress(TooManyTicks):
        while is_dying(twin) and (due := time.next_due(twin)) and due - creature.clock <= HORIZON:
            if (now := phase(twin)) in seen:
                break
            seen.add(now)
            time.live_through(fold, twin, due - twin.clock, resting=False)
    return twin.death.clock - creature.clock if twin.death else None


def dies_during(state: State, creature: Creature, rest_days: int, rounds: int) -> int | None:
    """After how many of those rounds, of which the first days are rest."""
    if not is_dying(creature):
        return None
    fold, twin = worst_case(state, creature)
    with suppress(TooManyTicks):
        time.rest_then_wait(fold, twin, rest_days, rounds)
    return twin.death.clock - creature.clock if twin.death else None


def stretches(state: State, event: TimePassed | DayRested, times: int = 1) -> list[Stretch]:
    """What each of the party would pass, with that event so many times over."""
    rounds = time.duration(event, state.party) * times
    return [Stretch(each, time.days_of_rest(each, event, rounds), rounds) for each in state.members()]


def death_holds_up_time(creature: Creature) -> bool:
    """Time does not pass a character's or a follower's death unless the referee insists."""
    return creature.sheet.kind == "pc" or bool(creature.sheet.follows)


def foreseen_death(state: State, stretch: Stretch) -> int | None:
    """After how many of its rounds. Nobody minds the death of a monster that follows no one."""
    return dies_during(state, *stretch) if stretch.creature.is_minded else None
