"""A calendar's months and leap years in words."""

from ledger.queries.almanac import leap_years
from ledger.views.prose.wording import counted
from projections.engine.calendar import Calendar, Leap, Month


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
