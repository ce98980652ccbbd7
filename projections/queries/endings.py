"""When time alone will end each thing that weighs on a creature."""

from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter
from typing import Literal, NamedTuple

from msgspec.structs import replace

from projections.engine import trace as tr
from projections.engine.state import Creature, State
from projections.engine.timers import Drain
from projections.queries.forecast import foresee
from projections.rulebook.rulebook import Rulebook
from projections.rules import cards
from projections.rules.foresight import rests_on_dice

# A card that changes more often than this is only going to and fro.
MOST_CHANGES_TOLD = 6

Kind = Literal["life", "death", "fall", "collapse", "card", "exhaustion", "condition", "drain", "wounds"]
Outcome = Literal["ends", "dies-first", "never", "too-far"]


class Part(NamedTuple):
    """`which` is a condition's name, or the entry of a drain."""

    kind: Kind
    which: str | int | None = None


LIFE, DEATH, FALL, COLLAPSE = Part("life"), Part("death"), Part("fall"), Part("collapse")
CARD, EXHAUSTION, WOUNDS = Part("card"), Part("exhaustion"), Part("wounds")


class End(NamedTuple):
    """`rounds` run to its end, or to the death that comes first. `changes` are a wound card's on the way,
    each with its rounds and penalty. With `on_dice`, all this is the worst that can come.
    """

    outcome: Outcome
    rounds: int | None = None
    returns: bool = False
    changes: tuple[tuple[int, int], ...] = ()
    on_dice: bool = False


class _Round(NamedTuple):
    rounds: int
    held: frozenset[Part]
    card: int


class Future:
    """One course that a creature may take from now: resting or not, and bound or left to bleed."""

    def __init__(self, state: State, creature: Creature, resting: bool, bound: bool = False) -> None:
        luck = (False, True) if rests_on_dice(creature) else (False,)
        runs = [foresee(state, creature, resting, bound, lucky) for lucky in luck]
        self.steps = runs[0].steps
        self._runs = [(list(_rounds(state.rules, creature, run.steps)), run.is_settled) for run in runs]

    def end_of(self, part: Part) -> End:
        worst, *others = (_end(part, rounds, is_settled) for rounds, is_settled in self._runs)
        if all(each == worst for each in others):
            return worst
        return End(worst.outcome, worst.rounds, worst.returns, on_dice=True)


def _end(part: Part, rounds: list[_Round], is_settled: bool) -> End:
    changes: list[tuple[int, int]] = []

    def told() -> tuple[tuple[int, int], ...]:
        return tuple(changes) if len(changes) <= MOST_CHANGES_TOLD else ()

    for index in range(1, len(rounds)):
        before, now = rounds[index - 1], rounds[index]
        if part != LIFE and LIFE in before.held - now.held:
            return End("dies-first", now.rounds)
        if part not in now.held:
            return End("ends", now.rounds, any(part in later.held for later in rounds[index:]), told())
        if part == CARD and now.card != before.card:
            changes.append((now.rounds, now.card))
    return End("never" if is_settled else "too-far", changes=told())


def _rounds(rules: Rulebook, creature: Creature, steps: list[tr.Step]) -> Iterator[_Round]:
    """Now, and the end of each round in which something happens. What comes and goes within one is unseen."""
    held = {
        DEATH if creature.death else LIFE,
        *(Part("condition", name) for name in creature.conditions),
        *(Part("drain", each.entry) for each in creature.running(Drain)),
        *([FALL] if creature.fell_in else []),
        *([COLLAPSE] if creature.collapse else []),
        *([EXHAUSTION] if creature.exhaustion else []),
    }

    def at(clock: int, hp: int) -> _Round:
        twin = replace(creature, hp=hp, exhaustion=0, death=None)
        card = cards.wound_penalty(twin, rules)
        by_hp = {CARD: card, EXHAUSTION: cards.exhaustion_penalty(twin, rules), WOUNDS: hp < twin.max_hp}
        return _Round(clock - creature.clock, frozenset(held).union(filter(by_hp.get, by_hp)), card)

    yield at(creature.clock, creature.hp)
    for clock, same_round in groupby(steps, attrgetter("clock")):
        for step in same_round:
            _follow(held, creature, step)
        yield at(clock, step.hp or 0)


def _follow(held: set[Part], creature: Creature, step: tr.Step) -> None:
    match step:
        case tr.Died():
            held.discard(LIFE)
        case tr.Fell():
            held.add(FALL)
        case tr.GotUp():
            held.discard(FALL)
        case tr.Woke():
            held.discard(COLLAPSE)
        case tr.Exhausted():
            held.discard(EXHAUSTION)
        case tr.Recovered():
            held.discard(Part("condition", step.condition))
        case tr.DrainReturned(left=0):
            held.discard(Part("drain", step.from_entry))
        case tr.Staunched() | tr.WasBound():
            held -= {
                Part("condition", name) for name, each in creature.conditions.items() if each.record.bleeds
            }
        case tr.PoolFinished():
            held -= {DEATH, COLLAPSE, *(each for each in held if each.kind == "drain")}
            held.add(LIFE)
