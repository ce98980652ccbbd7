"""The KEY=VALUE words of `set` and `check`."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from msgspec import to_builtins

from ledger import limits
from ledger.errors import Refusal
from ledger.parsing import recruit, values
from ledger.parsing.recruit import READERS
from projections.engine.events import CHECKED
from projections.queries.standing import LISTS, as_typed
from projections.rulebook.tables import FACE_NAMES

_NUMBERS = ("level", "hp", "max_hp", "drained", "dies_in", "penalty", "death_floor", "temp_hp", "day")


def _exhaustion_card(text: str) -> str:
    faces = {word.lower(): face for face, name in FACE_NAMES.items() for word in (face, name)}
    return faces[values.choice(text, "exhaustion card", faces)]


def _hit_die(text: str) -> int:
    try:
        return recruit.hit_die(text)
    except Refusal as refusal:
        raise Refusal(refusal.reason, "Write it like d8. A monster's are set with hit_dice=2+1.") from None


_AS_FOR_ADD = (
    *("name", "kind", "level", "con", "con_bonus", "save", "wounds", "bonded", "talents"),
    *("attack", "defence", "damage", "armour", "save_vs", "regenerates", "played_by", "follows"),
    *("hidden", "known_as"),
)
SETTINGS: dict[str, Callable[[str], object]] = {
    **{key: READERS[key] for key in _AS_FOR_ADD},
    "hp": READERS["current"],
    "max_hp": partial(values.number, what="maximum HP", lowest=1, highest=limits.AMOUNT),
    "exhaustion": _exhaustion_card,
    "class": READERS["calling"],
    "hit_die": _hit_die,
    "hit_dice": READERS["hd"],
}
OTHER_SPELLINGS = {
    "hd": "hit_die",
    "talent": "talents",
    "defense": "defence",
    "armor": "armour",
    "current": "hp",
    "player": "played_by",
    "master": "follows",
}
NEVER_NONE = ("name", "kind", "level", "bonded", "hp", "max_hp", "hit_die")


def settings(pairs: Sequence[str]) -> dict[str, Any]:
    changes: dict[str, Any] = {}
    for typed, text in map(values.key_and_value, pairs):
        key = values.choice(OTHER_SPELLINGS.get(typed, typed), "thing to set", SETTINGS)
        if text.lower() == "none" and key not in NEVER_NONE:
            changes[key] = {"talents": (), "save_vs": {}}.get(key)
        else:
            value = to_builtins(SETTINGS[key](text))
            if key == "save_vs":
                value = changes.get(key, {}) | value
            changes[key] = [*changes.get(key, ()), *value] if key == "talents" else value
    return changes


def expectations(pairs: Sequence[str]) -> dict[str, str]:
    expected = {}
    for typed, text in map(values.key_and_value, pairs):
        key = values.choice(typed, "thing to check", CHECKED)
        if text.lower() in ("none", "null", ""):
            text = "none"
        elif key in LISTS:
            text = as_typed([values.condition(each) for each in text.split(",")])
        elif key == "bleeding":
            text = as_typed(values.yes_or_no(text))
        elif key in _NUMBERS:
            text = str(values.number(text, key, -limits.STEP_ROUNDS, limits.STEP_ROUNDS))
        elif key in ("card", "exhaustion"):
            text = {name: face for face, name in FACE_NAMES.items()}.get(text.title(), text)
        expected[key] = text
    return expected
