"""Leap years and weekdays as Simple Calendar and Fantasy-Calendar count them. Model-written samples."""

import pytest

from projections.engine.calendar import Place
from tests.parsing.test_calendar import fantasy, read, saved, simple, told

TWO_MONTHS = [{"name": "Wet", "length": 30}, {"name": "Dry", "length": 30}]


def leaping(year=1, zero=False, **rule):
    days = {"timespans": TWO_MONTHS, "leap_days": [{"name": "Extra", "timespan": 1, **rule}]}
    return fantasy(days, now=(year, 0, 1), settings={"year_zero_exists": zero})


def long_years(calendar, years):
    starts = [calendar.day_at(Place(year, 0, 0)) for year in range(years + 2)]
    return [year for year in range(1, years + 1) if starts[year + 1] - starts[year] > 60]


@pytest.mark.parametrize("zero", [False, True])
@pytest.mark.parametrize(
    ("places", "years"), [([3, 6, 8], 8), ([2, 5, 7, 10, 13, 16, 18, 21, 24, 26, 29], 30), ([1], 4)]
)
def test_a_cyclic_interval_lists_the_leap_years_of_each_cycle(places, years, zero):
    rule = {"interval": ",".join(map(str, places)), "offset": years, "cyclic_interval": True}
    assert long_years(read(leaping(zero=zero, **rule)), 2 * years) == places + [years + at for at in places]


def test_a_month_may_leap_in_a_cycle():
    extra = {"name": "Adar", "length": 30, "interval": "3,6,8", "offset": 8, "cyclic_interval": True}
    calendar = read(fantasy({"timespans": [*TWO_MONTHS, extra], "leap_days": []}, now=(1, 0, 1)))
    assert long_years(calendar, 12) == [3, 6, 8, 11]


@pytest.mark.parametrize(
    ("interval", "offset", "leap_days_counted"),
    [
        # Years 1 to 811 have 162 + 270 - 54. Year 0 is left out when the longest term is taken away.
        ("5,3", 0, 378),
        ("8,4", 0, 202),
        ("100,4", 0, 202),
        ("!100,4", 0, 194),
        ("400,!100,4", 0, 196 + 1),
        ("4", 0, 202 + 1),
        ("4", 1, 203),
    ],
)
def test_fantasy_calendars_weekdays_after_a_year_zero(interval, offset, leap_days_counted):
    calendar = read(leaping(812, True, interval=interval, offset=offset))
    assert calendar.date_of(1).weekday == calendar.weekdays[(812 * 60 + leap_days_counted) % 7]


@pytest.mark.parametrize(
    ("starting_year", "year_zero", "leap_days_counted"),
    [
        # Years 1, 5 ... 809, and year 0 besides, though it is no leap year.
        (1, 0, 203 + 1),
        (0, 0, 203),
        (4, 0, 203),
        (-4, 0, 203 + 1),
        (1, 2, 202),
        # Year 1 is taken as already past.
        (1, 1, 203 - 1),
    ],
)
def test_simple_calendars_weekdays_with_a_starting_year(starting_year, year_zero, leap_days_counted):
    calendar = read(
        simple(
            leapYear={"rule": "custom", "customMod": 4, "startingYear": starting_year},
            year={"firstWeekday": 4, "yearZero": year_zero},
            currentDate={"year": 812, "month": 0, "day": 0},
        )
    )
    weekday = calendar.weekdays[(4 + (812 - year_zero) * 365 + leap_days_counted) % 7]
    assert told(calendar, 1) == [f"{weekday}, 1 January 812"]


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        (simple(leapYear={"rule": "gregorian", "startingYear": 2024}), "startingYear of 2024"),
        (simple(year={"yearZero": -8}, currentDate={"year": -5, "month": 0, "day": 0}), "yearZero of -8"),
        (leaping(0, True, interval="5,3"), "year_zero_exists"),
        (leaping(0, False, interval="4"), "year_zero_exists is off"),
        (leaping(interval="4,!100,400"), "'Extra' has its intervals out of order"),
        (leaping(interval="3,!6", offset=8, cyclic_interval=True), "years in a cycle"),
        (leaping(interval="0", cyclic_interval=True), "no usable length"),
        (leaping(interval=",".join(map(str, range(51))), offset=99, cyclic_interval=True), "up to 50"),
    ],
)
def test_a_setting_that_is_not_honoured_is_refused_by_name(ref, contents, cause):
    assert cause in ref.is_refused(f"calendar {saved(contents)}")
