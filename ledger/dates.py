"""A day of the campaign in words that can be typed back."""

from projections.engine.calendar import Calendar
from projections.engine.clock import day_of, time_of


def date_text(day: int, calendar: Calendar | None, weekday: bool = False) -> str:
    if calendar is None:
        return f"day {day}"
    from ledger.parsing.dates import spelled

    place = calendar.place_of(day)
    name = calendar.weekday_at(place) if weekday else None
    return f"{name}, {spelled(place, calendar)}" if name else spelled(place, calendar)


def moment(clock: int, calendar: Calendar | None, weekday: bool = False) -> str:
    return f"{date_text(day_of(clock), calendar, weekday)} {time_of(clock)}"
