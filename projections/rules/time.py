"""Time passing. Creatures do not touch each other meanwhile, so each jumps from timer to timer alone."""

from operator import attrgetter
from typing import assert_never

from projections.engine.clock import DAY, rounds_until
from projections.engine.context import Fold
from projections.engine.events import DayRested, TimePassed
from projections.engine.state import Creature
from projections.engine.timers import Collapse, Drain, Expiry, Herbs, PoolStay, Tick, Timer
from projections.engine.trace import Mended, NoHealing, TimeWentBy
from projections.rules import bleed_out, drain, effects, healing, natural_healing, pools, regeneration


def duration(event: TimePassed | DayRested, clock: int) -> int:
    if type(event) is TimePassed:
        return event.rounds if event.until_minute is None else rounds_until(clock, event.until_minute)
    return DAY


def pass_time(fold: Fold, event: TimePassed | DayRested, part: int | None = None) -> None:
    """For the party at the table alone. `part` of a day of rest is its start, and heals nothing yet."""
    state, trace, excepted = fold.state, fold.trace, event.excepted
    party, rest = state.parties[state.at_table], event if type(event) is DayRested else None
    rounds = duration(event, party.clock) if part is None else part
    if trace is not None:
        fold.tell(None, _went_by(fold, event, rounds))
        told = len(trace)
    name, resting = party.name, rest is not None
    all_alike = not excepted and (rest is None or rest.only is None)
    end = party.clock = party.clock + rounds
    for creature in state.creatures.values():
        if creature.party != name:
            continue
        if creature.hp == creature.max_hp and not (
            creature.timers or creature.conditions or creature.saves or creature.death
        ):
            # Most creatures most of the time, and a replay's hottest path.
            creature.clock = end
        elif all_alike:
            live_through(fold, creature, rounds, resting)
        elif rest:
            live_through(fold, creature, rounds, is_among(creature, rest))
        else:
            rest_then_wait(fold, creature, rounds // DAY if creature.id in excepted else 0, rounds)
    if trace is not None:
        trace[told:] = sorted(trace[told:], key=attrgetter("clock"))


def _went_by(fold: Fold, event: TimePassed | DayRested, rounds: int) -> TimeWentBy:
    how, only = ("rest", event.only or ()) if isinstance(event, DayRested) else (event.how, ())
    return TimeWentBy(how, rounds, list(map(fold.name_of, only)), list(map(fold.name_of, event.excepted)))


def rest_then_wait(fold: Fold, creature: Creature, rest_days: int, rounds: int) -> None:
    """Passes `rounds`, of which the first days are rest."""
    end = creature.clock + rounds
    for _ in range(rest_days):
        if is_at_ease(creature) or creature.clock == end:
            break
        live_through(fold, creature, min(DAY, end - creature.clock), resting=True)
    if creature.clock < end:
        live_through(fold, creature, end - creature.clock, resting=False)


def is_among(creature: Creature, rest: DayRested) -> bool:
    return creature.id not in rest.excepted and (rest.only is None or creature.id in rest.only)


def live_through(fold: Fold, creature: Creature, rounds: int, resting: bool) -> None:
    """A rest is at most a day."""
    end = creature.clock + rounds
    if creature.saves:
        creature.saves = []
    if creature.timers or creature.bleeding_out or creature.conditions or creature.sheet.regenerates:
        _from_timer_to_timer(fold, creature, end, resting)
        return
    # With nothing due, only natural healing can happen.
    if creature.death or creature.fell_in:
        creature.out_all_round = True
    while creature.hp < creature.max_hp and not creature.death:
        until_healed = DAY if resting else DAY - creature.unrested_rounds
        if rounds < until_healed:
            if not resting:
                creature.unrested_rounds += rounds
            break
        creature.clock += until_healed
        _heal_for_a_day(fold, creature, resting)
        if not (rounds := rounds - until_healed):
            return
    creature.clock = end


def _from_timer_to_timer(fold: Fold, creature: Creature, end: int, resting: bool) -> None:
    rested_at = creature.clock + DAY
    resting = resting and _can_rest(fold, creature)
    while (now := creature.clock) < end:
        was_bleeding = creature.bleeding
        due = end
        if now + 1 < end and (sooner := next_due(creature)) and sooner < end:
            due = sooner
        if not resting and natural_healing.is_healing(creature):
            if due > (healed_at := now + DAY - creature.unrested_rounds):
                due = healed_at
            creature.unrested_rounds += due - now
        creature.clock, creature.out_all_round = due, creature.state != "up"
        _end_round(fold, creature, was_bleeding)
        if was_bleeding and not resting and natural_healing.is_healing(creature):
            creature.unrested_rounds += 1
        if due == rested_at if resting else creature.unrested_rounds == DAY:
            if natural_healing.is_healing(creature):
                _heal_for_a_day(fold, creature, resting)
            elif not resting:
                creature.unrested_rounds = 0
        if creature.timers and type(creature.timers[-1]) is Herbs:
            _ring(fold, creature, (Herbs,))


def is_at_ease(creature: Creature) -> bool:
    """Whether time can change nothing but its clock."""
    return (creature.hp == creature.max_hp or bool(creature.death)) and not (
        creature.timers or creature.bleeding
    )


def _end_round(fold: Fold, creature: Creature, was_bleeding: bool) -> None:
    # The order within a round is a rule: see `time` in docs/rules.md. Timers are kept in that order.
    if creature.timers and type(creature.timers[0]) is Drain:
        _ring(fold, creature, (Drain,))
    if was_bleeding and creature.bleeding:
        bleed_out.bleed(fold, creature)
    if creature.sheet.regenerates and regeneration.is_at_work(creature):
        regeneration.regenerate(fold, creature)
    if creature.timers:
        _ring(fold, creature, (Tick, Expiry, Collapse, PoolStay))


def _can_rest(fold: Fold, creature: Creature) -> bool:
    if (creature.pool or creature.bleeding) and not creature.death:
        fold.tell(creature, NoHealing(because="pool" if creature.pool else "bleeding", rule="rest"))
    return natural_healing.can_heal(creature)


def _heal_for_a_day(fold: Fold, creature: Creature, rested: bool) -> None:
    if not rested:
        creature.unrested_rounds = 0
    step = Mended()
    if amount := natural_healing.finish_day(fold, creature, rested, step):
        healing.mend(fold, creature, amount, step)


def next_due(creature: Creature) -> int | None:
    if creature.bleeding or (creature.sheet.regenerates and regeneration.is_at_work(creature)):
        return creature.clock + 1
    due = None
    for timer in creature.timers:
        if (due is None or timer.due_at < due) and not (
            type(timer) is Tick and effects.is_idle(creature, timer)
        ):
            due = timer.due_at
    return due


def _ring(fold: Fold, creature: Creature, kinds: tuple[type[Timer], ...]) -> None:
    for timer in creature.timers[:]:
        # One timer going off may stop another, as a death stops them all.
        if timer.due_at <= creature.clock and type(timer) in kinds and timer in creature.timers:
            _go_off(fold, creature, timer)


def _go_off(fold: Fold, creature: Creature, timer: Timer) -> None:
    if type(timer) is Drain:
        drain.give_back(fold, creature, timer)
    elif type(timer) is Tick:
        effects.tick(fold, creature, timer)
    elif type(timer) is Expiry:
        bleed_out.end_conditions(fold, creature)
    elif type(timer) is Collapse:
        drain.wake(fold, creature)
    elif type(timer) is PoolStay:
        pools.finish(fold, creature)
    elif type(timer) is Herbs:
        natural_healing.take_herbs(creature, timer)
        if natural_healing.is_healing(creature):
            healing.mend(fold, creature, 1, Mended(rule="herbs"))
    else:
        assert_never(timer)
