"""The games' own tables, cell by cell. A mutation tool leaves them alone, since they are in no function."""

import tomllib

import pytest

from tests.reading import told

MENDS = {"injury": True, "ended-by": ["healing", "pool"]}
MAIMS = {"injury": True, "maims": True, "ended-by": ["pool"]}
PASSES = {"passes-to-healer": True, "ended-by": ["heal-spell"]}
LIMBS = ("right-leg", "left-leg", "right-arm", "left-arm")


@pytest.fixture
def book(ref):
    return tomllib.loads(ref.says("rules --export"))


def test_the_locations(book):
    assert {int(card): tuple(row.values()) for card, row in book["locations"].items()} == {
        2: ("right-leg", ["injured-right-leg"], ["severed-right-leg"]),
        3: ("left-leg", ["injured-left-leg"], ["severed-left-leg"]),
        4: ("right-arm", ["injured-right-arm"], ["severed-right-arm"]),
        5: ("left-arm", ["injured-left-arm"], ["severed-left-arm"]),
        6: ("chest", ["injured-chest"], ["dead"]),
        7: ("stomach", ["injured-stomach"], ["disembowelled"]),
        8: ("back", ["injured-back"], ["paralysed"]),
        9: ("neck", ["bleeding-neck"], ["dead"]),
        10: ("head", ["knocked-out", "concussed"], ["coma"]),
    }


def test_the_conditions(book):
    parts = (*LIMBS, "chest", "stomach", "back", "neck", "head")
    assert book["conditions"] == {
        **{f"injured-{side}-leg": MENDS | {"effect": 'moves 3"'} for side in ("right", "left")},
        **{f"injured-{side}-arm": MENDS | {"effect": "-5 to hit with it"} for side in ("right", "left")},
        "injured-chest": MENDS | {"effect": "-5 DEX"},
        "injured-stomach": MENDS | {"effect": "-5 STR"},
        "injured-back": MENDS | {"effect": "-5 STR"},
        **{f"weak-{part}": MENDS | {"effect": "-4 with it"} for part in parts},
        **{f"severed-{limb}": MAIMS for limb in LIMBS},
        "paralysed": MAIMS,
        "bleeding-neck": {"bleeds": 1, "ended-by": ["pool"]},
        "knocked-out": {"unconscious": True, "lasts": "d8 rounds", "ended-by": ["pool"]},
        "concussed": {"effect": "-3 to hit", "injury": True, "lasts": "1 day", "ended-by": ["pool"]},
        "coma": {"unconscious": True, "injury": True, "lasts": "d2 weeks", "ended-by": ["pool"]},
        "disembowelled": {
            "fatal": True,
            "for": "d4 rounds",
            "ended-by": ["heal-spell", "entering-pool", "pool"],
        },
        **dict.fromkeys(("disease", "blindness", "deafness"), PASSES),
    }


def test_the_cures(book):
    assert book["cures"] == {
        "light": {"by": "Seer", "drain": "1 turn", "heals": "d8", "title": "Cure Light Wounds"},
        "serious": {"by": "Seer", "drain": "2 turns", "heals": "2d8+1", "title": "Cure Serious Wounds"},
        "critical": {"by": "Seer", "drain": "3 turns", "heals": "3d8+3", "title": "Cure Critical Wounds"},
        "hands": {"by": "Justiciar", "drain": "1 turn", "title": "healing hands", "daily-per-level": 2},
        "heal": {"by": "Seer", "drain": "3 turns", "heals": "d4", "title": "Heal", "all-but": True},
    }


@pytest.mark.parametrize(
    "row",
    [
        "basic basic class at-zero con none",
        "expert expert class below-zero con none",
        "advanced advanced class below-zero con none",
        "attrition basic dice below-zero hit-die cards",
        "advantage basic tier at-zero zero none",
    ],
)
def test_the_presets(ref, row):
    preset, *values = row.split()
    ref.says(f"rules {preset}")
    shown = ref.asks("rules")
    assert shown["preset"] == preset
    assert [shown["rules"][key] for key in ("wounds", "hp", "falls", "death", "exhaustion")] == values


def test_a_salve_rolls_a_d3(ref):
    ref.play("add Bran --hp 20 --con 12\nhurt Bran 9")
    assert "(rolled 1d3)" in told(ref, "salve Bran")


@pytest.mark.parametrize(("name", "tier"), [("expert", 3), ("heroic", 4), ("master", 5), ("legendary", 7)])
def test_the_tiers_by_name(ref, name, tier):
    ref.play(f"rules advantage\nadd Kes --level 28 --talent common:{name}:1")
    assert ref.sees("Kes", "max_hp") == 28 + 49 + tier
