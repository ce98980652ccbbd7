"""Reading a date as a referee types it."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ledger import limits
from ledger.errors import Refusal, did_you_mean, quoted, some_of
from projections.engine.calendar import Calendar, Month, Place

_DAY = r"([0-9]{1,9})(?:st|nd|rd|th|\.)?"
_DAY_NUMBER = re.compile(r"day ?(-?[0-9]{1,12})")
_YEAR = r"(-?[0-9]{1,12})"


class Typed(NamedTuple):
    """A month by its index, with the day's and the year's numbers as people say them."""

    month: int
    day: int
    year: int | None


def day_of_date(text: str, calendar: Calendar | None, today: int, ahead: bool) -> int:
    """With no year, the next such day on or after `today` if `ahead`, or else the last on or before it."""
    if found := _DAY_NUMBER.fullmatch(key(text)):
        if int(found[1]) < 1:
            raise Refusal(f"{quoted(text)} is before the campaign began", "Days count from day 1.")
        return int(found[1])
    if calendar is None:
        raise Refusal(
            f"{quoted(text)} is not a day, and the campaign has no calendar",
            "Write it like day 40, or set a calendar with `calendar FILE` or `calendar gregorian`.",
        )
    rest, weekday = _without_weekday(text, calendar)
    typed = _read(rest, calendar)
    day = (
        _nearest(typed, calendar, today, ahead)
        if typed.year is None
        else calendar.day_at(_place(typed, calendar))
    )
    if day < 1:
        raise Refusal(
            f"{quoted(text)} is before the campaign began",
            f"Day 1 is {spelled(calendar.start, calendar)}. Give that date or a later one.",
        )
    _check_weekday(weekday, calendar.place_of(day), calendar)
    return day


def place_of_date(text: str, calendar: Calendar, year: int | None = None) -> Place:
    """Any date of the calendar, in the campaign or not. `year` stands in if the text has none."""
    rest, weekday = _without_weekday(text, calendar)
    typed = _read(rest, calendar)
    if typed.year is None and year is None:
        raise Refusal(f"{quoted(text)} has no year", f"Write it like {spelled(calendar.start, calendar)}.")
    place = _place(typed._replace(year=year) if typed.year is None else typed, calendar)
    _check_weekday(weekday, place, calendar)
    return place


def spelled(place: Place, calendar: Calendar) -> str:
    month = calendar.months[place.month]
    number = "" if month.is_one_day else f"{month.first_number + place.day} "
    return f"{number}{month.name} {calendar.spoken_year(place.year)}"


def reads_back(place: Place, calendar: Calendar) -> bool:
    text, month = key(spelled(place, calendar)), calendar.months[place.month]
    meant = Typed(place.month, month.first_number + place.day, calendar.spoken_year(place.year))
    return not _DAY_NUMBER.fullmatch(text) and _fits(text, calendar) == [meant]


@lru_cache(maxsize=1024)
def key(text: str) -> str:
    """Names match whatever their case, commas, spacing and kind of apostrophe."""
    plain = unicodedata.normalize("NFKC", text).casefold().translate(str.maketrans("’‘−,", "''- "))
    return " ".join(plain.split())


def _without_weekday(text: str, calendar: Calendar) -> tuple[str, str | None]:
    # Only before a comma, since a weekday may be called "4th".
    for weekday in calendar.weekdays:
        *before, rest = text.split(",", weekday.count(",") + 1)
        if before and key(" ".join(before)) == key(weekday) and _fits(key(rest), calendar):
            return rest.strip(), weekday
    return text, None


def _check_weekday(weekday: str | None, place: Place, calendar: Calendar) -> None:
    actual = calendar.weekday_at(place)
    if weekday and weekday != actual:
        raise Refusal(
            f"{spelled(place, calendar)} falls on {actual or 'no weekday'}, not on {weekday}",
            "Check the date, or leave the weekday out.",
        )


def _readings(text: str) -> Iterator[tuple[str, str | None, str | None]]:
    """Each way to split it into a name, a day and a year. A name may itself hold numbers."""
    for year in (f" {_YEAR}", "()"):
        if found := re.fullmatch(rf"(?:the )?{_DAY} (.+){year}", text):
            yield found[2], found[1], found[3] or None
            yield re.sub("^(?:day )?of ", "", found[2]), found[1], found[3] or None
        if found := re.fullmatch(rf"(.+?) (?:the )?{_DAY}{year}", text):
            yield found[1], found[2], found[3] or None
        if found := re.fullmatch(rf"(.+){year}", text):
            yield found[1], None, found[2] or None


def _fits(text: str, calendar: Calendar) -> list[Typed]:
    """Whole names come before beginnings, and a festival's lone number is its year."""
    ranked: dict[tuple[bool, bool], list[Typed]] = {}
    for name, day, year in _readings(text[: 3 * limits.NAME_CHARACTERS]):
        for index, month in enumerate(calendar.months):
            whole = key(month.name)
            begins = not name.isdecimal() and any(
                each.startswith(name.rstrip(".") or name) for each in (whole, whole.removeprefix("the "))
            )
            if (whole == name or begins) and (day or month.is_one_day):
                typed = Typed(index, int(day or month.first_number), int(year) if year else None)
                ranked.setdefault((whole != name, month.is_one_day and bool(day)), []).append(typed)
    if not ranked:
        return []
    inexact = min(ranked)[0]
    best: dict[int, Typed] = {}
    for rank in sorted(ranked):
        for typed in ranked[rank] if rank[0] == inexact else ():
            best.setdefault(typed.month, typed)
    return list(best.values())


