"""Calendars: their arithmetic, dates as typed, the three kinds of file, and the command."""

import datetime
import json
from calendar import day_name, month_name, monthrange
from pathlib import Path

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledger.dates import date_text
from ledger.errors import Refusal
from ledger.parsing.calendars import files
from ledger.parsing.dates import day_of_date
from projections.engine.calendar import Calendar, Cycle, Date, Leap, Month, Place
from tests.referee import ROOT, Referee, shell
from tests.views.test_json import fits

MARSH_FILE = ROOT / "campaigns/marsh-calendar.toml"
MARSH = files.read(MARSH_FILE, "marsh", None).calendar
LENGTHS = {month_name[number]: monthrange(2001, number)[1] for number in range(1, 13)}


def simple(**changes):
    months = [
        {"name": name, "numberOfDays": days, "numberOfLeapYearDays": days + (name == "February")}
        for name, days in LENGTHS.items()
    ]
    return {
        "months": months,
        "weekdays": [{"name": day_name[(index + 6) % 7]} for index in range(7)],
        "leapYear": {"rule": "gregorian", "customMod": 0},
        "year": {"firstWeekday": 4, "yearZero": 1970},
        "currentDate": {"year": 2022, "month": 2, "day": 28, "seconds": 127},
    } | changes


def fantasy(year=(), now=(2020, 8, 20), **static):
    year_data = {
        "first_day": 1,
        "overflow": True,
        "global_week": list(day_name),
        "timespans": [{"name": name, "type": "month", "length": days} for name, days in LENGTHS.items()],
        "leap_days": [{"name": "Leap Day", "timespan": "1", "interval": "400,!100,4", "offset": 0}],
    } | dict(year)
    dynamic = dict(zip(("year", "timespan", "day"), now, strict=True))
    return {"name": "Earth", "static_data": {"year_data": year_data, **static}, "dynamic_data": dynamic}


def saved(contents):
    path = Path("c.toml" if isinstance(contents, str) else "c.json")
    path.write_text(contents if isinstance(contents, str) else json.dumps(contents), encoding="utf-8")
    return path


def read(contents):
    return files.read(saved(contents), "c", None).calendar


def told(calendar, *days):
    return [date_text(day, calendar, weekday=True) for day in days]


def stored(ref):
    ((data,), *_) = ref.sql("SELECT data FROM events WHERE type = 'calendar-set' ORDER BY seq DESC")
    return msgspec.convert(json.loads(data)["calendar"], Calendar)


@pytest.mark.parametrize(
    "source", ["gregorian", {"calendar": simple()}, fantasy()], ids=["own", "simple", "fantasy"]
)
def test_the_gregorian_calendar_agrees_with_datetime_for_400_years(ref, source):
    ref.says(f"calendar {source if source == 'gregorian' else saved(source)} --start 30 December 1799")
    calendar, first = stored(ref), datetime.date(1799, 12, 30)
    months, weekdays = list(month_name), list(day_name)
    for day in range(1, 146_097 + 10):
        real = first + datetime.timedelta(day - 1)
        assert calendar.date_of(day) == Date(
            real.year, months[real.month], real.day, weekdays[real.weekday()], False
        )
    # 400 years are a whole number of weeks.
    assert calendar.date_of(1 + 146_097 * 10**9) == Date(1799 + 400 * 10**9, "December", 30, "Monday", False)


CYCLES = st.lists(
    st.builds(Cycle, st.integers(1, 12), st.integers(-15, 15), st.booleans()), min_size=1, max_size=4
)


