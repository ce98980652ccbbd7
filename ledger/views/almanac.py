"""The calendar in force, with its months and leap years."""

from ledger.dates import date_text
from ledger.queries.almanac import Almanac, leap_years
from ledger.views.medium import Medium
from ledger.views.prose.wording import counted
from projections.engine.calendar import Calendar, Leap, Month


def draw(out: Medium, almanac: Almanac) -> None:
    calendar = almanac.in_force
    if calendar is None:
        out.say(f"There is no calendar, so days go by number: it is day {almanac.day}.")
        out.say("Set one with `calendar FILE` or `calendar gregorian --start DATE`.")
        return
    out.say(f"Calendar: {calendar.name}")
    out.say(f"Day 1 is {date_text(1, calendar, weekday=True)}.")
    if almanac.day > 1:
        out.say(f"It is now day {almanac.day}: {date_text(almanac.day, calendar, weekday=True)}.")
    if calendar.weekdays:
        out.say(f"The week: {', '.join(calendar.weekdays)}")
    out.say("The year:")
    for month in calendar.months:
        out.say(month_text(month, calendar), lead="  ")


def month_text(month: Month, calendar: Calendar) -> str:
    lengths = [counted(month.days, "day")] if month.days else []
    lengths += [_leap(leap, bool(month.days)) for leap in month.leaps]
    facts = ["festival"] if month.festival else []
    facts += lengths
    if month.first_number != 1:
        facts.append(f"numbered from {month.first_number}")
    if calendar.weekdays and not month.in_week:
        facts.append("outside the week")
    elif month.first_weekday is not None:
        facts.append(f"begins on {calendar.weekdays[month.first_weekday]}")
    return f"{month.name}: {'; '.join(facts)}"


def _leap(leap: Leap, besides: bool) -> str:
    days = (
        f"{abs(leap.days)} {'more' if leap.days > 0 else 'fewer'}" if besides else counted(leap.days, "day")
    )
    return f"{days} {leap_years(leap)}"
