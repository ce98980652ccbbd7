"""The calendar in force."""

from ledger.dates import date_text
from ledger.queries.almanac import Almanac
from ledger.views.prose.almanac import month_text
from ledger.views.terminal.screen import Screen


def draw(screen: Screen, almanac: Almanac) -> None:
    calendar = almanac.in_force
    if calendar is None:
        screen.say(f"There is no calendar, so days go by number: it is day {almanac.day}.")
        screen.say("Set one with `calendar FILE` or `calendar gregorian --start DATE`.")
        return
    screen.say(f"Calendar: {calendar.name}")
    screen.say(f"Day 1 is {date_text(1, calendar, weekday=True)}.")
    if almanac.day > 1:
        screen.say(f"It is now day {almanac.day}: {date_text(almanac.day, calendar, weekday=True)}.")
    if calendar.weekdays:
        screen.say(f"The week: {', '.join(calendar.weekdays)}")
    screen.say("The year:")
    for month in calendar.months:
        screen.say(month_text(month, calendar), lead="  ")
