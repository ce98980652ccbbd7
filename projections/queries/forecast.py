"""What time alone will do to a creature, found by running the fold forward on a copy."""

from msgspec import Struct

from projections.engine.clock import DAY, YEAR
from projections.engine.context import Fold
from projections.engine.events import DayRested
from projections.engine.state import Creature, State
from projections.engine.trace import Step
from projections.rulebook import FACES
from projections.rules import bleed_out, time
from projections.rules.cards import below_half, wound_card

HORIZON = 100 * YEAR


class Milestone(Struct):
    """`what` is drain, wakes, card, exhaustion, condition, half, full, raised or dies; `which` names
    the card or condition that goes."""

    what: str
    which: str | None
    rounds: int
    hp: int


def is_mending(creature: Creature, clock: int) -> bool:
    wounded = creature.hp < creature.max_hp and not creature.death
    return wounded or time.next_timer(creature, clock) is not None


def outlook(state: State, creature: Creature, resting: bool, bound: bool = False) -> list[Milestone]:
    fold = Fold(state.alone_with(creature))
    twin = fold.state.creatures[creature.id]
    if bound:
        bleed_out.staunch(fold, twin, "bind")
    steps: list[Step] = []
    fold.trace = steps
    while resting and twin.wounds and not twin.death and fold.state.clock - state.clock < HORIZON:
        time.advance(fold, DAY, "rest", DayRested())
    time.advance(fold, HORIZON - (fold.state.clock - state.clock), "wait")
    return _milestones(state, creature, [step for step in steps if step.who])


def _milestones(state: State, creature: Creature, steps: list[Step]) -> list[Milestone]:
    from_card = wound_card(creature, state.rules)
    low, hurt = below_half(creature), creature.hp < creature.max_hp
    asleep: set[str] = {name for name in ("knocked-out", "coma") if name in creature.conditions}
    asleep |= {why for why, holds in (("got-up", creature.fell_in), ("woke", creature.collapse)) if holds}
    found: list[Milestone] = []
    for step in steps:
        facts, hp = step.facts, step.hp or 0
        reached: list[tuple[str, str | None]] = []
        if step.what == "returned" and not facts["left"]:
            reached.append(("drain", f"entry {facts['from_entry']}"))
        elif step.what == "card":
            if FACES.index(facts["card"]) < FACES.index(from_card):
                reached.append(("card", from_card))
            from_card = facts["card"]
        elif step.what == "exhaustion":
            reached.append(("exhaustion", FACES[creature.exhaustion]))
        elif step.what == "recovered":
            reached.append(("condition", facts["condition"]))
        elif step.what == "died":
            reached.append(("dies", None))
        elif step.what == "fell":
            asleep.add("got-up")
        elif step.what == "pool-finished":
            asleep.discard("woke")
            if facts["raised"]:
                reached.append(("raised", None))
        if (cause := facts.get("condition", step.what)) in asleep:
            asleep.remove(cause)
            if not asleep:
                reached.append(("wakes", None))
        if low and 2 * hp >= creature.max_hp:
            low = False
            reached.append(("half", None))
        if hurt and hp == creature.max_hp:
            hurt = False
            reached.append(("full", None))
        found += [Milestone(what, which, step.clock - state.clock, hp) for what, which in reached]
    return found
