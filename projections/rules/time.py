"""Time passing. Creatures do not touch each other meanwhile, so each jumps from timer to timer alone."""

from operator import attrgetter

from projections.engine.clock import DAY, rounds_until
from projections.engine.context import Fold
from projections.engine.events import DayRested, TimePassed
from projections.engine.state import Creature
from projections.engine.trace import Mended, NoHealing, TimeWentBy
from projections.rules import bleed_out, drain, healing, natural_healing, pools


def duration(event: TimePassed | DayRested, clock: int) -> int:
    if isinstance(event, DayRested):
        return DAY
    return event.rounds if event.until_minute is None else rounds_until(clock, event.until_minute)


def pass_time(fold: Fold, event: TimePassed) -> None:
    advance(fold, duration(event, fold.state.clock), event.how)


def rest_day(fold: Fold, event: DayRested) -> None:
    advance(fold, DAY, "rest", event)


def advance(fold: Fold, rounds: int, how: str, rest: DayRested | None = None) -> None:
    """With `rest`, fewer rounds than a day are the start of that day of rest, and heal nothing yet."""
    state, trace = fold.state, fold.trace
    start = state.clock
    end = start + rounds
    if trace is not None:
        only = [fold.name_of(who) for who in rest.only or ()] if rest else []
        excepted = [fold.name_of(who) for who in rest.excepted] if rest else []
        fold.tell(None, TimeWentBy(how, rounds, only, excepted))
        told = len(trace)
    for creature in state.members():
        timed = has_timers(creature)
        if not timed and (creature.hp == creature.max_hp or creature.death):
            creature.clock = end
            continue
        resting = rest is not None and _rests(fold, creature, rest)
        if not timed and not resting and rounds < DAY - creature.unrested_rounds:
            creature.unrested_rounds += rounds
            creature.clock = end
            continue
        _advance_one(fold, creature, start, end, resting)
    state.party.clock = end
    if trace is not None:
        trace[told:] = sorted(trace[told:], key=attrgetter("clock"))


def has_timers(creature: Creature) -> bool:
    return bool(
        creature.bleeding_out
        or creature.drains
        or creature.conditions
        or creature.herbs
        or creature.pool
        or creature.collapse
    )


def _rests(fold: Fold, creature: Creature, rest: DayRested) -> bool:
    if creature.id in rest.excepted or (rest.only is not None and creature.id not in rest.only):
        return False
    if natural_healing.can_heal(creature):
        return True
    if not creature.death:
        fold.tell(creature, NoHealing(because="pool" if creature.pool else "bleeding", rule="rest"))
    return False


def _advance_one(fold: Fold, creature: Creature, start: int, end: int, resting: bool) -> None:
    now = start
    while now < end:
        timed = has_timers(creature)
        due = min(end, next_timer(creature, now) or end) if timed else end
        if not resting and creature.wounds and natural_healing.can_heal(creature):
            due = min(due, now + natural_healing.rounds_to_next_day(creature))
        creature.clock = due
        if timed:
            _ring_timers(fold, creature)
        mending = creature.wounds and natural_healing.can_heal(creature)
        if mending and (
            due - start == DAY if resting else natural_healing.count_unrested(creature, due - now)
        ):
            amount, rule, ruling = natural_healing.finish_day(fold, creature, resting)
            if amount:
                healing.mend(fold, creature, amount, Mended(rule=rule, ruling=ruling))
        if creature.herbs and creature.herbs.due_at == due:
            natural_healing.take_herbs(creature, creature.herbs)
            if creature.wounds and natural_healing.can_heal(creature):
                healing.mend(fold, creature, 1, Mended(rule="herbs"))
        now = due


def next_timer(creature: Creature, now: int) -> int | None:
    if creature.bleeding:
        return now + 1
    due = [each.due_at for each in creature.drains]
    due += [held.ends_at for held in creature.conditions.values() if held.ends_at is not None]
    due += [timer.ends_at for timer in (creature.pool, creature.collapse) if timer]
    if creature.herbs:
        due.append(creature.herbs.due_at)
    return min(due, default=None)


def _ring_timers(fold: Fold, creature: Creature) -> None:
    # The order within a round is a rule: see `time` in docs/rules.md.
    if creature.drains:
        drain.return_due(fold, creature)
    if creature.bleeding:
        bleed_out.bleed(fold, creature)
    if creature.conditions:
        bleed_out.end_conditions(fold, creature)
    drain.wake_if_due(fold, creature)
    if creature.pool and creature.pool.ends_at <= creature.clock:
        pools.finish(fold, creature)
