"""A setting's calendar, which names the campaign's days. Its fields are file format: add, never change.

Years are counted here with a year 0. `Date.year` is the number that people say, which may skip it.
"""

from bisect import bisect_right
from collections import Counter
from functools import lru_cache
from math import gcd, lcm

from msgspec import Struct


class Cycle(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Year `offset`, and every so many years before and after it, are leap years, or are not."""

    every: int
    offset: int = 0
    leap: bool = True


class Leap(Struct, frozen=True, forbid_unknown_fields=True):
    """Days that a month gains, or loses, in some years. The first cycle that holds a year decides it."""

    days: int
    cycles: tuple[Cycle, ...]

    def falls_in(self, year: int) -> bool:
        return next((each.leap for each in self.cycles if (year - each.offset) % each.every == 0), False)

    def count_before(self, year: int) -> int:
        """Leap years from year 0 up to that one: negative before year 0."""
        return sum(sign * -((first - year) // every) for every, first, sign in _progressions(self.cycles))


class Month(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A month, or a festival between two. With `first_weekday` it begins on that day of the week."""

    name: str
    days: int
    leaps: tuple[Leap, ...] = ()
    festival: bool = False
    in_week: bool = True
    first_weekday: int | None = None
    first_number: int = 1

    def length(self, year: int) -> int:
        return self.days + sum(leap.days for leap in self.leaps if leap.falls_in(year))

    @property
    def longest(self) -> int:
        return self.days + sum(max(leap.days, 0) for leap in self.leaps)

    @property
    def shortest(self) -> int:
        return self.days + sum(min(leap.days, 0) for leap in self.leaps)

    @property
    def is_one_day(self) -> bool:
        """Such a festival is a date by its name alone."""
        return self.festival and self.longest == 1


class Place(Struct, frozen=True, forbid_unknown_fields=True, order=True):
    """A day as the arithmetic sees it: the month and the day both count from 0."""

    year: int
    month: int
    day: int


class Date(Struct, frozen=True):
    year: int
    month: str
    day: int
    weekday: str | None
    festival: bool


class Calendar(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """`start` is campaign day 1. The first day of year 0 falls on weekday `first_weekday`."""

    name: str
    months: tuple[Month, ...]
    start: Place
    weekdays: tuple[str, ...] = ()
    first_weekday: int = 0
    has_year_zero: bool = True

    def date_of(self, day: int) -> Date:
        place = self.place_of(day)
        month = self.months[place.month]
        number = month.first_number + place.day
        return Date(self.spoken_year(place.year), month.name, number, self.weekday_at(place), month.festival)

    def months_later(self, day: int, months: int) -> int:
        """The same day of a later month, or its last. A festival counts as the end of the month before."""
        if months <= 0:
            return day
        place = self.place_of(day)
        year, ordinary = place.year, self._ordinary_months(place.year)
        ahead = bisect_right(ordinary, place.month) - 1 + months
        if all(month.festival or month.shortest for month in self.months):
            year, ahead = year + ahead // len(ordinary), ahead % len(ordinary)
        while ahead >= len(ordinary):
            year, ahead = year + 1, ahead - len(ordinary)
            ordinary = self._ordinary_months(year)
        last = self.months[ordinary[ahead]].length(year) - 1
        within = last if self.months[place.month].festival else min(place.day, last)
        return self.day_at(Place(year, ordinary[ahead], within))

    def place_of(self, day: int) -> Place:
        left = self._days_before(self.start) + day - 1
        year = _year_holding(self.months, left)
        starts = _month_starts(self.months, year, False)
        month = bisect_right(starts, left) - 1
        return Place(year, month, left - starts[month])

    def first_day_of(self, year: int) -> Place:
        return Place(year, next(index for index, month in enumerate(self.months) if month.length(year)), 0)

    def day_at(self, place: Place) -> int:
        return self._days_before(place) - self._days_before(self.start) + 1

    def weekday_at(self, place: Place) -> str | None:
        month = self.months[place.month]
        if not (self.weekdays and month.in_week):
            return None
        first = month.first_weekday
        if first is None:
            first = self.first_weekday + _month_starts(self.months, place.year, True)[place.month]
        return self.weekdays[(first + place.day) % len(self.weekdays)]

    def first_weekday_if(self, place: Place, weekday: int) -> int:
        """What `first_weekday` must be for that day to fall on that weekday."""
        passed = _month_starts(self.months, place.year, True)[place.month] + place.day
        return (weekday - passed) % len(self.weekdays) if self.weekdays else 0

    def spoken_year(self, year: int) -> int:
        return year if year > 0 or self.has_year_zero else year - 1

    def counted_year(self, spoken: int) -> int:
        return spoken if spoken > 0 or self.has_year_zero else spoken + 1

    def _days_before(self, place: Place) -> int:
        return _month_starts(self.months, place.year, False)[place.month] + place.day

    def _ordinary_months(self, year: int) -> list[int]:
        return [index for index, month in enumerate(self.months) if not month.festival and month.length(year)]


def _year_start(months: tuple[Month, ...], year: int, week_only: bool = False) -> int:
    return sum(
        month.days * year + sum(leap.days * leap.count_before(year) for leap in month.leaps)
        for month in months
        if month.in_week or not week_only
    )


@lru_cache(maxsize=256)
def _month_starts(months: tuple[Month, ...], year: int, week_only: bool) -> tuple[int, ...]:
    """The days from the start of year 0 to each month of that year, and to its end."""
    starts = [_year_start(months, year, week_only)]
    for month in months:
        starts.append(starts[-1] + (month.length(year) if month.in_week or not week_only else 0))
    return tuple(starts)


def _year_holding(months: tuple[Month, ...], days: int) -> int:
    # The mean year lands beside the right one, however far off that is.
    ages = 10**30
    year = days * ages // _month_starts(months, ages, False)[0]
    while _month_starts(months, year, False)[0] > days:
        year -= 1
    while _month_starts(months, year, False)[-1] <= days:
        year += 1
    return year


@lru_cache(maxsize=256)
def _progressions(cycles: tuple[Cycle, ...]) -> tuple[tuple[int, int, int], ...]:
    """Leap years by inclusion and exclusion: each (every, first year, how many times it counts)."""
    signs = Counter[tuple[int, int]]()
    for cycle in reversed(cycles):
        own = (cycle.every, cycle.offset % cycle.every)
        for other, sign in list(signs.items()):
            if shared := _overlap(own, other):
                signs[shared] -= sign
        signs[own] += cycle.leap
    return tuple((every, first, sign) for (every, first), sign in signs.items() if sign)


def _overlap(one: tuple[int, int], other: tuple[int, int]) -> tuple[int, int] | None:
    """The years in both progressions, by the Chinese remainder theorem."""
    (every, first), (other_every, other_first) = one, other
    common = gcd(every, other_every)
    if (other_first - first) % common:
        return None
    steps = (other_first - first) // common * pow(every // common, -1, other_every // common)
    both = lcm(every, other_every)
    return both, (first + every * steps) % both
