"""The calendar in force."""

from ledger.dates import date_text
from ledger.queries.almanac import Almanac
from ledger.views.medium import Medium
from ledger.views.prose.almanac import month_text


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
