"""A calendar from Simple Calendar, the Foundry VTT module, in the shape that its version 2 exports."""

from typing import Any

from msgspec import Struct, field

from ledger.errors import Refusal, quoted
from ledger.parsing.calendars import parts, soundness
from projections.engine.calendar import Calendar, Cycle, Leap, Month, Place


class _Month(Struct, rename="camel"):
    name: str
    number_of_days: int
    number_of_leap_year_days: int | None = None
    numeric_representation_offset: int = 0
    intercalary: bool = False
    intercalary_include: bool = False
    # Counts from 1, and moves no other month.
    starting_weekday: int | None = None


class _Weekday(Struct):
    name: str


class _LeapYear(Struct, rename="camel"):
    rule: str = "none"
    custom_mod: int = 0
    starting_year: int = 0


class _Year(Struct, rename="camel"):
    """The first day of `year_zero` falls on `first_weekday`, which counts from 0."""

    first_weekday: int = 0
    year_zero: int = 0
    year_names: tuple[Any, ...] = ()


class _Time(Struct, rename="camel"):
    hours_in_day: int = 24
    minutes_in_hour: int = 60


class _Date(Struct):
    """Its month and day count from 0."""

    year: int
    month: int
    day: int


class _File(Struct, rename="camel"):
    months: tuple[_Month, ...]
    name: str = ""
    weekdays: tuple[_Weekday, ...] = ()
    leap_year: _LeapYear = field(default_factory=_LeapYear)
    year: _Year = field(default_factory=_Year)
    time: _Time = field(default_factory=_Time)
    current_date: _Date | None = None
    moons: Any = None
    seasons: Any = None


def read(data: object, name: str) -> parts.FoundCalendar:
    file = parts.shaped(data, _File)
    parts.require_earthly_day(
        file.time.hours_in_day, file.time.minutes_in_hour, "hoursInDay and minutesInHour"
    )
    cycles = _cycles(file.leap_year)
    listed = [_month(each, cycles, bool(file.weekdays)) for each in file.months]
    # The module passes over a month that never has a day.
    kept = [index for index, month in enumerate(listed) if month.days or month.leaps]
    now = file.current_date
    start = (
        Place(now.year, kept.index(now.month) if now.month in kept else -1, now.day)
        if now
        else parts.YEAR_ONE
    )
    week = tuple(parts.tidy(each.name) for each in file.weekdays)
    calendar = Calendar(parts.tidy(file.name) or name, tuple(listed[index] for index in kept), start, week)
    soundness.check_shape(calendar)
    first = file.year.first_weekday + _slip(calendar, file.leap_year.starting_year, file.year.year_zero)
    calendar = parts.with_weekday(calendar, Place(file.year.year_zero, 0, 0), first)
    extras = {"moons": file.moons, "seasons": file.seasons, "year names": file.year.year_names}
    return parts.FoundCalendar(
        calendar, now is not None, tuple(what for what, held in extras.items() if held)
    )


def _slip(calendar: Calendar, starting_year: int, year_zero: int) -> int:
    """The weekdays that the module gains on a true count, in every year after 0 and `starting_year`.

    It takes a `year_zero` of 0 for a leap year, and counts a leap year up to `starting_year` as already past.
    """
    leaps = parts.gained_in_week(calendar)
    gained = sum(leap.days for leap in leaps)
    if not parts.week_runs_on(calendar) or not gained % len(calendar.weekdays):
        return 0
    if calendar.start.year <= max(starting_year, 0) and (starting_year or year_zero < 0):
        setting = f"a startingYear of {starting_year}" if starting_year else f"a yearZero of {year_zero}"
        raise Refusal(
            f"with {setting}, Simple Calendar breaks the week around leap years until year"
            f" {max(starting_year, 0) + 1}, which cannot be honoured",
            "Export it with a current year after 0, and an earlier leap year than that as the starting year.",
        )
    return gained * ((year_zero == 0) - (year_zero <= starting_year and leaps[0].falls_in(year_zero)))


def _cycles(leap: _LeapYear) -> tuple[Cycle, ...]:
    match leap.rule:
        case "none":
            return ()
        case "gregorian":
            return parts.cycles(parts.GREGORIAN_LEAPS, leap.starting_year)
        case "custom":
            return parts.cycles(leap.custom_mod, leap.starting_year) if leap.custom_mod > 0 else ()
    raise Refusal(f"the leap rule {quoted(leap.rule)} cannot be honoured", "Use none, gregorian or custom.")


def _month(month: _Month, cycles: tuple[Cycle, ...], has_week: bool) -> Month:
    days, in_leap_year = month.number_of_days, month.number_of_leap_year_days
    gained = 0 if in_leap_year is None else in_leap_year - days
    return Month(
        parts.tidy(month.name),
        days,
        (Leap(gained, cycles),) if gained and cycles else (),
        month.intercalary,
        month.intercalary_include or not month.intercalary,
        month.starting_weekday - 1 if has_week and month.starting_weekday is not None else None,
        1 + month.numeric_representation_offset,
    )
