"""Reading the value of each option and key of a rulebook, and spelling it again."""

import re
from collections.abc import Callable
from datetime import date
from functools import partial
from typing import Any, get_args

from ledger import limits
from ledger.errors import Refusal, quoted
from ledger.parsing import dice, recruit, values
from projections.rulebook.options import NUMBERS, OPTIONS
from projections.rulebook.records import DEAD, Remedy
from projections.rulebook.tables import LAST_LEVEL_WITH_HP

Reader = Callable[[str], Any]
# So that no sum of levels passes the limit on maximum HP.
MOST_CLASS_HP = limits.AMOUNT // LAST_LEVEL_WITH_HP


def spelled(value: object) -> str:
    """As it is typed after KEY=."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list | tuple):
        value = ",".join(map(spelled, value)) or None
    return "none" if value is None else str(value)


def _is_none(text: str) -> bool:
    return text.strip().lower() in ("none", "")


def _or_none(read: Reader, none: object = None) -> Reader:
    return lambda text: none if _is_none(text) else read(text)


def _several(read: Reader) -> Reader:
    return _or_none(lambda text: list(dict.fromkeys(read(each) for each in text.split(","))), [])


def _death(text: str) -> str:
    if not re.search("[0-9]", text):
        try:
            return values.choice(text, "value for death", OPTIONS["death"])
        except Refusal as refusal:
            raise Refusal(refusal.reason, f"{refusal.hint} Or give a floor, such as -10.") from None
    return str(values.number(text, "the death floor", *NUMBERS["death"]) or "zero")


def _con_bonuses(text: str) -> str:
    rows: dict[int, int] = {}
    for row in text.split(","):
        lowest, colon, bonus = row.partition(":")
        if not colon:
            raise Refusal(f"{quoted(row)} is no CON and bonus", "Write it like con-bonus=3:-3,9:0,12:2.")
        if (con := recruit.READERS["con"](lowest)) in rows:
            raise Refusal(f"CON {con} has two bonuses", "Give it one.")
        rows[con] = recruit.READERS["con_bonus"](bonus)
    return ",".join(f"{con}:{bonus}" for con, bonus in sorted(rows.items()))


def amount(text: str) -> str:
    return dice.amount(text).short


def words_of(text: str) -> str:
    if not (said := " ".join(text.split())) or len(said) > limits.NAME_CHARACTERS:
        raise Refusal(
            f"{quoted(text)} is empty or too long", f"Give 1 to {limits.NAME_CHARACTERS} characters."
        )
    return said


def plain_name(text: str) -> str:
    name = values.hyphenated(words_of(text))
    if not re.fullmatch(r"[^\W\d][-\w']*", name) or name == "none":
        raise Refusal(f"{quoted(text)} cannot be a name here", "Use letters and hyphens, such as left-wing.")
    return name


def _real_date(text: str) -> str:
    try:
        return date.fromisoformat(text.strip()).isoformat()
    except ValueError:
        raise Refusal(
            f"{quoted(text)} is not a real date", "Give that of day 1, like real-time=2026-03-04."
        ) from None


def _one_word(text: str) -> str:
    if not re.fullmatch(r"\w{1,40}", word := text.strip().casefold()):
        raise Refusal(f"{quoted(text)} is not one word", "List single words, such as fire,acid,silver.")
    return word


def _consequence(text: str) -> str:
    return DEAD if text.strip().lower() == DEAD else values.condition(text)


OPTION_READERS: dict[str, Reader] = {
    **{key: partial(values.choice, what=f"value for {key}", choices=OPTIONS[key]) for key in OPTIONS},
    **{key: values.between(key, *bounds) for key, bounds in NUMBERS.items()},
    "death": _death,
    "luck-cap": _or_none(values.between("luck-cap", *NUMBERS["luck-cap"])),
    "real-time": _or_none(_real_date),
    "burns": _several(_one_word),
    "con-bonus": _or_none(_con_bonuses),
}
KEY_READERS: dict[str, dict[str, Reader]] = {
    "classes": {
        "hit-die": _or_none(recruit.hit_die),
        "save": _or_none(recruit.READERS["save"]),
        "hp": _or_none(values.between("hp", 1, MOST_CLASS_HP)),
        "hp-per-level": _or_none(values.between("hp-per-level", 0, MOST_CLASS_HP)),
    },
    "cures": {
        "by": words_of,
        "heals": _or_none(amount),
        "drain": values.fixed_span,
        "title": _or_none(words_of),
        "all-but": values.yes_or_no,
        "daily-per-level": _or_none(values.between("daily-per-level", 1, limits.AMOUNT)),
    },
    "conditions": {
        **dict.fromkeys(("effect", "with"), _or_none(words_of)),
        **dict.fromkeys(("unconscious", "fatal", "maims", "injury", "passes-to-healer"), values.yes_or_no),
        **dict.fromkeys(("hurts", "heals", "temp"), _or_none(amount)),
        **dict.fromkeys(("for", "lasts"), _or_none(values.span)),
        **{key: _or_none(values.between(key, 0, limits.SCORE), 0) for key in ("penalty", "bonus")},
        "bleeds": _or_none(values.between("bleeds", 0, limits.AMOUNT), 0),
        "every": _or_none(values.fixed_span),
        "ended-by": _several(partial(values.choice, what="remedy", choices=get_args(Remedy))),
    },
    "locations": {"part": plain_name, "paralysis": _several(_consequence), "death": _several(_consequence)},
}
NAME_READERS: dict[str, Reader] = {
    "classes": words_of,
    "cures": plain_name,
    "conditions": lambda text: values.condition(words_of(text)),
    "locations": lambda text: str(values.number(text, "a location's card", 2, 10)),
}
