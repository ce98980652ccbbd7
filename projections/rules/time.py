"""Time passing. Creatures do not touch each other meanwhile, so each jumps from timer to timer alone."""

from typing import assert_never

from projections.engine.clock import DAY, rounds_until
from projections.engine.context import Fold
from projections.engine.events import DayRested, TimePassed
from projections.engine.findings import TooManyChanges
from projections.engine.state import Creature, Party
from projections.engine.timers import Collapse, Drain, Expiry, Herbs, PoolStay, Tick, Timer
from projections.engine.trace import TimeWentBy
from projections.rules import bleed_out, drain, effects, natural_healing, pools

MOST_CHANGES = 100_000


def duration(event: TimePassed | DayRested, party: Party) -> int:
    if isinstance(event, DayRested):
        return DAY
    if event.until_round and party.round:
        return max(0, event.until_round - party.round)
    return event.rounds if event.until_minute is None else rounds_until(party.clock, event.until_minute)


def is_among(creature: Creature, rest: DayRested) -> bool:
    return creature.id not in rest.excepted and (rest.only is None or creature.id in rest.only)


def days_of_rest(creature: Creature, event: TimePassed | DayRested, rounds: int) -> int:
    """Of that many rounds. One who is left out of a journey rests for its whole days."""
    if isinstance(event, DayRested):
        return -(-rounds // DAY) if is_among(creature, event) else 0
    return rounds // DAY if creature.id in event.excepted else 0


def pass_time(fold: Fold, event: TimePassed | DayRested, part: int | None = None) -> None:
    """For the party at the table alone. `part` of a day of rest is its start, and heals nothing yet."""
    party = fold.state.party
    rounds = duration(event, party) if part is None else part
    if isinstance(event, TimePassed) and event.until_round and party.round and not rounds:
        if event.until_round < party.round and not fold.scene.upheld:
            reason = f"it begins round {event.until_round}, but round {party.round} has begun by then"
            fold.find("doubtful", "", reason)
        return
    fold.tell(None, _went_by(fold, event, rounds))
    told = fold.steps_told
    party.clock += rounds
    for creature in fold.state.members():
        rest_then_wait(fold, creature, days_of_rest(creature, event, rounds), rounds)
    fold.sort_by_clock(since=told)


def _went_by(fold: Fold, event: TimePassed | DayRested, rounds: int) -> TimeWentBy:
    how, only = ("rest", event.only or ()) if isinstance(event, DayRested) else (event.how, ())
    step = TimeWentBy(how, rounds, list(map(fold.name_of, only)), list(map(fold.name_of, event.excepted)))
    step.seen = {fold.name_of(who): who for who in (*only, *event.excepted) if fold.is_seen(who)}
    step.unseen = fold.state.hides(fold.state.party)
    return step


def rest_then_wait(fold: Fold, creature: Creature, rest_days: int, rounds: int) -> None:
    """Passes `rounds`, of which the first days are rest."""
    end = creature.clock + rounds
    while creature.clock < end:
        if is_at_ease(creature):
            _move_clock(creature, end)
        elif rest_days:
            live_through(fold, creature, min(DAY, end - creature.clock), resting=True)
            rest_days -= 1
        else:
            live_through(fold, creature, end - creature.clock, resting=False)


def live_through(fold: Fold, creature: Creature, rounds: int, resting: bool) -> None:
    """From one thing that falls due to the next. A rest is at most a day."""
    end, rested_at = creature.clock + rounds, creature.clock + DAY
    resting = resting and natural_healing.begin_rest(fold, creature)
    while creature.clock < end:
        fold.changes += 1
        if fold.changes > MOST_CHANGES and fold.typed and fold.typing:
            raise TooManyChanges(creature.name)
        due = next_due(creature)
        rounds = (due if due and due < end else end) - creature.clock
        if not resting:
            rounds = natural_healing.count_unrested(creature, rounds)
        _move_clock(creature, creature.clock + rounds)
        # The order within a round is a rule: see `time` in docs/rules.md.
        if due or creature.timers:
            _end_round(fold, creature, resting)
        natural_healing.heal_if_due(fold, creature, resting and creature.clock == rested_at)
        _ring(fold, creature, Herbs)


def _end_round(fold: Fold, creature: Creature, resting: bool) -> None:
    was_bleeding = creature.bleeding
    _ring(fold, creature, Drain)
    if was_bleeding and creature.bleeding:
        bleed_out.bleed(fold, creature)
    natural_healing.regenerate(fold, creature)
    _ring(fold, creature, Tick, Expiry, Collapse, PoolStay)
    if was_bleeding and not resting:
        # The round in which the bleeding stops counts.
        natural_healing.count_unrested(creature, 1)


def _move_clock(creature: Creature, clock: int) -> None:
    creature.clock, creature.saves = clock, []
    creature.out_all_round = creature.state != "up"


def is_at_ease(creature: Creature) -> bool:
    """Whether time can change nothing but its clock."""
    is_hurt = creature.hp < creature.max_hp and not creature.death
    return not (is_hurt or creature.timers or creature.bleeding)


def next_due(creature: Creature) -> int | None:
    """When anything but natural healing will next happen to it."""
    if creature.bleeding or natural_healing.is_regenerating(creature):
        return creature.clock + 1
    due = None
    for timer in creature.timers:
        if not (isinstance(timer, Tick) and effects.is_idle(creature, timer)):
            due = min(due or timer.due_at, timer.due_at)
    return due


def _ring(fold: Fold, creature: Creature, *kinds: type[Timer]) -> None:
    for timer in creature.timers[:]:
        # One timer going off may stop another, as a death stops them all.
        if timer.due_at <= creature.clock and isinstance(timer, kinds) and timer in creature.timers:
            _go_off(fold, creature, timer)


def _go_off(fold: Fold, creature: Creature, timer: Timer) -> None:
    match timer:
        case Drain():
            drain.give_back(fold, creature, timer)
        case Tick():
            effects.tick(fold, creature, timer)
        case Expiry():
            bleed_out.end_conditions(fold, creature)
        case Collapse():
            drain.wake(fold, creature)
        case PoolStay():
            pools.finish(fold, creature)
        case Herbs():
            natural_healing.take_herbs(fold, creature, timer)
        case _:
            assert_never(timer)