@given(CYCLES, CYCLES, st.integers(-30, 30), st.booleans(), st.booleans())
def test_any_calendar_agrees_with_a_walk_and_reads_its_own_dates(one, other, first_year, in_week, has_zero):
    months = (
        Month("Feast", 0, (Leap(1, tuple(one)),), festival=True, in_week=in_week),
        Month("Moon 2", 3, (Leap(-2, tuple(other)), Leap(1, tuple(one)))),
        Month("Moon 21", 0, (Leap(2, tuple(other)),), first_number=5),
    )
    calendar = Calendar("c", months, Place(first_year, 1, 0), ("1st", "2nd", "3rd"), 0, has_zero)
    day, weekday = 0, calendar.weekdays.index(calendar.date_of(1).weekday)
    for year in range(first_year, first_year + 25):
        for month in months[year == first_year :]:
            for number in range(month.first_number, month.first_number + month.length(year)):
                day += 1
                name = calendar.weekdays[weekday % 3] if month.in_week else None
                weekday += month.in_week
                spoken = year - (year <= 0 and not has_zero)
                assert calendar.date_of(day) == Date(spoken, month.name, number, name, month.festival)
                assert day_of_date(date_text(day, calendar, day % 2), calendar, 1, True) == day


def test_the_week_waits_for_a_festival_outside_it_and_runs_through_one_inside():
    # 3 x 36 days from 1 Thaw end Elver Run, and day 1 is the 4th, a Market day.
    assert told(MARSH, 105, 106, 107) == [
        "Reedday, 36 Elver Run 812",
        "Lantern Night 812",
        "Eelday, 1 Midge 812",
    ]
    fair = day_of_date("1 Eel Fair", MARSH, 1, True)
    assert told(MARSH, fair - 1, fair, fair + 3) == [
        "Eelday, 36 Reedcut 812",
        "Peatday, 1 Eel Fair 812",
        "Stillday, 1 Fog 812",
    ]


@pytest.mark.parametrize(
    ("text", "day"),
    [
        *(
            (text, 7)
            for text in ("day 7", "Day7", "10 Thaw", "10th of THAW", "the 10th of thaw, 812", "th 10")
        ),
        *((text, 7) for text in ("Thaw 10, 812", "10 Thaw 812", "0812-01-10", "Market, 10 Thaw 812")),
        ("elver run 1", 70),
        ("lantern", 106),
        ("Lantern Night 813", 106 + 366),
        ("812-04-01", 107),
        ("3 Thaw", 366),
    ],
)
def test_dates_as_typed(text, day):
    assert day_of_date(text, MARSH, 1, True) == day


def test_a_date_with_no_year_is_the_next_or_the_last():
    assert [day_of_date("Drowned Day", MARSH, today, True) for today in (180, 181)] == [180, 180 + 1461]
    assert [day_of_date("Drowned Day", MARSH, today, False) for today in (180, 1640)] == [180, 180]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("37 Thaw", "from 1 to 36"),
        ("Drowned Day 813", "no Drowned Day in 813"),
        ("3 Thaw 812", "Day 1 is 4 Thaw 812"),
        ("day 0", "before the campaign"),
        ("4 Thwa", "Did you mean Thaw"),
        ("4 R", "Reedcut, Rime"),
        ("Thaw", "does not name one day"),
        ("Eel Fair", "does not name one day"),
        ("", "does not name one day"),
        ("0812-11-01", "no month 11"),
        ("04-05-12", "may not begin with its year"),
        ("Eelday, 4 Thaw 812", "falls on Market"),
    ],
)
def test_a_bad_date_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        day_of_date(text, MARSH, 1, True)


def test_without_a_calendar_days_go_by_number():
    assert (date_text(40, None, True), day_of_date("day 40", None, 1, True)) == ("day 40", 40)
    with pytest.raises(Refusal, match="no calendar"):
        day_of_date("4 Thaw", None, 1, True)


@pytest.mark.parametrize(
    ("start", "months", "end"),
    [
        ("4 Thaw 812", 3, "4 Midge 812"),
        ("37 Sedge 812", 1, "36 Lowwater 812"),
        ("Lantern Night 812", 1, "36 Midge 812"),
        ("9 Black Ice 812", 1001, "9 Thaw 913"),
    ],
)
def test_months_later(start, months, end):
    assert date_text(MARSH.months_later(day_of_date(start, MARSH, 1, True), months), MARSH) == end


