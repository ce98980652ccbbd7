"""Hit dice as bestiaries print them."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from ledger.errors import Refusal, quoted
from ledger.parsing import dice
from projections.engine.dice import Dice

USUAL_SIDES = 8

_HP = r"(?:hps?|hitpoints?)\.?"
_BRACKET = re.compile(r"\([^()]*\)|\[[^][]*\]")
_FRACTION = r"1/(?:[2-8]|10|16)(?![0-9])|[½⅓¼⅕⅙⅛⅔¾]|0?[.,](?:50?|25|125|75)(?![0-9])"
_COUNTED = re.compile(
    rf"(?:(?P<part>{_FRACTION})(?:d(?P<of>[0-9]{{1,4}}))?|(?P<whole>[0-9]+)(?:[.,]0{{1,2}})?)"
    r"(?:hd)?(?P<rest>[+-][0-9d+-]+)?"
)
_ONE = r"(?:[0-9]+(?:\+[0-9]+)?|½)"
_SEVERAL = re.compile(rf"({_ONE})(?:(?:to|,?or|/|,){_ONE})+|([0-9]+)(?:\+|ormore)")
_SPREAD = re.compile(r"(?<![0-9d])([0-9]{1,6})-([0-9]{1,6})$")
_SIDES = re.compile(r"([0-9]{1,4})-?sided(?:hit)?(?:dice|die)?|d([0-9]{1,4})'?s?")
_A_DIE = re.compile(rf"([0-9]{{1,4}}){_HP}(?:per|/|each|a)(?:hd|hitdie|hitdice|die|head)")
_POINTS = re.compile(rf"{_HP}:?([0-9d+-]+)|([0-9d+-]+){_HP}(?:each)?")


class HitDice(NamedTuple):
    """`hp` is a total printed beside the dice, if it stands in for rolling them."""

    dice: Dice
    hp: int | None = None


class Unsettled(Refusal):
    """Several sizes of one creature, of which the referee must choose. `least` is the first."""

    def __init__(self, text: str, least: str, also: str = "") -> None:
        super().__init__(f"{quoted(text)} is a range of hit dice", f"Choose one, such as {least}{also}.")
        self.least = least


@lru_cache(maxsize=4096)
def read(text: str) -> HitDice:
    """Stars mean nothing, and nor do brackets that say nothing of HP, such as an attack bonus."""
    tidy = dice.tidied(text).replace("⁄", "/")
    brackets = [each[1:-1] for each in _BRACKET.findall(tidy)]
    plain = re.sub(r"^hd:?|(?:hd|hitdice|hitdie)$", "", _BRACKET.sub("", tidy).replace("*", ""))
    sides = next((int(die[1] or die[2]) for each in brackets if (die := _SIDES.fullmatch(each))), None)
    found = HitDice(_dice(plain, USUAL_SIDES if sides is None else sides, text))
    for bracket in brackets:
        if not _SIDES.fullmatch(bracket):
            found = _with_bracket(found, bracket, plain, text)
    if not found.dice.terms and not found.dice.bonus:
        raise Refusal(f"{quoted(text)} gives no hit points", "A creature has at least 1.")
    return found


def settled(printed: str, chosen: str) -> str:
    """One size out of a range keeps what the range's brackets say of every die."""
    brackets = [(each, dice.tidied(each[1:-1])) for each in _BRACKET.findall(printed[:200])]
    kept = [each for each, tidy in brackets if _SIDES.fullmatch(tidy) or _A_DIE.fullmatch(tidy)]
    return " ".join([chosen, *kept]) if chosen.isdecimal() else chosen


def _dice(plain: str, sides: int, text: str) -> Dice:
    summed, in_points = re.subn(f"{_HP}$", "", plain)
    counted = _COUNTED.fullmatch(summed)
    if in_points and (summed.isdecimal() or _is_spread(summed)):
        return dice.amount(_as_dice(summed))
    if counted and not (in_points and counted["part"] and not counted["rest"]):
        rest = counted["rest"] or ""
        if counted["part"]:
            return dice.amount(_part_of_a_die(counted["part"], int(counted["of"] or sides)) + _as_dice(rest))
        count = int(counted["whole"])
        if re.fullmatch("-[0-9]+", rest) and 0 < count < -int(rest):
            raise Unsettled(text, str(count), f", or write {count}d{sides}{rest} for a penalty")
        return dice.amount(f"{count}d{sides}{_as_dice(rest)}")
    if re.fullmatch(r"[0-9]*d[0-9][0-9d+-]*", summed):
        return dice.amount(summed)
    if not in_points and (several := _SEVERAL.fullmatch(summed)):
        raise Unsettled(text, several[1] or several[2])
    raise Refusal(f"{quoted(text)} is not hit dice", "Write them like 3, 2+1, 1-1, 1/2, 2d10 or 1 hp.")


def _is_spread(text: str) -> bool:
    found = _SPREAD.fullmatch(text)
    return found is not None and int(found[1]) <= int(found[2])


def _as_dice(text: str) -> str:
    """A closing spread of points, as in +1-4, is one die."""
    found = _SPREAD.search(text)
    if not found or not _is_spread(found[0]) or text[: found.start()].endswith("-"):
        return text
    low, high = int(found[1]), int(found[2])
    return f"{text[: found.start()]}1d{high - low + 1}{low - 1:+}"


def _part_of_a_die(part: str, sides: int) -> str:
    if "/" in part:
        share = 1 / int(part[2:])
    else:
        share = unicodedata.numeric(part) if len(part) == 1 else float(part.replace(",", "."))
    smaller = round(sides * share)
    return f"1d{smaller}" if smaller > 1 else "1"


def _with_bracket(found: HitDice, bracket: str, plain: str, text: str) -> HitDice:
    rolled = found.dice
    count = rolled.terms[0][0] if rolled.terms else 0
    unclear = Refusal(
        f"the brackets in {quoted(text)} could change its hit points",
        "Write the dice alone, like 3d8+1, or the total, like 3 (20 hp).",
    )
    if a_die := _A_DIE.fullmatch(bracket):
        return _with_total(rolled, str(count * int(a_die[1]) + rolled.bonus), stands=True)
    if points := _POINTS.fullmatch(bracket):
        said = points[1] or points[2]
        return _with_total(rolled, said) if said.isdecimal() else HitDice(dice.amount(_as_dice(said)))
    if re.fullmatch(r"[0-9]*d[0-9][0-9d+-]*", bracket):
        said_dice = dice.amount(bracket)
        if said_dice.terms[0][0] == count and (said_dice.bonus or not rolled.bonus):
            return HitDice(said_dice)
        if plain.isdecimal() and _is_average(int(plain), said_dice):
            return HitDice(said_dice, int(plain))
        raise unclear
    # A bare number that is far above the count of dice is likelier HP than a footnote.
    is_total = bracket.isdecimal() and 2 * count < int(bracket) and not _is_average(int(bracket), rolled)
    if is_total or re.search(rf"[0-9]{_HP}|{_HP}:?[0-9]|sided", bracket):
        raise unclear
    return found


def _with_total(rolled: Dice, total: str, stands: bool = False) -> HitDice:
    hp = dice.amount(total).bonus
    if not hp:
        raise Refusal("0 hit points are too few", "A creature has at least 1.")
    return HitDice(rolled, hp if stands or not _is_average(hp, rolled) else None)


def _is_average(total: int, rolled: Dice) -> bool:
    """Rounded either way."""
    return abs(2 * total - rolled.lowest - rolled.highest) <= 1
