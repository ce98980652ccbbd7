"""A calendar exported from Fantasy-Calendar."""

from collections import Counter
from html import unescape
from math import lcm
from typing import Any

from msgspec import Struct, field
from msgspec.structs import replace

from ledger import limits
from ledger.errors import Refusal, quoted
from ledger.parsing.calendars import parts, soundness
from projections.engine.calendar import Calendar, Cycle, Leap, Month, Place

EVERY_YEAR = (Cycle(1),)


class _Timespan(Struct):
    name: str
    length: int
    type: str = "month"
    interval: int | str = 1
    offset: int = 0
    cyclic_interval: bool | None = None
    week: tuple[str, ...] | None = None


class _LeapDay(Struct):
    """An intercalary one stands outside the week, after day `day` of its timespan."""

    timespan: int
    name: str = ""
    interval: int | str = 1
    offset: int = 0
    cyclic_interval: bool | None = None
    intercalary: bool = False
    day: int = 0
    not_numbered: bool = False
    adds_week_day: bool = False
    removes_day: bool = False
    removes_week_day: bool = False


class _YearData(Struct):
    """The first year begins on `first_day`, which counts from 1. Without `overflow` each month starts a
    week.
    """

    timespans: tuple[_Timespan, ...]
    leap_days: tuple[_LeapDay, ...] = ()
    global_week: tuple[str, ...] = ()
    first_day: int = 1
    overflow: bool = True


class _EraSettings(Struct):
    restart: bool = False
    ends_year: bool = False
    starting_era: bool = False


class _Era(Struct):
    name: str = ""
    settings: _EraSettings = field(default_factory=_EraSettings)


class _Clock(Struct):
    enabled: bool = True
    hours: int = 24
    minutes: int = 60


class _Settings(Struct):
    year_zero_exists: bool = False


class _Static(Struct):
    year_data: _YearData
    eras: tuple[_Era, ...] = ()
    clock: _Clock = field(default_factory=_Clock)
    settings: _Settings = field(default_factory=_Settings)
    moons: Any = None
    seasons: Any = None


class _Now(Struct):
    """The timespan counts from 0, and the day from 1."""

    year: int
    timespan: int
    day: int


class _File(Struct):
    static_data: _Static
    name: str = ""
    dynamic_data: _Now | None = None
    events: Any = None


def read(data: object, name: str) -> parts.FoundCalendar:
    file = parts.shaped(data, _File)
    static, year = file.static_data, file.static_data.year_data
    _refuse_what_moves_dates(static)
    spans = [_pieces(index, year) for index in range(len(year.timespans))]
    months, has_zero = tuple(month for span in spans for month in span), static.settings.year_zero_exists
    week = tuple(map(_name, year.global_week))
    calendar = Calendar(_name(file.name) or name, months, parts.YEAR_ONE, week, 0, has_zero)
    soundness.check_shape(calendar)
    if now := file.dynamic_data:
        if now.year == 0 and not has_zero:
            raise Refusal("the current year is 0, but year_zero_exists is off", "Change one of them.")
        calendar = replace(calendar, start=_place(now, spans, calendar.counted_year(now.year)))
    first = year.first_day - 1 + _slip(calendar)
    calendar = parts.with_weekday(calendar, Place(0 if has_zero else 1, 0, 0), first)
    seasons = isinstance(static.seasons, dict) and static.seasons.get("data")
    extras = {"moons": static.moons, "seasons": seasons, "eras": static.eras, "events": file.events}
    return parts.FoundCalendar(
        calendar, now is not None, tuple(what for what, held in extras.items() if held)
    )


def _name(text: str) -> str:
    return parts.tidy(unescape(text))


def _cannot(what: str, name: str, does: str, way_out: str) -> Refusal:
    return Refusal(f"the {what} {quoted(_name(name))} {does}, which cannot be honoured", way_out)


def _refuse_what_moves_dates(static: _Static) -> None:
    if static.clock.enabled:
        parts.require_earthly_day(static.clock.hours, static.clock.minutes, "the clock's hours and minutes")
    for era in static.eras:
        if (era.settings.restart or era.settings.ends_year) and not era.settings.starting_era:
            does = "restarts the count of years" if era.settings.restart else "ends a year early"
            raise _cannot(
                "era", era.name, does, "Export it without that setting, and give the year with --start."
            )
    year = static.year_data
    for span in year.timespans:
        if span.type not in ("month", "intercalary"):
            raise _cannot("month", span.name, f"is of the type {quoted(span.type)}", "Make it a month.")
        if span.type == "month" and span.week and span.week != year.global_week:
            raise _cannot("month", span.name, "has a week of its own", "Export it with the common week.")
    for day in year.leap_days:
        if not 0 <= day.timespan < len(year.timespans):
            raise _cannot("leap day", day.name, "belongs to no month", "Put it in one.")
        if (day.adds_week_day or day.removes_week_day) and not day.intercalary:
            raise _cannot(
                "leap day", day.name, "changes the week", "Make it intercalary, or a plain leap day."
            )