def test_simple_calendars_festivals_offsets_and_starting_weekdays():
    months = [
        {"name": "Ash", "numberOfDays": 2, "numberOfLeapYearDays": 1},
        {"name": "Never", "numberOfDays": 0, "numberOfLeapYearDays": 0},
        {"name": "Out", "numberOfDays": 1, "intercalary": True},
        {"name": "In", "numberOfDays": 1, "intercalary": True, "intercalaryInclude": True},
        {"name": "Elm", "numberOfDays": 1, "numericRepresentationOffset": 4, "startingWeekday": 7},
    ]
    calendar = read(
        simple(
            months=months,
            leapYear={"rule": "custom", "customMod": 3, "startingYear": -1},
            year={"yearZero": 1, "firstWeekday": 1},
            currentDate={"year": 1, "month": 2, "day": 0},
        )
    )
    assert told(calendar, 1, 2, 3, 4, 5) == [
        "Out 1",
        "Wednesday, In 1",
        "Saturday, 5 Elm 1",
        "Friday, 1 Ash 2",
        "Out 2",
    ]


def test_fantasy_calendars_leap_months_intercalary_days_and_overflow():
    year = {
        "overflow": False,
        "timespans": [
            {"name": "Da&#39;ley", "length": 2},
            {"name": "Extra", "length": 1, "interval": 2, "offset": 1},
        ],
        "leap_days": [{"name": "Gap", "timespan": 0, "intercalary": True, "day": 2, "interval": "!+3,1"}],
    }
    calendar = read(fantasy(year, now=(1, 0, 3)))
    assert told(calendar, *range(1, 9)) == [
        *("Gap 1", "Monday, 1 Extra 1", "Monday, 1 Da'ley 2", "Tuesday, 2 Da'ley 2", "Gap 2"),
        *("Monday, 1 Da'ley 3", "Tuesday, 2 Da'ley 3", "Monday, 1 Extra 3"),
    ]
    assert date_text(calendar.months_later(3, 2), calendar) == "1 Extra 3"


def test_fantasy_calendars_leap_day_in_a_festival_keeps_its_name():
    year = {
        "timespans": [{"name": "Ash", "length": 1}, {"name": "The Fair", "type": "intercalary", "length": 1}],
        "leap_days": [{"name": "Moot", "timespan": 1, "interval": "2"}],
    }
    calendar = read(fantasy(year, now=(1, 0, 1)))
    assert told(calendar, 2, 3, 4, 5) == ["The Fair 1", "Tuesday, 1 Ash 2", "The Fair 2", "Moot 2"]
    assert day_of_date("fair", calendar, 3, True) == 4


def test_fantasy_calendars_first_weekday_is_that_of_its_first_year():
    calendar = read(fantasy({"first_day": 6}, now=(1, 0, 1), settings={"year_zero_exists": True}))
    assert told(calendar, 1) == ["Monday, 1 January 1"]


ASH = 'months = [{name = "Ash", days = 30}]\n'


