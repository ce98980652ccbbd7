"""What the readers of every kind of calendar share."""

import re
from typing import NamedTuple, TypeVar

import msgspec

from ledger import limits
from ledger.errors import Refusal, excerpt, quoted
from projections.engine.calendar import Calendar, Cycle, Leap, Month, Place

T = TypeVar("T")

YEAR_ONE = Place(1, 0, 0)
GREGORIAN_LEAPS = "400,!100,4"


class FoundCalendar(NamedTuple):
    """Unless it is `dated`, the calendar's start is only a stand-in. `unused` names no day."""

    calendar: Calendar
    dated: bool
    unused: tuple[str, ...] = ()


def shaped(data: object, shape: type[T]) -> T:
    try:
        # Not strict, since web forms save numbers as text.
        return msgspec.convert(data, shape, strict=False)
    except msgspec.ValidationError as error:
        fault = excerpt(str(error).replace("$.", ""), 200)
        raise Refusal(
            f"it is not laid out as a calendar: {fault}", "Mend that place; lists count from 0."
        ) from None


def tidy(name: str) -> str:
    return " ".join(name.replace("\0", "").split())


def cycles(rule: str | int, offset: int) -> tuple[Cycle, ...]:
    """Reads 400,!100,4. The longest interval decides first, ! takes years out, and + ignores the offset."""
    found = []
    for part in str(rule).replace(" ", "").split(","):
        if not re.fullmatch(r"(?:!?\+?|\+!)[1-9][0-9]{0,8}", part):
            raise Refusal(f"{quoted(rule)} is not a leap rule", 'Write it like 4, or "400,!100,4".')
        every = int(part.lstrip("!+"))
        found.append(Cycle(every, 0 if "+" in part else offset % every, "!" not in part))
    if len(found) > limits.LEAP_INTERVALS:
        raise Refusal(f"{quoted(rule)} has more than {limits.LEAP_INTERVALS} intervals", "Use fewer.")
    return tuple(sorted(found, key=lambda each: -each.every))


def places_in_cycle(rule: str | int, years: int) -> tuple[Cycle, ...]:
    """Reads 3,6,8 as those years of every so many. A cycle is never shorter than its first."""
    written = str(rule).replace(" ", "").split(",")
    if not all(re.fullmatch(r"[0-9]{1,9}", each) for each in written):
        raise Refusal(f"{quoted(rule)} is not a list of years in a cycle", 'Write it like "3,6,8".')
    every = max(years, min(map(int, written)))
    if not 0 < every <= limits.YEAR_NUMBER:
        raise Refusal(f"the cycle of {quoted(rule)} has no usable length", "Give its years as the offset.")
    return tuple(Cycle(every, place) for place in sorted({int(each) % every for each in written}))


def gained_in_week(calendar: Calendar) -> list[Leap]:
    """The leaps that move the weekdays of later years."""
    return [leap for month in calendar.months if month.in_week for leap in month.leaps]


def week_runs_on(calendar: Calendar) -> bool:
    in_week = (month for month in calendar.months if month.in_week)
    return bool(calendar.weekdays) and any(month.first_weekday is None for month in in_week)


def with_weekday(calendar: Calendar, place: Place, weekday: int) -> Calendar:
    return msgspec.structs.replace(calendar, first_weekday=calendar.first_weekday_if(place, weekday))


def require_earthly_day(hours: int, minutes: int, settings: str) -> None:
    if (hours, minutes) != (24, 60):
        raise Refusal(
            f"a day of {hours} hours of {minutes} minutes cannot be honoured",
            f"The ledger's day has 24 hours of 60. To take the dates alone, set {settings} to those.",
        )


# The one calendar that is built in. Its rule runs back before 1582, as ISO 8601's does.
_MONTHS = (
    Month("January", 31),
    Month("February", 28, (Leap(1, cycles(GREGORIAN_LEAPS, 0)),)),
    Month("March", 31),
    Month("April", 30),
    Month("May", 31),
    Month("June", 30),
    Month("July", 31),
    Month("August", 31),
    Month("September", 30),
    Month("October", 31),
    Month("November", 30),
    Month("December", 31),
)
_WEEK = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
GREGORIAN = with_weekday(Calendar("Gregorian", _MONTHS, YEAR_ONE, _WEEK), YEAR_ONE, _WEEK.index("Monday"))
