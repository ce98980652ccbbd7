"""The calendar in force, in the contract's shape."""

from ledger.queries.almanac import Almanac
from ledger.views.json import contract, parts
from ledger.views.prose.almanac import leap_years
from projections.engine.calendar import Calendar, Month


def almanac(found: Almanac) -> contract.Almanac:
    calendar = found.calendar
    return contract.Almanac(found.today, _calendar(calendar, found.today) if calendar else None)


def _calendar(calendar: Calendar, today: int) -> contract.Calendar:
    start, now = (parts.filled(contract.CalendarDay, calendar.date_of(day)) for day in (1, today))
    return contract.Calendar(
        calendar.name, start, now, list(calendar.weekdays), list(map(_month, calendar.months))
    )


def _month(month: Month) -> contract.Month:
    leaps = [contract.LeapDays(leap.days, leap_years(leap)) for leap in month.leaps]
    return parts.filled(contract.Month, month, leaps=leaps)
