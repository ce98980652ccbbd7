"""What every shape of file is turned into: cells of text under headers, and which header means what."""

import dataclasses
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from ledger.errors import Refusal

Cells = list[tuple[str, str]]

# The whole roll, where hit dice beside it may lack the bonus.
ROLLS = ("hitpointsroll", "hitpointroll", "hproll", "hitpointsformula", "hpformula", "hpdice")
# Where two columns could serve, the earlier spelling wins.
HEADERS = {
    "name": ("name", "charactername", "character", "alias", "monster", "creature", "monstername"),
    "max_hp": (
        "maxhp",
        "hpmax",
        "maximumhp",
        "maxhitpoints",
        "maximumhitpoints",
        "hitpointmaximum",
        "maxhealth",
        "maximumhealth",
        "hitpointsmax",
        "hpmaximum",
    ),
    "hp": ("hp", "hitpoints", "hitpoint", "hps", "health"),
    "hp_each": ("hpofeach",),
    "count": ("sizeofthegroup",),
    "usual_kind": ("kindofstatblock",),
    "current": ("currenthp", "hpcurrent", "currenthitpoints", "curhp", "current", "currenthealth"),
    "con": ("con", "constitution", "conscore", "constitutionscore", "abilityscoreconstitution"),
    "con_bonus": ("conbonus", "conmod", "constitutionbonus", "conmodifier"),
    "calling": ("class", "cclass", "characterclass"),
    "level": ("level", "lvl"),
    "hd": (*ROLLS, "hd", "hitdice", "hitdie", "diceofthehp"),
    "save": ("save", "savetarget", "savingthrow"),
    "save_vs": ("savevs", "savesvs"),
    "regenerates": ("regenerates",),
    "kind": ("kind",),
    "played_by": ("player", "playedby", "playername"),
    "party": ("party",),
    "stock": ("stock",),
    "follows": ("master", "follows", "employer"),
    "wounds": ("woundsystem",),
    "bonded": ("bonded",),
    "talents": ("talents", "talent"),
    "attack": ("attackpool",),
    "defence": ("defencepool", "defensepool"),
    "damage": ("damagepool",),
    "armour": ("armourpool", "armorpool"),
}
# In other games' bestiaries these columns hold prose, so they count only under `hp=tier`.
POOL_HEADERS = {
    "attack": ("attack",),
    "defence": ("defence", "defense"),
    "damage": ("damage",),
    "armour": ("armour", "armor"),
}
# These mean something only beside another column: the maximum beside HP, and the rest beside a count of dice.
TOTALS_OF_HP = ("max", "maximum", "totalhp", "hptotal", "totalhitpoints")
# Beside one of these, a total is the whole group's.
NUMBERS_APPEARING = frozenset(("count", "number", "num", "no", "qty", "quantity", "amount"))
SIZES_OF_DIE = (
    "hitdie",
    "hitdiesize",
    "hitdicesize",
    "hitdietype",
    "hitdicetype",
    "hdtype",
    "hdsize",
    "diesize",
)
BONUSES = tuple(
    stat + part for stat in ("hd", "hitdice", "hp", "hitpoints") for part in ("bonus", "mod", "modifier")
)
# Headers for what a stat block says by its shape, and no column does.
HP_OF_EACH, GROUP, USUAL_KIND = "hp of each", "size of the group", "kind of stat block"
# One of these makes a creature of a thing with a name.
VITAL = frozenset(("max_hp", "hp", "hp_each", "hd"))
BLANKS = ("", "-", "--", "–", "—", "n/a", "na", "none", "null", "~")
# Opens a workbook's cell whose formula was never worked out, and is followed by its address.
UNWORKED = "\0"
# In place of a maximum that a program works out and does not save.
UNSAVED = "not saved"
SIGNED = re.compile(r"\(?([-+−–] ?[0-9]+)\)?")

_INVISIBLE = re.compile(r"[\x00\u200b\ufeff\ud800-\udfff]")
_FIELDS = {spelling: field for field, spellings in HEADERS.items() for spelling in spellings}


@lru_cache(maxsize=4096)
def key_of(header: str) -> str:
    tidy = re.sub(r"\((?!max|cur)[^()]*\)", "", unicodedata.normalize("NFKC", header[:200]).casefold())
    return re.sub(r"[\W_]", "", tidy)


def field_of(header: str) -> str | None:
    return _FIELDS.get(key_of(header))


def fields_of(headers: Iterable[str]) -> set[str]:
    return {field for header in headers if (field := field_of(header))}


def score(headers: Iterable[str]) -> int:
    """How many are known: 0 unless one of them is the name's."""
    known = fields_of(headers)
    return len(known) if "name" in known else 0


def is_vital(cells: Cells) -> bool:
    return any(field_of(header) in VITAL for header, _ in cells)


def filled(cells: Cells) -> dict[str, str]:
    """By field. Where two headers could serve, the earlier spelling wins."""
    known = [(key, text) for header, text in cells if text and (key := key_of(header)) in _FIELDS]
    known.sort(key=lambda each: HEADERS[_FIELDS[each[0]]].index(each[0]), reverse=True)
    return {_FIELDS[key]: text for key, text in known}


def as_modifiers(scores: list[str]) -> list[str]:
    """JSON and spreadsheets drop a plus, so small numbers among signed ones are modifiers too."""
    are_too_low = len(scores) > 2 and "0" in scores and set(scores) <= set("01234567")
    has_sign = are_too_low or any(map(SIGNED.fullmatch, scores))
    if not has_sign or any(re.match("[0-9]{2}", each) for each in scores):
        return scores
    return [f"+{each}" if each.isdecimal() else each for each in scores]


class RawRow(NamedTuple):
    """A fault spoils its own row alone."""

    number: int
    cells: Cells
    fault: Refusal | None = None
    # The creatures whose stats it takes where it has none. The last counts most.
    bases: tuple[str, ...] = ()


@dataclasses.dataclass
class RawRoster:
    rows: list[RawRow] = dataclasses.field(default_factory=list)
    remarks: list[str] = dataclasses.field(default_factory=list)
    # Where there are no rows, what came nearest to a header.
    headers: list[str] = dataclasses.field(default_factory=list)


def cell(value: Any) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, list):
        return ",".join("..." if isinstance(each, list) else cell(each) for each in value)
    if isinstance(value, dict):
        return "{...}"
    return "" if value is None else " ".join(_INVISIBLE.sub("", str(value)).split())