def _read(text: str, calendar: Calendar) -> Typed:
    if found := re.fullmatch(rf"{_YEAR}-([0-9]{{1,3}})-([0-9]{{1,4}})", key(text)):
        return _numbered(text, found, calendar)
    fits = _fits(key(text), calendar)
    if len(fits) == 1:
        return fits[0]
    if fits:
        names = some_of(calendar.months[each.month].name for each in fits)
        raise Refusal(f"{quoted(text)} could be in any of {names}", "Type more of the name.")
    name = re.sub(rf"(?<!\S)(?:-?{_DAY}|of|the)(?!\S)", "", key(text)[:300]).strip()
    known = [month.name for month in calendar.months]
    like = f"Write it like {spelled(calendar.start, calendar)}, or day 40."
    if not name or not name[0].isalpha() or any(key(each).startswith(name) for each in known):
        raise Refusal(f"{quoted(text)} does not name one day", like)
    raise Refusal(
        f"{quoted(text)} is not a date in the calendar",
        f"{did_you_mean(name, known)}{like} `calendar` lists the months.",
    )


def _numbered(text: str, found: re.Match[str], calendar: Calendar) -> Typed:
    ordinary = [index for index, month in enumerate(calendar.months) if not month.festival]
    if len(found[1].lstrip("-")) < 3:
        raise Refusal(
            f"{quoted(text)} may not begin with its year", "Name the month, or write it like 0012-05-04."
        )
    if not 1 <= int(found[2]) <= len(ordinary):
        raise Refusal(
            f"the calendar has no month {int(found[2])}",
            f"Write YEAR-MONTH-DAY, with a month from 1 to {len(ordinary)}. Festivals go by name.",
        )
    return Typed(ordinary[int(found[2]) - 1], int(found[3]), int(found[1]))


def _within(typed: Typed, month: Month, length: int, when: str = "") -> int:
    if not length:
        raise Refusal(
            f"there is no {month.name}{when}", "It comes only in some years; `calendar` says which."
        )
    if not 0 <= typed.day - month.first_number < length:
        raise Refusal(
            f"there is no {typed.day} {month.name}{when}",
            f"Its days run from {month.first_number} to {month.first_number + length - 1}{when}.",
        )
    return typed.day - month.first_number


def _place(typed: Typed, calendar: Calendar) -> Place:
    assert typed.year is not None
    if typed.year == 0 and not calendar.has_year_zero:
        raise Refusal("the calendar has no year 0", "The year before 1 is -1.")
    year, month = calendar.counted_year(typed.year), calendar.months[typed.month]
    return Place(year, typed.month, _within(typed, month, month.length(year), f" in {typed.year}"))


def _nearest(typed: Typed, calendar: Calendar, today: int, ahead: bool) -> int:
    month, now = calendar.months[typed.month], calendar.place_of(today)
    within, step = _within(typed, month, month.longest), 1 if ahead else -1
    for year in range(now.year, now.year + step * limits.YEARS_SOUGHT, step):
        place = Place(year, typed.month, within)
        if within < month.length(year) and (place >= now if ahead else place <= now):
            return calendar.day_at(place)
    raise Refusal(
        f"there is no {typed.day} {month.name} within {limits.YEARS_SOUGHT:,} years", "Give the year as well."
    )
