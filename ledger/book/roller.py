"""The ledger's own dice and cards."""

import random
from collections.abc import Iterable

from ledger.errors import Refusal, quoted
from ledger.parsing import dice as notation
from projections.engine.context import CARD
from projections.engine.dice import Dice
from projections.engine.events import Added, Blow, Cured, Event, Healed, InitiativeGiven, Salved, Saved

Roll = tuple[str, int]


def own_rolls(events: Iterable[Event]) -> list[Roll]:
    """The amounts that the ledger rolled for these events. One roll serves all the targets of a line."""
    rolls: list[Roll] = []
    shared: list[Roll] = []
    for event in events:
        match event:
            case Added(dice=str(dice), max_hp=int(value)) | Saved(dice=str(dice), roll=int(value)):
                rolls.append((dice, value))
            case InitiativeGiven(dice=str(dice)):
                rolls.append((dice, event.score))
            case Blow() | Cured() | Healed() | Salved() if event.dice:
                shared = [(event.dice, event.amount or 0)]
    return shared + rolls


class Roller:
    """Rolls `card`, a sum such as `2d6+1`, or the best of several such as `d20,d6`.

    `kept` rolls belong to the entry being amended, and `given` ones were typed with --rolled.
    Both are used up before anything new is rolled.
    """

    __slots__ = ("_entry", "_random", "_seed", "fresh", "given", "kept", "may_roll")

    def __init__(self, seed: int | None, entry: int, given: Iterable[Roll] = ()) -> None:
        self._seed, self._entry = seed, entry
        self._random: random.Random | None = None
        self.given = list(given)
        self.may_roll = True
        self.kept: list[Roll] = []
        self.fresh: list[Roll] = []

    def __call__(self, dice: str) -> int:
        if (value := _take(self.kept, dice)) is not None:
            return value
        sums = [notation.amount(part) for part in ("d9+1" if dice == CARD else dice).split(",")]
        if (value := _take(self.given, dice)) is not None:
            if not max(each.lowest for each in sums) <= value <= max(each.highest for each in sums):
                raise Refusal(
                    f"--rolled says {value}, which {quoted(dice)} cannot show", "Correct it, or take it out."
                )
            return value
        if not self.may_roll:
            raise Refusal(f"it needs a roll of {dice}, and gives none", "Type the result.")
        value = max(map(self._sum, sums))
        self.fresh.append((dice, value))
        return value

    def _sum(self, dice: Dice) -> int:
        if self._random is None:
            seeded = self._seed is not None
            self._random = random.Random(f"{self._seed}:{self._entry}") if seeded else random.SystemRandom()
        roll = self._random.randint
        total = dice.bonus + sum(
            roll(1, sides) * (1 if count > 0 else -1)
            for count, sides in dice.terms
            for _ in range(abs(count))
        )
        return dice.scaled(total)


def _take(rolls: list[Roll], dice: str) -> int | None:
    for index, (rolled, _) in enumerate(rolls):
        if rolled == dice:
            return rolls.pop(index)[1]
    return None
