"""Whether a calendar names every day, and each in one way."""

from ledger import limits
from ledger.errors import Refusal, quoted
from ledger.parsing import dates
from projections.engine.calendar import Calendar, Leap, Month, Place


def check_shape(calendar: Calendar) -> None:
    """All but the start. No arithmetic is safe on a calendar until this has passed."""
    months = calendar.months
    if not any(month.longest > 0 for month in months):
        raise Refusal("the calendar has no days", "Give it at least one month, with at least one day.")
    if max(len(months), len(calendar.weekdays)) > limits.MONTHS:
        raise Refusal(f"the calendar has more than {limits.MONTHS} months or weekdays", "Give it fewer.")
    for name in (calendar.name, *calendar.weekdays, *(month.name for month in months)):
        if not dates.key(name) or max(len(name), len(dates.key(name))) > limits.NAME_CHARACTERS:
            raise Refusal(
                f"{quoted(name)} cannot be a name in a calendar",
                f"Give 1 to {limits.NAME_CHARACTERS} characters.",
            )
    seen = set()
    for month in months:
        if dates.key(month.name) in seen:
            raise Refusal(f"two months or festivals are named {month.name}", "Give each a name of its own.")
        seen.add(dates.key(month.name))
        _check_month(month, len(calendar.weekdays))
    for month in months:
        stem, _, number = dates.key(month.name).rpartition(" ")
        if stem in seen and number.lstrip("-").isdecimal():
            raise Refusal(f"{quoted(month.name)} could be taken for another month and a year", "Rename it.")
    if not any(month.shortest and not month.festival for month in months):
        raise Refusal("no month comes in every year", "Give it one that is no festival and always has days.")


def _check_month(month: Month, week: int) -> None:
    if month.shortest < 0 or month.longest < 1:
        raise Refusal(f"{month.name} has no days", "Give it at least one, or take it out.")
    if month.first_number < 0 or month.first_number + month.longest - 1 > limits.MONTH_DAYS:
        raise Refusal(f"{month.name} has days numbered outside 0 to {limits.MONTH_DAYS:,}", "Shorten it.")
    if month.first_weekday is not None and not 0 <= month.first_weekday < week:
        raise Refusal(
            f"{month.name} begins on a weekday that the week lacks", "Choose one of the week's days."
        )
    if len(month.leaps) > limits.LEAP_INTERVALS or not all(map(_is_countable, month.leaps)):
        raise Refusal(
            f"the leap rules of {month.name} cannot be honoured",
            f"Give at most {limits.LEAP_INTERVALS}, each with intervals of a year or more,"
            f" or with up to {limits.LEAPS_IN_A_CYCLE} leap years in one cycle.",
        )


def _is_countable(leap: Leap) -> bool:
    """Intervals of different lengths overlap, in a number of ways that doubles with each."""
    lengths = {each.every for each in leap.cycles}
    most = limits.LEAPS_IN_A_CYCLE if len(lengths) == 1 else limits.LEAP_INTERVALS
    return 0 < len(leap.cycles) <= most and min(lengths) > 0


def check(calendar: Calendar) -> None:
    check_shape(calendar)
    if not exists(calendar.start, calendar):
        raise Refusal("the calendar's start is not one of its days", "Give one with --start DATE.")
    if abs(calendar.start.year) > limits.YEAR_NUMBER:
        raise Refusal(f"the year is past the limit of {limits.YEAR_NUMBER:,}", "Start in a year nearer to 0.")
    for index, month in enumerate(calendar.months):
        if not dates.reads_back(Place(calendar.start.year, index, 0), calendar):
            raise Refusal(f"a date in {quoted(month.name)} could be taken for another", "Rename it.")


def exists(place: Place, calendar: Calendar) -> bool:
    months = calendar.months
    return 0 <= place.month < len(months) and 0 <= place.day < months[place.month].length(place.year)
