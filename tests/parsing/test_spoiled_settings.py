"""A calendar or house rules with any part spoiled are taken or refused, and never end in a traceback."""

import copy
import json
import tomllib
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ledger.dates import date_text
from ledger.errors import Refusal
from ledger.parsing.calendars import files, soundness
from tests.parsing.test_calendar import MARSH_FILE, fantasy, simple
from tests.referee import ROOT

NUMBERS = st.integers(-3, 40) | st.sampled_from([10**9, 2**63, -(2**63), 10**30, 0.5, 4.0, 1e300])
WORDS = st.sampled_from(
    ["", " ", "3,6,8", "5,3", "!4", "+0", "²", "٣", "d6", "0d0", "1 turn", "none", "a=b", "a.b", "9" * 5000]
) | st.text(max_size=6)
PLAIN = NUMBERS | WORDS | st.booleans()
VALUES = PLAIN | st.lists(PLAIN, max_size=2) | st.dictionaries(WORDS, PLAIN, max_size=2)

LEAP_DAY = {"name": "Odd", "timespan": 1, "interval": "3,6,8", "offset": 8, "cyclic_interval": True}
CALENDARS = {
    "own.toml": tomllib.loads(MARSH_FILE.read_text(encoding="utf-8")),
    "simple.json": simple(
        months=[{"name": "Ash", "numberOfDays": 3, "numberOfLeapYearDays": 4, "startingWeekday": None}],
        leapYear={"rule": "custom", "customMod": 4, "startingYear": 1},
        currentDate={"year": 5, "month": 0, "day": 0},
    ),
    "fantasy.json": fantasy(
        {
            "timespans": [{"name": "Ash", "length": 3, "interval": 2}, {"name": "Elm", "length": 9}],
            "leap_days": [LEAP_DAY | {"intercalary": False, "day": 9}],
        },
        now=(5, 1, 1),
        settings={"year_zero_exists": True},
    ),
}
RULES = tomllib.loads((ROOT / "campaigns/house-rules.toml").read_text(encoding="utf-8"))


def places(node):
    for key in list(node) if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from places(node[key])


@st.composite
def spoiled(draw, sound):
    document = copy.deepcopy(sound)
    for _ in range(draw(st.integers(1, 2))):
        found = list(places(document))
        node, key = found[draw(st.integers(0, len(found) - 1))]
        how = draw(st.sampled_from(["number", "word", "any", "drop", "rename"]))
        if how == "drop":
            del node[key]
        elif how == "rename" and isinstance(node, dict):
            node[draw(WORDS)] = node.pop(key)
        else:
            node[key] = draw({"number": NUMBERS, "word": WORDS}.get(how, VALUES))
        if not document:
            break
    return document


def toml(value, top=False):
    if isinstance(value, dict):
        pairs = [f"{toml(key)} = {toml(each)}" for key, each in value.items()]
        return "\n".join(pairs) if top else f"{{{', '.join(pairs)}}}"
    if isinstance(value, list):
        return f"[{', '.join(map(toml, value))}]"
    return json.dumps(value, ensure_ascii=False, default=str)


def written(name, document):
    text = json.dumps(document) if name.endswith(".json") else toml(document, top=True)
    Path(name).write_text(text, encoding="utf-8")
    return Path(name)


@pytest.mark.parametrize("name", CALENDARS)
def test_a_spoiled_calendar_names_its_days_or_is_refused(ref, name):
    ref.says(["calendar", str(written(name, CALENDARS[name]))])

    @settings(max_examples=150)
    @given(spoiled(CALENDARS[name]))
    def check(document):
        with suppress(Refusal):
            calendar = files.read(written(name, document), name, None).calendar
            soundness.check(calendar)
            for day in (1, 400):
                assert calendar.day_at(calendar.place_of(day)) == day
                assert calendar.date_of(day).month in date_text(day, calendar, weekday=True)

    check()


def test_spoiled_house_rules_are_taken_or_refused(ref):
    ref.says(["rules", "--file", str(written("rules.toml", RULES))])

    @settings(max_examples=150)
    @given(spoiled(RULES))
    def check(document):
        result = ref.tries(["rules", "--file", str(written("rules.toml", document)), "--dry-run"])
        assert result.code == 0 or result.err.startswith("Refused: ")

    check()