def leap_day(**facts):
    return fantasy({"leap_days": [{"name": "Odd", "timespan": 1, **facts}]})


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        ("", "has no days"),
        (ASH.replace("30", "0"), "has no days"),
        (ASH.replace("30", "30.5"), "month 1"),
        (ASH.replace("30", "10000"), "9,999"),
        (ASH.replace("days", "dyas"), "Did you mean days"),
        (ASH.replace("}", ", leap_days = 1}"), "leap_every"),
        (ASH.replace("}", ", leap_days = 1}") + "leap_every = 0", "not a leap rule"),
        (ASH.replace("}", ", festival = true}"), "no month comes in every year"),
        (ASH.replace("}", '}, {name = "ASH", days = 1}'), "named ASH"),
        (ASH.replace("}", '}, {name = "Day", festival = true}'), "taken for another"),
        (ASH.replace("}", '}, {name = "Ash 2", days = 1}'), "another month and a year"),
        (ASH + "leap_every = 4", "no month has leap_days"),
        (ASH + 'start = "31 Ash 5"', "no 31 Ash"),
        (ASH + 'start = "3 Ash 5"\nstart_weekday = "X"', "not in the week"),
        ("months = [", "cannot be read"),
        ([1], "no calendar that the ledger knows"),
        ({"calendars": []}, "no calendar that the ledger knows"),
        ({"monthSettings": []}, "version 1"),
        (simple(months=[]), "has no days"),
        (simple(name="\ud800"), "cannot be read"),
        (simple(leapYear={"rule": "lunar"}), "'lunar'"),
        (simple(time={"hoursInDay": 30}), "hoursInDay"),
        (simple(currentDate={"year": 1, "month": 1, "day": 30}), "--start"),
        (fantasy(eras=[{"name": "Ruin", "settings": {"restart": True}}]), "'Ruin' restarts"),
        (fantasy(eras=[{"name": "Ruin", "settings": {"ends_year": True}}]), "'Ruin' ends"),
        (fantasy({"timespans": [{"name": "Ash", "length": 3, "week": ["A"]}]}), "week of its own"),
        (leap_day(adds_week_day=True), "'Odd' changes the week"),
        (leap_day(intercalary=True, day=9), "inside February"),
        (leap_day(timespan=12), "no month"),
    ],
)
def test_a_bad_file_is_refused_by_its_cause(ref, contents, cause):
    assert cause in ref.is_refused(f"calendar {saved(contents)}")


def test_one_of_several_calendars_must_be_chosen(ref):
    path = saved({"exportVersion": 2, "calendars": [simple(name="Old"), simple(name="New Style")]})
    assert "1 'Old', 2 'New Style'" in ref.is_refused(f"calendar {path}")
    assert "New Style: day 1 is Tuesday, 29 March 2022" in ref.says(f"calendar {path} --which 'new style'")


def test_showing_redating_and_voiding(ref):
    assert ref.asks("calendar") == {"day": 1, "calendar": None}
    assert "no calendar" in ref.is_refused("calendar --start 4 Thaw 812")
    assert "Did you mean gregorian" in ref.is_refused("calendar gregorain")
    assert "no year" in ref.is_refused("calendar gregorian --start 4 May")
    assert "Monday, 1 January 1" in ref.says("calendar Gregorian")
    ref.says("wait 2 days")
    assert 'calendar --start "2 Thaw 812"' in ref.says(["calendar", MARSH_FILE])
    ref.says("calendar --start 35 Elver Run")
    fits("calendar", ref.says("calendar --json"))
    assert ref.asks("calendar")["calendar"]["today"]["month"] == "Lantern Night"
    ref.says("void 5 --why mistake")
    shown = ref.says("calendar")
    assert "day 3: Reedday, 6 Thaw 812" in shown
    assert "Drowned Day: festival; 1 day every 4 years; outside the week" in shown
    assert "Marsh Reckoning" in ref.says("log --player")


def test_an_export_needs_no_file(ref):
    path = saved(ASH.replace("Ash", 'D\'Arc \\"#1\\" $é') + "start = 0012-01-05")
    ref.play(
        f"calendar {path} --note mine\ncalendar --start 0013-01-01\ncalendar --start 4 May 1851 gregorian"
    )
    ref.says(["amend", "4", f"calendar {path} --start 0020-01-02", "--why", "x"])
    ref.says(["insert", "4", f"calendar {path} --start 0030-01-03", "--why", "x"])
    ref.says(["amend", "2", "calendar --start 0040-01-04", "--why", "x"])
    path.unlink()
    Path("notes.txt").write_text(ref.says("export"), encoding="utf-8")
    assert shell("-c", "copy.db", "run", "notes.txt").code == 0
    copy, query = Referee("copy.db"), "SELECT entry, type, data FROM events"
    assert copy.sql(query) == ref.sql(query)
    assert 'Day 1 is 3 D\'Arc "#1" $é 30.' in copy.says("calendar")
    assert "months" not in copy.says("log") + ref.says("log")
