"""The other values in a command: numbers, names, cards, lengths of time and options."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from ledger import limits
from ledger.errors import Refusal, Unreadable, did_you_mean, quoted
from ledger.parsing import dice
from projections.engine import clock
from projections.engine.clock import UNITS
from projections.engine.dice import Dice
from projections.rulebook.sheet import Talent
from projections.rulebook.tables import TALENT_TYPES, TIER_NAMES

SPELLINGS = {
    "paralyzed": "paralysed",
    "disemboweled": "disembowelled",
    "blind": "blindness",
    "deaf": "deafness",
}


def number(text: str, what: str, lowest: int, highest: int) -> int:
    tidy = text.strip().replace("−", "-").replace("–", "-")
    hint = f"Give a whole number from {lowest:,} to {highest:,}."
    if not re.fullmatch(r"[+-]?[0-9]{1,30}", tidy):
        raise Refusal(f"{what} cannot be {quoted(text)}", hint)
    value = int(tidy)
    if not lowest <= value <= highest:
        raise Refusal(f"{what} cannot be {'negative: ' if value < 0 <= lowest else ''}{value}", hint)
    return value


def between(what: str, lowest: int, highest: int) -> Callable[[str], int]:
    """A reader of such a number."""
    return lambda text: number(text, what, lowest, highest)


def choice(text: str, what: str, choices: Iterable[str]) -> str:
    known = list(choices)
    if text.strip().lower() not in known:
        raise Refusal(
            f"unknown {what} {quoted(text)}", f"{did_you_mean(text, known)}Choose from {', '.join(known)}."
        )
    return text.strip().lower()


def yes_or_no(text: str) -> bool:
    answer = choice(text, "answer", ("yes", "no", "true", "false", "y", "n", "1", "0"))
    return answer in ("yes", "true", "y", "1")


def free_text(text: str) -> str:
    if len(text) > limits.TEXT_CHARACTERS:
        raise Refusal(f"that text is longer than {limits.TEXT_CHARACTERS:,} characters", "Shorten it.")
    return text


def reason(text: str) -> str:
    if not text.strip():
        raise Refusal("the reason is empty", "Say in a few words why, for whoever reads the log later.")
    return free_text(text)


def new_name(text: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", text).split())
    if not name or len(name) > limits.NAME_CHARACTERS:
        raise Refusal(f"{quoted(name)} cannot be a name", f"Give 1 to {limits.NAME_CHARACTERS} characters.")
    if name.startswith("-") or re.fullmatch(r"\+?[0-9]+|\*+", name):
        raise Refusal(
            f"{quoted(name)} would be taken for a number or an option", "Start the name with a letter."
        )
    return name


def hyphenated(text: str) -> str:
    return re.sub(r"[\s_]+", "-", text.strip().lower())


def condition(text: str) -> str:
    name = hyphenated(text)
    if name in ("", "none", "dead") or "," in name or len(name) > limits.NAME_CHARACTERS:
        raise Refusal(
            f"{quoted(text)} cannot be a condition", "Name one, such as disease. For death, use `kill`."
        )
    return SPELLINGS.get(name, name)


def card(text: str, parts: Mapping[int, str]) -> int:
    for pips, part in parts.items():
        if hyphenated(text) in (str(pips), part):
            return pips
    raise Refusal(
        f"there is no location card {quoted(text)}", f"Give 2 to 10, or one of {', '.join(parts.values())}."
    )


def duration_rounds(text: str) -> int:
    count, unit = _count_and_unit(text, r"\S*?[0-9]")
    try:
        units = number(count, "a length of time", 1, 10**30)
    except Refusal as refusal:
        raise Refusal(refusal.reason, "Give a whole number, 1 or more, as in 3 days.") from None
    return _within_a_century(text, units * UNITS[unit])


def span(text: str) -> str:
    """A length of time that may be dice, as the log spells it: d6+6 turns."""
    count, unit = _count_and_unit(text, r".*?[0-9)%]")
    units = dice.amount(count) if re.search("[d(]", count) else Dice((), duration_rounds(text) // UNITS[unit])
    if units.lowest < 1:
        raise Refusal(f"{quoted(text)} could come to no time at all", "Give dice that show at least 1.")
    _within_a_century(text, units.highest * UNITS[unit])
    return f"{units.short} {unit}{'s' if units.highest > 1 else ''}"


def fixed_span(text: str) -> str:
    """One with no dice. A bare unit is one of it, as in --every day."""
    text = f"1 {text}" if text.strip().isalpha() else text
    duration_rounds(text)
    return span(text)


def _count_and_unit(text: str, count: str) -> tuple[str, str]:
    found = re.fullmatch(rf"\s*({count}|an?\s)\s*([a-z]+?)s?\s*", text.lower()[:100])
    if not found:
        raise Unreadable(
            f"{quoted(text)} is not a length of time", "Write it like 3 rounds, 2 hours or 1 week."
        )
    if found[2] not in UNITS:
        raise Unreadable(
            f"unknown unit of time {quoted(found[2])}",
            f"{did_you_mean(found[2], UNITS)}Choose from {', '.join(UNITS)}.",
        )
    return "1" if found[1].strip() in ("a", "an") else found[1], found[2]


def _within_a_century(text: str, rounds: int) -> int:
    if rounds > limits.STEP_ROUNDS:
        raise Refusal(f"{quoted(text)} is past the limit of 100 years in one step", "Take smaller steps.")
    return rounds


def whole_days(text: str) -> int:
    days, left = divmod(duration_rounds(text), clock.DAY)
    if left:
        raise Refusal(
            f"{quoted(text)} is not a whole number of days", "Give days or weeks; `wait` passes less."
        )
    return days


def minute_of_day(text: str) -> int:
    named = {"noon": "12:00", "midnight": "00:00", "24:00": "00:00"}.get(text.lower(), text)
    found = re.fullmatch(r"([01]?[0-9]|2[0-3])[:.]([0-5][0-9])", named)
    if not found:
        raise Refusal(f"{quoted(text)} is not a time of day", "Write it like 06:30 or 18:00.")
    return int(found[1]) * clock.HOUR + int(found[2])


def entry_number(text: str) -> int:
    if not re.fullmatch(r"#?[0-9]{1,15}", text.strip()):
        raise Refusal(f"there is no entry {quoted(text)}", "Give an entry's number; `log` lists them.")
    return int(text.strip().lstrip("#"))


class GameTime(NamedTuple):
    """With no minute, the end of that day."""

    date: str
    minute: int | None


def moment(text: str) -> int | GameTime:
    if text.strip().isdecimal():
        return entry_number(text)
    if not re.search(r"[^\W\d]|[0-9]-[0-9]", text):
        raise Refusal(f"{quoted(text)} is no entry and no time", 'Write --at 12 or --at "day 3 14:00".')
    return GameTime(*date_and_time(text))


def key_and_value(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not equals:
        raise Refusal(f"{quoted(text)} is not KEY=VALUE", "Write it like hp=12, with no spaces around the =.")
    return key.strip().lower().replace("-", "_"), value.strip()


def talent(text: str) -> Talent:
    parts = [part.strip() for part in text.lower().split(":")]
    if len(parts) != 3:
        raise Refusal(f"{quoted(text)} is not a talent", "Write TYPE:TIER:HP, like common:expert:2.")
    kind = choice(parts[0], "talent type", TALENT_TYPES)
    if parts[1].isalpha():
        tier = TIER_NAMES[choice(parts[1], "tier", TIER_NAMES)]
    else:
        tier = number(parts[1], "a talent's tier", 1, 7)
    return Talent(kind, tier, number(parts[2], "a talent's HP a tier", 1, 3))


def pool_or_number(text: str) -> tuple[int, ...] | int:
    return (
        dice.pool(text)
        if "d" in text.lower()
        else number(text, "a fixed defence or armour", 0, limits.AMOUNT)
    )


def date_and_time(text: str) -> tuple[str, int | None]:
    """Either may be missing, but not both."""
    date, _, last = text.strip().rpartition(" ")
    if (
        last.lower() in ("noon", "midnight", "")
        or re.fullmatch(r"[0-9]+(?:[:.][0-9]+)+", last)
        or (last.isdecimal() and not date)
    ):
        return date.rstrip(", "), minute_of_day(last)
    return text.strip(), None


def party_name(text: str) -> str:
    if (name := new_name(text)).casefold() == "none" or "*" in name:
        raise Refusal(f"{quoted(text)} cannot be a party's name", "Choose another, such as Tuesday.")
    return name
