"""A calendar exported from Fantasy-Calendar."""

from html import unescape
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
    week: tuple[str, ...] | None = None


class _LeapDay(Struct):
    """An intercalary one stands outside the week, after day `day` of its timespan."""

    timespan: int
    name: str = ""
    interval: int | str = 1
    offset: int = 0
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
    calendar = parts.with_weekday(calendar, Place(0 if has_zero else 1, 0, 0), year.first_day - 1)
    if now := file.dynamic_data:
        calendar = replace(calendar, start=_place(now, spans, calendar.counted_year(now.year)))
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


def _recurring(name: str, days: int, cycles: tuple[Cycle, ...]) -> Month:
    return Month(_name(name), days) if cycles == EVERY_YEAR else Month(_name(name), 0, (Leap(days, cycles),))


def _pieces(index: int, year: _YearData) -> list[Month]:
    """A timespan, with its intercalary days as festivals on either side."""
    span = year.timespans[index]
    own = sorted((day for day in year.leap_days if day.timespan == index), key=lambda day: day.day)
    month = _recurring(span.name, span.length, parts.cycles(span.interval, span.offset))
    if month.leaps and own:
        raise _cannot("leap day", own[0].name, "is in a month that itself leaps", "Move it to another month.")
    ordinary = span.type == "month"
    if not ordinary:
        # Among festival days, one with a name is a festival of its own, and comes after them.
        own = [
            replace(day, intercalary=bool(day.name) and not day.removes_day, day=limits.MONTH_DAYS)
            for day in own
        ]
    added = [
        Leap(-1 if day.removes_day else 1, parts.cycles(day.interval, day.offset))
        for day in own
        if not day.intercalary
    ]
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
        festival = _recurring(day.name, 1, parts.cycles(day.interval, day.offset))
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
