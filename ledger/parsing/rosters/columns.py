"""Which column means what."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

# Where two columns could serve, the earlier spelling wins.
HEADERS = {
    "name": ("name", "charactername", "character", "alias", "monster", "creature", "monstername"),
    "max_hp": ("maxhp", "hpmax", "maximumhp", "maxhitpoints", "maximumhitpoints", "hitpointmaximum"),
    "hp": ("hp", "hitpoints", "hitpoint", "hps"),
    "hp_each": ("hpofeach",),
    "count": ("sizeofthegroup",),
    "usual_kind": ("kindofstatblock",),
    "current": ("currenthp", "hpcurrent", "currenthitpoints", "curhp", "current"),
    "con": ("con", "constitution", "conscore"),
    "con_bonus": ("conbonus", "conmod", "constitutionbonus", "conmodifier"),
    "calling": ("class", "cclass", "characterclass"),
    "level": ("level", "lvl"),
    "hd": ("hd", "hitdice", "hitdie"),
    "save": ("save", "savetarget", "savingthrow"),
    "save_vs": ("savevs", "savesvs"),
    "regenerates": ("regenerates",),
    "kind": ("kind",),
    "played_by": ("player", "playedby", "playername"),
    "party": ("party",),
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
# Headers for what a stat block says by its shape, and no column does.
HP_OF_EACH, GROUP, USUAL_KIND = "hp of each", "size of the group", "kind of stat block"
# One of these makes a creature of a thing with a name.
VITAL = frozenset(("max_hp", "hp", "hp_each", "hd"))
BLANKS = ("", "-", "--", "–", "—", "n/a", "na", "none", "null", "~")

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
