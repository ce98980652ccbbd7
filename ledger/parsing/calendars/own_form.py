"""A calendar in the ledger's own TOML. docs/calendars.md describes it."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ledger.errors import Refusal, did_you_mean, quoted
from ledger.parsing import dates
from ledger.parsing.calendars import parts, soundness
from projections.engine.calendar import Calendar, Leap, Month


class _Month(Struct):
    name: str
    days: int | None = None
    leap_days: int = 0
    festival: bool = False
    in_week: bool | None = None


class _File(Struct):
    name: str = ""
    months: tuple[dict[str, Any], ...] = ()
    weekdays: tuple[str, ...] = ()
    week_restarts: bool = False
    leap_every: int | str | None = None
    leap_offset: int = 0
    year_zero: bool = True
    # TOML makes a date of 1495-05-04.
    start: Any = None
    start_weekday: str | None = None


def read(data: dict[str, Any], name: str) -> parts.FoundCalendar:
    file = parts.shaped(_known_keys(data, _File), _File)
    months = []
    for number, each in enumerate(file.months, 1):
        try:
            months.append(_month(parts.shaped(_known_keys(each, _Month), _Month), file))
        except Refusal as refusal:
            raise refusal.within(f"month {number}") from None
    week = tuple(map(parts.tidy, file.weekdays))
    calendar = Calendar(parts.tidy(file.name) or name, tuple(months), parts.YEAR_ONE, week, 0, file.year_zero)
    soundness.check_shape(calendar)
    if (file.leap_every is not None or file.leap_offset) and not any(month.leaps for month in months):
        raise Refusal("there is a leap rule, but no month has leap_days", "Give one leap_days = 1.")
    calendar = parts.with_weekday(calendar, parts.YEAR_ONE, 0)
    if file.start is not None:
        calendar = replace(calendar, start=dates.place_of_date(str(file.start), calendar))
    if file.start_weekday is not None:
        calendar = _on_weekday(calendar, file.start_weekday, file)
    return parts.FoundCalendar(calendar, file.start is not None)


def _known_keys(table: dict[str, Any], shape: type[Struct]) -> dict[str, Any]:
    known, found = shape.__struct_fields__, {}
    for typed, value in table.items():
        key = typed.lower().replace("-", "_")
        if key in found:
            raise Refusal(f"{key} is given twice", "Keep one.")
        if key not in known:
            misplaced = "It belongs above the first [[months]]. " if key in _File.__struct_fields__ else ""
            raise Refusal(
                f"unknown key {quoted(typed)}",
                f"{misplaced or did_you_mean(key, known)}The keys here are {', '.join(known)}.",
            )
        found[key] = value
    return found


def _month(month: _Month, file: _File) -> Month:
    name, days, leaps = parts.tidy(month.name), month.days, list[Leap]()
    if days is None:
        if not month.festival:
            raise Refusal(f"{quoted(name)} has no days", "Give it days = 30, or make it a festival = true.")
        days = 0 if month.leap_days else 1
    if month.leap_days:
        if file.leap_every is None:
            raise Refusal(
                f"{quoted(name)} has leap_days, but no year is a leap year", "Put leap_every = 4 at the top."
            )
        leaps.append(Leap(month.leap_days, parts.cycles(file.leap_every, file.leap_offset)))
    in_week = not month.festival if month.in_week is None else month.in_week
    restarts = file.week_restarts and in_week and file.weekdays
    return Month(name, days, tuple(leaps), month.festival, in_week, 0 if restarts else None)


def _on_weekday(calendar: Calendar, typed: str, file: _File) -> Calendar:
    keys = list(map(dates.key, calendar.weekdays))
    if file.start is None:
        raise Refusal("there is a start_weekday, but no start", "Give the date that falls on it as start.")
    if dates.key(typed) not in keys:
        raise Refusal(
            f"start_weekday {quoted(typed)} is not in the week",
            f"{did_you_mean(typed, calendar.weekdays)}Name one of the weekdays.",
        )
    index = keys.index(dates.key(typed))
    calendar = parts.with_weekday(calendar, calendar.start, index)
    if (actual := calendar.weekday_at(calendar.start)) != calendar.weekdays[index]:
        raise Refusal(
            f"the start falls on {actual or 'no weekday'}, not on {typed}", "Leave start_weekday out."
        )
    return calendar
