"""The calendar in force, and where the campaign stands in it."""

from msgspec import Struct, convert

from ledger.queries.result import Internal
from projections.engine.calendar import Calendar, Cycle, Leap, Month


class CalendarDay(Struct):
    """A festival's name is its `month`."""

    year: int
    month: str
    day: int
    weekday: str | None
    festival: bool


class LeapDays(Struct):
    days: int
    when: str


class ListedMonth(Struct):
    """`days` is its length in a year when none of its `leaps` falls."""

    name: str
    days: int
    leaps: list[LeapDays]
    festival: bool
    in_week: bool


class ListedCalendar(Struct):
    name: str
    start: CalendarDay
    today: CalendarDay
    weekdays: list[str]
    months: list[ListedMonth]


class Almanac(Struct):
    in_force: Internal[Calendar | None]
    day: int
    calendar: ListedCalendar | None = None

    def __post_init__(self) -> None:
        if calendar := self.in_force:
            start, today = (
                convert(calendar.date_of(day), CalendarDay, from_attributes=True) for day in (1, self.day)
            )
            months = list(map(_listed, calendar.months))
            self.calendar = ListedCalendar(calendar.name, start, today, list(calendar.weekdays), months)


def _listed(month: Month) -> ListedMonth:
    leaps = [LeapDays(leap.days, leap_years(leap)) for leap in month.leaps]
    return ListedMonth(month.name, month.days, leaps, month.festival, month.in_week)


def leap_years(leap: Leap) -> str:
    """From the commonest cycle to the rarest, which has the last word."""
    said: list[str] = []
    for cycle in reversed(leap.cycles):
        if said or cycle.leap:
            opening = "but not " if not cycle.leap else "and " if said else ""
            said.append(opening + _cycle(cycle))
    return ", ".join(said) or "in no year"


def _cycle(cycle: Cycle) -> str:
    if cycle.every == 1:
        return "every year"
    return f"every {cycle.every} years" + (f" from year {cycle.offset}" if cycle.offset else "")
