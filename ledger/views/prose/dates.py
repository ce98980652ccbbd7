"""A day of the campaign in words that can be typed back."""

from ledger.parsing.dates import spelled
from projections.engine.calendar import Calendar


def date_text(day: int, calendar: Calendar | None, weekday: bool = False) -> str:
    if calendar is None:
        return f"day {day}"
    place = calendar.place_of(day)
    name = calendar.weekday_at(place) if weekday else None
    return f"{name}, {spelled(place, calendar)}" if name else spelled(place, calendar)
