"""What a correction changes in the story: who dies, falls, is maimed, collapses or must save, and where."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import zip_longest
from typing import Literal, NamedTuple

from projections.engine import trace as tr
from projections.engine.state import State
from projections.engine.trace import Step

What = Literal["death", "fall", "injury", "collapse", "save"]
Loss = tr.Struck | tr.Harmed | tr.Bled


class Turn(NamedTuple):
    """`loss` is the last that its creature had suffered in that entry."""

    step: Step
    loss: Loss | None


class Turns(list[Step]):
    """Stands in for a fold's trace, and keeps only what the story turns on."""

    def __init__(self, start: State) -> None:
        self.start = start.copy()
        self.found: dict[tuple[str, What, str], list[Turn]] = defaultdict(list)
        self.losses: dict[tuple[str, int], Loss] = {}
        self.monsters = {who for who, each in start.creatures.items() if not each.is_minded}

    def append(self, step: Step) -> None:
        if type(step) not in _WATCHED:
            return
        match step:
            case tr.Struck() | tr.Harmed() | tr.Bled():
                self.losses[step.who, step.entry] = step
            case tr.Arrived(role="monster", follows=None):
                self.monsters.add(step.who)
            case tr.Died():
                self._keep(step, "death")
            case tr.Fell(again=False):
                self._keep(step, "fall")
            case tr.Suffered(is_lasting_injury=True):
                self._keep(step, "injury", step.condition)
            case tr.Collapsed():
                self._keep(step, "collapse")
            case tr.SaveOwed():
                self._keep(step, "save", step.against)

    def _keep(self, step: Step, what: What, which: str = "") -> None:
        self.found[step.who, what, which].append(Turn(step, self.losses.get((step.who, step.entry))))


_WATCHED = {
    tr.Struck,
    tr.Harmed,
    tr.Bled,
    tr.Arrived,
    tr.Died,
    tr.Fell,
    tr.Suffered,
    tr.Collapsed,
    tr.SaveOwed,
}


@dataclass(frozen=True)
class Twist:
    """One that no longer happens, now happens, or happens at another entry.

    `instead` is the last loss that the creature now suffers in the entry where it used to happen.
    """

    what: What
    was: Turn | None
    now: Turn | None
    instead: Loss | None
    is_monsters: bool

    @property
    def step(self) -> Step:
        turn = self.now or self.was
        assert turn
        return turn.step


def twists(old: Turns, new: Turns) -> list[Twist]:
    """Those in the same entry cancel. What is left of a kind is paired off in order."""
    found = []
    for key in old.found | new.found:
        who, what, _ = key
        was, now = old.found.get(key, []), new.found.get(key, [])
        for before, after in zip_longest(_without(was, now), _without(now, was)):
            instead = new.losses.get((who, before.step.entry)) if before else None
            found.append(Twist(what, before, after, instead, who in (new if after else old).monsters))
    return found


def _without(these: list[Turn], those: list[Turn]) -> list[Turn]:
    entries = {each.step.entry for each in those}
    return [each for each in these if each.step.entry not in entries]
