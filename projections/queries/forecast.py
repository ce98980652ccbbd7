"""What time alone will do to a creature, found by running the fold forward on a copy."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from projections.engine.clock import DAY
from projections.engine.context import Fold
from projections.engine.dice import dice_of
from projections.engine.events import DayRested
from projections.engine.findings import TooManyTicks
from projections.engine.state import Creature, State
from projections.engine.timers import Tick
from projections.engine.trace import (
    CardChanged,
    Died,
    DrainReturned,
    Exhausted,
    Fell,
    PoolFinished,
    Recovered,
    Step,
    WasBound,
    Woke,
)
from projections.rulebook.records import ConditionRecord
from projections.rulebook.tables import DISABLING_WORDS, FACES
from projections.rules import bleed_out, cards, natural_healing, time
from projections.rules.foresight import HORIZON, hurting, is_dying, phase, worst_case

# Fewer wounds than this are as quickly mended day by day.
LONG_MENDING = 100
HALF, FULL = ("half", None), ("full", None)


class Milestone(Struct):
    """`what` is drain, wakes, card, exhaustion, condition, half, full, raised or dies; `which` names
    the card or condition that goes. `hp` are those at the end of its round."""

    what: str
    which: str | None
    rounds: int
    hp: int


def is_mending(creature: Creature) -> bool:
    wounded = creature.hp < creature.max_hp and not creature.death
    return wounded or time.next_due(creature) is not None


class Foreseen(NamedTuple):
    """How it ends, and the steps on the way. Unless `is_settled`, more lies further off than can be told."""

    twin: Creature
    steps: list[Step]
    is_settled: bool


def outlook(state: State, creature: Creature, resting: bool, bound: bool = False) -> list[Milestone]:
    return _milestones(state, creature, foresee(state, creature, resting, bound).steps)


def foresee(
    state: State, creature: Creature, resting: bool, bound: bool = False, lucky: bool = False
) -> Foreseen:
    """The dice of its effects fall as badly as they can, or if it is `lucky` as well."""
    fold, twin = worst_case(state, creature)
    for tick in twin.running(Tick) if lucky else ():
        record = twin.conditions[tick.condition].record
        tick.hurts = [dice_of(record.hurts or "0").lowest] * len(tick.hurts)
        tick.heals = [dice_of(record.heals or "0").highest] * len(tick.heals)
    steps = fold.trace = list[Step]()
    if bound:
        bleed_out.staunch(fold, twin, WasBound())
    try:
        return Foreseen(twin, steps, _run_on(fold, twin, resting, creature.clock + HORIZON))
    except TooManyTicks:
        return Foreseen(twin, steps, False)


def _run_on(fold: Fold, twin: Creature, resting: bool, end: int) -> bool:
    """Until time can do no more, or an endless effect has brought it round to where it was.

    False if the end comes first.
    """
    seen: set[bytes] = set()
    while twin.clock < end:
        mends = natural_healing.is_healing(twin) and (resting or fold.state.rules.no_rest > 0)
        if hurting(twin):
            if (now := phase(twin)) in seen:
                return True
            seen.add(now)
        elif not mends:
            if (due := time.next_due(twin)) is None:
                return True
            if not twin.wounds or twin.death:
                time.live_through(fold, twin, -(-(due - twin.clock) // DAY) * DAY, resting=False)
                continue
        _live_a_day_or_many(fold, twin, resting, end)
    return False


def _live_a_day_or_many(fold: Fold, twin: Creature, resting: bool, end: int) -> None:
    """A day that changed only the HP is repeated at a stroke, until just short of the next mark.

    So a great beast's forecast takes no longer than a character's, and every day that counts is lived.
    """
    is_plain = twin.wounds > LONG_MENDING and twin.hp > 0 and not (twin.timers or twin.sheet.regenerates)
    hp, marks, before = twin.hp, cards.marks(twin), is_plain and phase(replace(twin, hp=0))
    time.live_through(fold, twin, DAY, resting)
    if not is_plain or twin.hp < hp or phase(replace(twin, hp=0)) != before:
        return
    gain = twin.hp - hp

    def passes_a_mark(days: int) -> bool:
        return cards.marks(replace(twin, hp=twin.hp + days * gain)) != marks

    days = bisect_left(range(1, (end - twin.clock) // DAY + 1), True, key=passes_a_mark)
    twin.hp += days * gain
    twin.clock += days * DAY


def _milestones(state: State, creature: Creature, steps: list[Step]) -> list[Milestone]:
    """Each as things stand at the end of its round, since the table never sees the middle of one."""
    asleep: set[str] = {name for name, held in creature.conditions.items() if held.record.unconscious}
    asleep |= {why for why, holds in (("got-up", creature.fell_in), ("woke", creature.collapse)) if holds}
    card, before = FACES.index(cards.wound_card(creature, state.rules)), creature
    found: list[Milestone] = []
    for clock, same_round in groupby(steps, attrgetter("clock")):
        was_asleep, worst_held = bool(asleep), card
        reached: list[tuple[str, str | None]] = []
        for step in same_round:
            match step:
                case DrainReturned(left=0):
                    reached.append(("drain", f"entry {step.from_entry}"))
                case CardChanged():
                    if FACES.index(step.card) < card <= worst_held:
                        reached.append(("card", FACES[card]))
                    card = FACES.index(step.card)
                case Exhausted():
                    reached.append(("exhaustion", FACES[creature.exhaustion]))
                case Recovered():
                    reached.append(("condition", step.condition))
                case Died():
                    reached.append(("dies", None))
                case Fell():
                    asleep.add("got-up")
                case PoolFinished():
                    asleep.discard("woke")
                    if step.raised:
                        reached.append(("raised", None))
            asleep.discard(step.condition if isinstance(step, Recovered) else step.kind)
            if was_asleep and not asleep:
                reached.append(("wakes", None))
            reached += _hp_marks(before, replace(creature, hp=step.hp or 0))
        after = replace(creature, hp=step.hp or 0)
        undone = {("card", face) for face in FACES[: card + 1]} | ({HALF, FULL} - {*_hp_marks(before, after)})
        if asleep or ("dies", None) in reached:
            undone.add(("wakes", None))
        found += [
            Milestone(*each, clock - creature.clock, after.hp)
            for each in dict.fromkeys(reached)
            if each not in undone
        ]
        before = after
    return found


def _hp_marks(before: Creature, after: Creature) -> Iterator[tuple[str, None]]:
    if cards.below_half(before) and not cards.below_half(after):
        yield HALF
    if before.hp < after.hp == after.max_hp:
        yield FULL


def rounds_until_full(state: State, creature: Creature) -> int | None:
    """Resting, until it is awake at full HP with nothing hurting it. None if that never comes."""
    return _rounds_until_rid(state, creature, ())


def rounds_until_fit(state: State, creature: Creature) -> int | None:
    """Until it is at full HP, and is rid of every injury too."""
    disabling = [name for name, held in creature.conditions.items() if disables(name, held.record)]
    return _rounds_until_rid(state, creature, disabling)


def disables(name: str, record: ConditionRecord) -> bool:
    return record.injury or record.maims or record.unconscious or record.fatal or name in DISABLING_WORDS


def _rounds_until_rid(state: State, creature: Creature, conditions: Sequence[str]) -> int | None:
    if time.is_at_ease(creature):
        return 0 if creature.state == "up" and not conditions else None
    twin, steps, _ = foresee(state, creature, resting=True)
    if twin.state != "up" or twin.hp < twin.max_hp or hurting(twin) or twin.conditions.keys() & conditions:
        return None
    mended = {
        name
        for name, held in creature.conditions.items()
        if held.record.unconscious or held.record.hurts or name in conditions
    }
    marks = [
        step.clock
        for step in steps
        if step.change
        or isinstance(step, Woke | PoolFinished)
        or (isinstance(step, Recovered) and step.condition in mended)
    ]
    return max(marks, default=creature.clock) - creature.clock


def days_until_full(state: State, day: DayRested) -> Iterator[tuple[Creature, int | None]]:
    """For each of the living who needs that rest. None is never.

    A monster counts only if it is named. So does a hidden companion, whom the wait would give away.
    """
    for creature in state.members():
        is_waited_for = creature.sheet.kind != "monster" and not creature.is_hidden
        counts = time.is_among(creature, day) and (day.only or is_waited_for)
        if counts and not creature.death and (creature.hp < creature.max_hp or is_dying(creature)):
            rounds = rounds_until_full(state, creature)
            yield creature, rounds and -(-rounds // DAY)
