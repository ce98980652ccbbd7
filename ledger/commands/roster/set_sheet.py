"""`set`: the referee's word on a sheet."""

from collections.abc import Callable, Sequence
from typing import Any

import click
from msgspec import to_builtins

from ledger.book.draft import Draft
from ledger.commands.core import params
from ledger.commands.core.command import command
from ledger.commands.core.params import Value
from ledger.errors import Refusal
from ledger.parsing import exported_hit_dice, hit_dice, recruit, values
from ledger.parsing.recruit import READERS
from projections.engine.events import Event, Ruled
from projections.rulebook.tables import FACE_NAMES


def _exhaustion_card(text: str) -> str:
    faces = {word.lower(): face for face, name in FACE_NAMES.items() for word in (face, name)}
    return faces[values.choice(text, "exhaustion card", faces)]


def _hit_die(text: str) -> int:
    try:
        return recruit.hit_die(text)
    except Refusal as refusal:
        raise Refusal(refusal.reason, "Write it like d8. A monster's are set with hit_dice=2+1.") from None


SETTINGS: dict[str, Callable[[str], object]] = {
    **{
        key: READERS[key] for key in ("name", "kind", "level", "con", "con_bonus", "save", "wounds", "bonded")
    },
    **{
        key: READERS[key]
        for key in ("talents", "attack", "defence", "damage", "armour", "save_vs", "regenerates")
    },
    **{key: READERS[key] for key in ("played_by", "follows")},
    "hp": READERS["current"],
    "max_hp": params.number("maximum HP", 1).read,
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


def _settings(pairs: Sequence[str]) -> dict[str, Any]:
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


@command(
    "story", "set", 'set Bran hp=12 --why "a wish"', 'set Ilse class=Seer save=13 --why "left off the sheet"'
)
@click.argument("name", type=params.NAME)
@click.argument(
    "changes",
    nargs=-1,
    required=True,
    metavar="KEY=VALUE...",
    type=Value("KEY=VALUE", str, [f"{key}=" for key in SETTINGS]),
    callback=params.together(_settings),
)
@click.option("--why", type=params.REASON, required=True, help="The reason, for the log.")
def set_sheet(draft: Draft, name: str, changes: dict[str, Any], why: str) -> list[Event]:
    """Overrule a sheet. Setting hp can raise the dead.

    Keys: hp, max_hp, name, kind, level, con, con_bonus, hd, hit_dice, class, save, save_vs, regenerates,
    played_by, follows, wounds, bonded,
    exhaustion, talents, attack, defence, damage, armour. The value none clears one.
    """
    if changes.get("follows"):
        changes = changes | {"follows": draft.one(changes["follows"]).id}
    if typed := changes.get("hit_dice"):
        exported = exported_hit_dice.read(typed)
        meant = exported if draft.as_exported else hit_dice.read(typed)
        if meant.dice != exported.dice:
            # Of two values for one key the later counts.
            draft.extra_words.append(f"hit_dice={meant.spelled()}")
        changes = changes | {"hit_dice": str(meant.dice)}
    return [Ruled(draft.one(name).id, changes, why)]
