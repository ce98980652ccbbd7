"""A field or value that this release does not know fails to decode, however deep it lies."""

import pytest
from msgspec import ValidationError, json

from projections.engine.events import CHECKED, EVENT_TYPES
from projections.queries.standing import FIELDS, Standing

TALENT = {"type": "common", "tier": 3, "hp_per_tier": 1}
MONTH = {"name": "Ash", "days": 30, "leaps": [{"days": 1, "cycles": [{"every": 4}]}]}
SOUND = {
    "creature-added": {
        "who": "Kes#2",
        "name": "Kes",
        "sheet": {"kind": "npc", "wounds": "expert", "talents": [TALENT]},
    },
    "sheet-set": {
        "who": "Kes#2",
        "why": "w",
        "changes": {"hp": 3, "con": None, "class": "Seer", "exhaustion": "Q", "kind": "pc"}
        | {"talents": [TALENT], "save_vs": {"death": None}},
    },
    "condition-afflicted": {
        "who": "Kes#2",
        "condition": "stung",
        "effect": {"hurts": "(2d4+1)x2/2", "for": "d6+6 turns", "with": "acid", "penalty": 1},
    },
    "rules-changed": {
        "preset": "basic",
        "options": {"wounds": "basic", "death": "-10", "exhaustion-ace": "3", "luck-cap": "none"}
        | {"rest": "2", "con-bonus": "3:-3,12:2", "real-time": "2026-03-04"},
        "records": {
            "cures": {"light": {"drain": "2 rounds", "heals": None}},
            "conditions": {"coma": {"ended-by": ["pool"]}},
            "locations": {"9": {"part": "throat"}},
        },
    },
    "sheet-checked": {"who": "Kes#2", "expected": {"hp": "3"}},
    "calendar-set": {
        "calendar": {"name": "C", "months": [MONTH], "start": {"year": 1, "month": 0, "day": 0}}
    },
}
UNKNOWN = """creature-added sheet.luck=1 sheet.kind=god sheet.wounds=gritty sheet.talents.0.luck=1
creature-added sheet.talents.0.type=rare luck=1
sheet-set changes.luck=1 changes.kind=god changes.exhaustion=Joker changes.hp=full changes.talents.0.luck=1
condition-afflicted effect.luck=1 effect.hurts=2d6! effect.for=forever effect.penalty=d4
rules-changed preset=gritty options.initiative=odd options.wounds=gritty options.hp=fate options.death=level
rules-changed options.exhaustion-ace=5 options.rest=d4 options.preset=basic options.con-bonus=table
rules-changed options.real-time=today records.spells={} records.cures.light.cost=1
rules-changed records.cures.light.drain=forever records.conditions.coma.ended-by.0=kiss
rules-changed records.locations.11={} records.locations.9.luck=1
sheet-checked expected.luck=2
calendar-set calendar.moons=1 calendar.start.hour=1 calendar.months.0.luck=1 calendar.months.0.leaps.0.luck=1
calendar-set calendar.months.0.leaps.0.cycles.0.luck=1"""


def decoded(kind, data):
    return json.decode(json.encode(data), type=EVENT_TYPES[kind])


@pytest.mark.parametrize("kind", SOUND)
def test_a_known_event_is_stored_again_as_it_was(kind):
    assert json.decode(json.encode(decoded(kind, SOUND[kind]))) == SOUND[kind]


@pytest.mark.parametrize(
    ("kind", "change"),
    [(line.split()[0], each) for line in UNKNOWN.splitlines() for each in line.split()[1:]],
)
def test_anything_unknown_fails_to_decode(kind, change):
    data = place = json.decode(json.encode(SOUND[kind]))
    path, _, value = change.partition("=")
    *way, last = path.split(".")
    for key in way:
        place = place[int(key) if isinstance(place, list) else key]
    place[int(last) if isinstance(place, list) else last] = {} if value == "{}" else value
    with pytest.raises(ValidationError):
        decoded(kind, data)


def test_a_check_can_name_every_field_of_status_and_only_what_a_standing_has():
    assert set(FIELDS) <= set(CHECKED) <= set(dir(Standing))
