"""Dice as people write them: amounts and keep-highest pools."""

import re
from functools import lru_cache

from ledger import limits
from ledger.errors import Refusal, quoted
from projections.engine.dice import Dice

_TERM = re.compile(r"([+-])(?:([0-9]{0,9})d([0-9]{1,9}|%)|([0-9]{1,30}))")
_SCALED = re.compile(
    r"(?=.*[x×*/(])(?:(?P<before>[0-9]{1,6})(?:[x×*]|(?=\()))?(?P<inner>\([-+d%0-9]+\)|[d%0-9]+(?:[-+][d%0-9]+)*)"
    r"(?:[x×*](?P<after>[0-9]{1,6}))?(?P<halved>/2)?"
)
_LONGEST = 200


def tidied(text: str) -> str:
    if len(text) > _LONGEST:
        raise Refusal(f"{quoted(text)} is too long to be a number or dice", "Write it like 7, d8 or 2d6+1.")
    # Spaces go, but not those between digits: `1 2` is no 12.
    return re.sub(r"(?<![0-9\s])\s+|\s+(?![0-9\s])|^\s+", "", re.sub("[−–—]", "-", text.lower()))


@lru_cache(maxsize=1024)
def amount(text: str) -> Dice:
    tidy = tidied(text)
    if tidy.startswith("-") and _TERM.match(tidy):
        raise Refusal(
            f"{quoted(text)} is negative, and an amount is 0 or more",
            "Use `hit` for damage, `heal` for healing and `undo` for a mistake.",
        )
    if scaled := _SCALED.fullmatch(tidy):
        return _scaled(scaled, text)
    return _sum(tidy, text)


def _scaled(found: re.Match[str], text: str) -> Dice:
    inner = found["inner"].removeprefix("(").removesuffix(")")
    summed = _sum(inner, text)
    if inner == found["inner"] and re.search("[-+]", inner):
        raise Refusal(
            f"{quoted(text)} could scale the whole sum or one part of it", "Use brackets: (2d6+1)/2."
        )
    times = int(found["before"] or 1) * int(found["after"] or 1)
    if not times:
        raise Refusal(f"{quoted(text)} multiplies by 0", "Write 0 if there is none.")
    dice = summed._replace(times=times, halved=bool(found["halved"]))
    return within_limits(dice if dice.terms else Dice((), dice.highest), text)


def _sum(tidy: str, text: str) -> Dice:
    signed = tidy if tidy.startswith("+") else f"+{tidy}"
    found = list(_TERM.finditer(signed))
    if "".join(term[0] for term in found) != signed:
        raise Refusal(f"{quoted(text)} is not a whole number or dice", "Write it like 7, d8 or 2d6+1.")
    terms = tuple(
        (int(sign + (count or "1")), 100 if sides == "%" else int(sides))
        for sign, count, sides, _ in (term.groups() for term in found)
        if sides
    )
    return within_limits(Dice(terms, sum(int(term[0]) for term in found if term[4])), text)


def within_limits(dice: Dice, text: str) -> Dice:
    if sum(abs(count) for count, _ in dice.terms) > limits.DICE:
        raise Refusal(f"{quoted(text)} is more than {limits.DICE:,} dice", "Roll fewer.")
    if not all(count and 1 <= sides <= limits.SIDES for count, sides in dice.terms):
        raise Refusal(
            f"{quoted(text)} cannot be rolled", f"Roll at least one die, of 1 to {limits.SIDES:,} sides."
        )
    if max(dice.highest, -dice.lowest) > limits.AMOUNT:
        raise Refusal(f"{quoted(text)} is past the limit of {limits.AMOUNT:,}", "Give a smaller amount.")
    if dice.bonus < 0 and not dice.terms:
        raise Refusal(f"{quoted(text)} is negative, and an amount is 0 or more", "Give the number itself.")
    return dice


def pool(text: str) -> tuple[int, ...]:
    """The sides of each die in `2d8` or `d20,d6`."""
    parts = [re.fullmatch(r"([0-9]{0,9})d([0-9]{1,9})", part) for part in re.split("[,+]", tidied(text))]
    dice = [(int(part[1] or 1), int(part[2])) for part in parts if part]
    if len(dice) < len(parts) or not all(count and 1 <= sides <= limits.POOL_SIDES for count, sides in dice):
        raise Refusal(
            f"{quoted(text)} is not a pool of dice",
            f"Write it like 2d8 or d20,d6, with dice of up to {limits.POOL_SIDES} sides.",
        )
    if sum(count for count, _ in dice) > limits.POOL_DICE:
        raise Refusal(f"the pool {quoted(text)} has more than four dice", "A pool holds at most 4.")
    return tuple(sides for count, sides in dice for _ in range(count))
