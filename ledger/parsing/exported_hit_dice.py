"""Hit dice in an export. Release 1.0 misread some, and its exports must restore what it stored."""

import re

from ledger.errors import Refusal, quoted
from ledger.parsing import hit_dice
from ledger.parsing.dice import amount, tidied, within_limits
from ledger.parsing.hit_dice import HitDice
from projections.engine.dice import Dice

_FRACTIONS = {"1/2": 4, "½": 4, "0.5": 4, "0,5": 4, ".5": 4, "1/4": 2, "¼": 2, "0.25": 2, "0,25": 2}
_HIT_POINTS = r"(?:hps?|hitpoints?)\.?"


def read(text: str) -> HitDice:
    """A later export spells out any hit dice that this would read otherwise than they were meant."""
    try:
        return HitDice(_as_in_1_0(text))
    except Refusal:
        return hit_dice.read(text)


def _as_in_1_0(text: str) -> Dice:
    tidy = re.sub(r"\([^()]*\)|\[[^][]*\]|\*|hd$|hitdice$|hitdie$", "", tidied(text))
    if tidy in _FRACTIONS:
        return Dice(((1, _FRACTIONS[tidy]),))
    if spread := re.fullmatch(rf"([0-9]{{1,6}})-([0-9]{{1,6}}){_HIT_POINTS}", tidy):
        low, high = int(spread[1]), int(spread[2])
        return within_limits(Dice(((1, high - low + 1),), low - 1), text)
    if points := re.fullmatch(rf"([0-9d+-]+){_HIT_POINTS}", tidy):
        tidy = points[1]
    elif plain := re.fullmatch(r"([0-9]+)(?:[.,]0{1,2})?([+-][0-9d+-]+)?", tidy):
        count, rest = int(plain[1]), plain[2] or ""
        if re.fullmatch("-[0-9]+", rest) and 1 < count < -int(rest):
            raise Refusal(
                f"{quoted(text)} looks like a range of hit dice", f"Choose one, or write {count}d8{rest}."
            )
        tidy = f"{count}d8{rest}"
    elif not re.fullmatch(r"[0-9]*d[0-9][0-9d+-]*", tidy):
        raise Refusal(f"{quoted(text)} is not hit dice", "Write them like 3, 2+1, 1-1, 1/2, 2d10 or 1 hp.")
    dice = amount(tidy)
    if not dice.terms and not dice.bonus:
        raise Refusal(f"{quoted(text)} gives no hit points", "A creature has at least 1.")
    return dice
