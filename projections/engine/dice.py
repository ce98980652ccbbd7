"""Dice and lengths of time as the log spells them. Nothing here rolls."""

import re
from functools import lru_cache
from typing import NamedTuple

from projections.engine.clock import UNITS


class Dice(NamedTuple):
    """A sum, perhaps multiplied or halved. `terms` are (count, sides), negative for dice taken away."""

    terms: tuple[tuple[int, int], ...]
    bonus: int = 0
    times: int = 1
    halved: bool = False

    def __str__(self) -> str:
        text = "".join(f"{count:+}d{sides}" for count, sides in self.terms)
        text = (text + (f"{self.bonus:+}" if self.bonus or not text else "")).removeprefix("+")
        scale = (f"x{self.times}" if self.times > 1 else "") + ("/2" if self.halved else "")
        return f"({text}){scale}" if scale and (self.bonus or len(self.terms) > 1) else text + scale

    def scaled(self, total: int) -> int:
        return total * self.times // (2 if self.halved else 1)

    @property
    def short(self) -> str:
        """As a rulebook has it: d8 and not 1d8."""
        return re.sub(r"\b1d", "d", str(self))

    @property
    def lowest(self) -> int:
        return self.scaled(self.bonus + sum(min(count, count * sides) for count, sides in self.terms))

    @property
    def highest(self) -> int:
        return self.scaled(self.bonus + sum(max(count, count * sides) for count, sides in self.terms))

    @property
    def average(self) -> int:
        return (self.lowest + self.highest + 1) // 2


@lru_cache(maxsize=1024)
def dice_of(text: str) -> Dice:
    """Reads back what `str` or `short` wrote."""
    summed, _, times = text.removesuffix("/2").partition("x")
    found = re.findall(r"([+-]?)(?:([0-9]*)d([0-9]+)|([0-9]+))", summed)
    terms = tuple((int(sign + (count or "1")), int(sides)) for sign, count, sides, _ in found if sides)
    bonus = sum(int(sign + number) for sign, _, _, number in found if number)
    return Dice(terms, bonus, int(times or 1), text.endswith("/2"))


class Span(NamedTuple):
    """A length of time, such as `d6+6 turns`."""

    units: Dice
    unit_rounds: int


@lru_cache(maxsize=1024)
def span_of(text: str) -> Span:
    count, unit = text.split()
    return Span(dice_of(count), UNITS[unit.removesuffix("s")])


def rounds_of(text: str) -> int:
    """For a length of time that has no dice."""
    span = span_of(text)
    return span.units.bonus * span.unit_rounds
