"""What time alone will do to a creature, found by running the fold forward on a copy."""

from bisect import bisect_left
from collections.abc import Iterator
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from projections.engine.clock import DAY
from projections.engine.context import Fold
from projections.engine.events import DayRested
from projections.engine.findings import TooManyTicks
from projections.engine.state import Creature, State
from projections.engine.trace import (
    CardChanged,
    Died,
    DrainReturned,
    Exhausted,
    Fell,
    Harmed,
    PoolFinished,
    Recovered,
    Step,
    WasBound,
    Woke,
)
from projections.rulebook.tables import FACES
from projections.rules import bleed_out, cards, time
from projections.rules.foresight import HORIZON, hurting, is_dying, phase, worst_case

# Fewer wounds than this are as quickly mended day by day.
LONG_MENDING = 100


class Milestone(Struct):
    """`what` is drain, wakes, card, exhaustion, condition, half, full, raised or dies; `which` names
    the card or condition that goes."""

    what: str
    which: str | None
    rounds: int
    hp: int


def is_mending(creature: Creature) -> bool:
    wounded = creature.hp < creature.max_hp and not creature.death
    return wounded or time.next_due(creature) is not None


def outlook(state: State, creature: Creature, resting: bool, bound: bool = False) -> list[Milestone]:
    _, steps = _foreseen(state, creature, resting, bound)
    return _milestones(state, creature, steps)


def _foreseen(state: State, creature: Creature, resting: bool, bound: bool) -> tuple[Creature, list[Step]]:
    """How it ends, and the steps on the way."""
    fold, twin = worst_case(state, creature)
    if bound:
        bleed_out.staunch(fold, twin, WasBound())
    steps = fold.trace = list[Step]()
    with suppress(TooManyTicks):
        _run_on(fold, twin, resting, creature.clock + HORIZON)
    return twin, steps


def _run_on(fold: Fold, twin: Creature, resting: bool, end: int) -> None:
    """Until it is whole, or an endless effect has brought it round to where it was."""
    seen: set[bytes] = set()
    while (hurting(twin) or (resting and twin.wounds and not twin.death)) and twin.clock < end:
        if hurting(twin):
            if (now := phase(twin)) in seen:
                return
            seen.add(now)
        _live_a_day_or_many(fold, twin, resting, end)
    while twin.wounds > LONG_MENDING and not (twin.death or hurting(twin)) and twin.clock + DAY <= end:
        _live_a_day_or_many(fold, twin, False, end)
    time.live_through(fold, twin, end - twin.clock, resting=False)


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
    from_card = cards.wound_card(creature, state.rules)
    low, hurt = cards.below_half(creature), creature.hp < creature.max_hp
    asleep: set[str] = {name for name, held in creature.conditions.items() if held.record.unconscious}
    asleep |= {why for why, holds in (("got-up", creature.fell_in), ("woke", creature.collapse)) if holds}
    found: list[Milestone] = []
    for step in steps:
        hp = step.hp or 0
        is_low = cards.below_half(replace(creature, hp=hp))
        reached: list[tuple[str, str | None]] = []
        match step:
            case DrainReturned(left=0):
                reached.append(("drain", f"entry {step.from_entry}"))
            case CardChanged():
                if FACES.index(step.card) < FACES.index(from_card):
                    reached.append(("card", from_card))
                from_card = step.card
            case Exhausted():
                reached.append(("exhaustion", FACES[creature.exhaustion]))
            case Recovered():
                reached.append(("condition", step.condition))
            case Died():
                reached.append(("dies", None))
            case Harmed():
                low, hurt = is_low, hp < creature.max_hp
            case Fell():
                asleep.add("got-up")
            case PoolFinished():
                asleep.discard("woke")
                if step.raised:
                    reached.append(("raised", None))
        if (cause := step.condition if isinstance(step, Recovered) else step.kind) in asleep:
            asleep.remove(cause)
            if not asleep:
                reached.append(("wakes", None))
        if low and not is_low:
            low = False
            reached.append(("half", None))
        if hurt and hp == creature.max_hp:
            hurt = False
            reached.append(("full", None))
        found += [Milestone(what, which, step.clock - creature.clock, hp) for what, which in reached]
    return found


def rounds_until_fit(state: State, creature: Creature) -> int | None:
    """Resting, until it is awake at full HP with nothing hurting it. None if that never comes."""
    if time.is_at_ease(creature):
        return 0 if creature.state == "up" else None
    twin, steps = _foreseen(state, creature, resting=True, bound=False)
    if twin.state != "up" or twin.hp < twin.max_hp or hurting(twin):
        return None
    mended = {
        name for name, held in creature.conditions.items() if held.record.unconscious or held.record.hurts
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
    """For each of the living who needs that rest. A monster counts only if it is named. None is never."""
    for creature in state.members():
        counts = time.is_among(creature, day) and (day.only or creature.sheet.kind != "monster")
        if counts and not creature.death and (creature.hp < creature.max_hp or is_dying(creature)):
            rounds = rounds_until_fit(state, creature)
            yield creature, rounds and -(-rounds // DAY)