def _cycles(leaping: _Timespan | _LeapDay) -> tuple[Cycle, ...]:
    if leaping.cyclic_interval:
        return parts.places_in_cycle(leaping.interval, leaping.offset)
    cycles = parts.cycles(leaping.interval, leaping.offset)
    # There the first that is written decides, and here the longest.
    written = [int(each.strip(" !+")) for each in str(leaping.interval).replace(" ", "").split(",")]
    if written != [each.every for each in cycles] and not all(each.leap for each in cycles):
        raise _cannot(
            "leap rule of", leaping.name, "has its intervals out of order", "Put them longest first."
        )
    return cycles


def _slip(calendar: Calendar) -> int:
    """The weekdays that the program gains after year 0, whose leap days it may show and yet not count."""
    if not (calendar.has_year_zero and parts.week_runs_on(calendar)):
        return 0
    leaps = parts.gained_in_week(calendar)
    slip = sum(leap.days * (_counts_year_zero(leap) - leap.falls_in(0)) for leap in leaps)
    if slip % len(calendar.weekdays) and calendar.start.year <= 0:
        raise Refusal(
            "with year_zero_exists and these leap rules, Fantasy-Calendar breaks the week at the end of"
            " year 0, which cannot be honoured",
            "Export it with a current year of 1 or later, or with no year zero.",
        )
    return slip


def _counts_year_zero(leap: Leap) -> bool:
    """It sums the intervals less their overlaps, and asks only the longest term that has no offset."""
    overlaps, added = list[tuple[int, int]](), list[tuple[int, int]]()
    for cycle in reversed([each for each in leap.cycles if not each.offset]):
        own = Counter[int]()
        for every, sign in overlaps + added:
            own[lcm(every, cycle.every)] -= sign
        overlaps = [term for term in own.items() if term[1]] + overlaps
        added += [(cycle.every, 1)] * cycle.leap
    return max(overlaps + added, key=lambda term: term[0], default=(0, 0))[1] > 0


def _recurring(name: str, days: int, cycles: tuple[Cycle, ...]) -> Month:
    return Month(_name(name), days) if cycles == EVERY_YEAR else Month(_name(name), 0, (Leap(days, cycles),))


def _pieces(index: int, year: _YearData) -> list[Month]:
    """A timespan, with its intercalary days as festivals on either side."""
    span = year.timespans[index]
    own = sorted((day for day in year.leap_days if day.timespan == index), key=lambda day: day.day)
    month = _recurring(span.name, span.length, _cycles(span))
    if month.leaps and own:
        raise _cannot("leap day", own[0].name, "is in a month that itself leaps", "Move it to another month.")
    ordinary = span.type == "month"
    if not ordinary:
        # Among festival days, one with a name is a festival of its own, and comes after them.
        own = [
            replace(day, intercalary=bool(day.name) and not day.removes_day, day=limits.MONTH_DAYS)
            for day in own
        ]
    added = [Leap(-1 if day.removes_day else 1, _cycles(day)) for day in own if not day.intercalary]
    restarts = ordinary and year.global_week and not year.overflow
    month = Month(
        month.name, month.days, (*month.leaps, *added), not ordinary, ordinary, 0 if restarts else None
    )
    before, after = list[Month](), list[Month]()
    for day in (day for day in own if day.intercalary):
        if 0 < day.day < month.longest:
            raise _cannot("leap day", day.name, f"falls inside {month.name}", "Move it to the month's end.")
        if day.day <= 0 and not day.not_numbered:
            raise _cannot("leap day", day.name, f"renumbers {month.name}", "Mark it as not numbered.")
        festival = _recurring(day.name, 1, _cycles(day))
        (after if day.day > 0 else before).append(replace(festival, festival=True, in_week=False))
    return [*before, month, *after]


def _place(now: _Now, spans: list[list[Month]], year: int) -> Place:
    """The day is counted through all the pieces of its timespan."""
    if 0 <= now.timespan < len(spans):
        left = now.day - 1
        for index, month in enumerate(spans[now.timespan], sum(map(len, spans[: now.timespan]))):
            if left < month.length(year):
                return Place(year, index, left)
            left -= month.length(year)
    return Place(year, -1, 0)
