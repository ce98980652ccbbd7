"""A party or a bestiary: which column means what, and what each row says."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from ledger import limits
from ledger.errors import Refusal, did_you_mean, quoted, some_of
from ledger.parsing import dice
from ledger.parsing.recruit import READERS, Recruit
from ledger.parsing.tables import Table
from projections.engine.state import name_key

# Where two columns could serve, the earlier spelling wins.
HEADERS = {
    "name": ("name", "charactername", "character", "alias", "monster", "creature", "monstername"),
    "max_hp": ("maxhp", "hpmax", "maximumhp", "maxhitpoints", "maximumhitpoints", "hitpointmaximum"),
    "hp": ("hp", "hitpoints", "hitpoint", "hps"),
    "current": ("currenthp", "hpcurrent", "currenthitpoints", "curhp", "current"),
    "con": ("con", "constitution", "conscore"),
    "con_bonus": ("conbonus", "conmod", "constitutionbonus", "conmodifier"),
    "calling": ("class",),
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
NUMBERS = ("max_hp", "hp", "current", "con", "con_bonus", "level", "save")
TOTALS = ("total", "totals", "grandtotal", "sum", "average")
MADE_A_DATE = Refusal("a spreadsheet has made a date of it", "Format the column as text and retype it.")
BLANKS = ("", "-", "--", "–", "—", "n/a", "na", "none", "null")
_KIND_OF_SAVE = re.compile(r"(?i)save[\W_]*vs[\W_]+([^=:,;]+)")
_DATE = re.compile(
    r"[0-9]{4}-[0-9]{2}-[0-9]{2}|[0-9]+/[0-9]+/[0-9]+|[0-9]+[-. ]+[a-z]{3}$|[a-z]{3}-[0-9]", re.IGNORECASE
)


@lru_cache(maxsize=1024)
def _header_key(header: str) -> str:
    tidy = re.sub(r"\((?!max|cur)[^()]*\)", "", unicodedata.normalize("NFKC", header[:200]).casefold())
    return re.sub(r"[\W_]", "", tidy)


def header_score(cells: Sequence[str]) -> int:
    keys = set(map(_header_key, cells))
    known = {field for field, spellings in HEADERS.items() if keys.intersection(spellings)}
    return len(known) if "name" in known else 0


@dataclass
class Row:
    """`cells` maps each known field to its column's header and its text."""

    where: str
    cells: dict[str, tuple[str, str]]

    def recruit(self, kind: str, needs_hp: bool) -> Recruit:
        if "name" not in self.cells:
            raise Refusal(
                f"{self.where}, column name: it is empty", "Give the creature a name, or clear the row."
            )
        found: dict[str, Any] = {"kind": kind}
        for field, (header, text) in self.cells.items():
            try:
                found |= self._read(field, text, found)
            except Refusal as refusal:
                fault = MADE_A_DATE if field == "hd" and _DATE.match(text) else refusal
                raise fault.within(f"{self.where}, column {header}, value {quoted(text)}") from None
        if needs_hp and not found.keys() & {"hp", "hd"}:
            # Rolling a d8 for a blank cell would hide the gap.
            raise Refusal(
                f"{self.where}, column hp: {found['name']} has no HP and no hit dice", "Fill in one of them."
            )
        return Recruit(**found)

    def _read(self, field: str, text: str, found: dict[str, Any]) -> dict[str, Any]:
        if field in NUMBERS:
            text = re.sub(r"^'|(?<=[0-9])[.,]0{1,2}$", "", unicodedata.normalize("NFKC", text))
        if field == "hp" and "max_hp" in self.cells:
            return {"current": READERS["current"](text)}
        if field in ("hp", "max_hp"):
            return self._hit_points(text, found["kind"])
        if field == "con" and (scored := re.fullmatch(r"([0-9]+) ?\(([-+−–]?[0-9]+)\)", text)):
            return {"con": READERS["con"](scored[1]), "con_bonus": READERS["con_bonus"](scored[2])}
        if field == "calling" and (levelled := re.fullmatch(r"([^0-9]+) ([0-9]{1,2})", text)):
            return {"calling": levelled[1], "level": READERS["level"](levelled[2])}
        if field == "save" and found["kind"] == "monster" and re.match(r"[A-Za-z]", text):
            # A bestiary's "Fighter: 3" names a table to save on, and is no target.
            return {}
        if field == "party" and text.isdecimal():
            return {"party": f"Party {text}"}
        if field.startswith("save_vs"):
            # Either one column of KIND=N pairs, or a column for each kind.
            pairs = READERS["save_vs"](text if field == "save_vs" else f"{field.partition(' ')[2]}={text}")
            return {
                "save_vs": found.get("save_vs", {}) | {kind: each for kind, each in pairs.items() if each}
            }
        return {field: READERS[field](text)}

    def _hit_points(self, text: str, kind: str) -> dict[str, Any]:
        if both := re.fullmatch(r"(-?[0-9]+) ?/ ?([0-9]+)", text):
            return {"current": READERS["current"](both[1]), "hp": READERS["hp"](both[2])}
        if stated := re.fullmatch(r"([0-9]+) ?\(([^()]*d[^()]*)\)", text):
            rolled = dice.amount(stated[2])
            hit_dice = f"d{rolled.terms[0][1]}" if kind == "pc" else str(rolled)
            return {"hp": READERS["hp"](stated[1]), "hd": hit_dice}
        return {"hp": READERS["hp"](re.sub(r"(?i) ?hp$", "", text))}


@dataclass
class Roster:
    name: str
    rows: list[Row]
    ignored: list[str]
    remarks: list[str]
    needs_hp: bool

    def row_named(self, name: str) -> Row:
        """By the exact name, else by its words in any order (`giant ant`), else by how it starts."""
        names = [(row.cells["name"][1], row) for row in self.rows if "name" in row.cells]
        key, words = name_key(name), sorted(re.findall(r"\w+", name_key(name)))
        found = (
            [each for each in names if name_key(each[0]) == key]
            or [each for each in names if sorted(re.findall(r"\w+", name_key(each[0]))) == words]
            or [each for each in names if name_key(each[0]).startswith(key)]
        )
        if len(found) > 1:
            raise Refusal(
                f"{quoted(name)} could be {some_of(quoted(each[0]) for each in found)}",
                "Give the whole name.",
            )
        if not found:
            hint = did_you_mean(name, (each[0] for each in names))
            raise Refusal(
                f"{self.name} has no creature named {quoted(name)}", hint + "Check the name in the file."
            )
        return found[0][1]


def from_table(table: Table, name: str, by_tier: bool) -> Roster:
    if not table.rows:
        raise Refusal(
            f"no creatures were found in {name}",
            "It needs a name column, another such as hp or hit dice, and a row for each creature.",
        )
    if len(table.rows) > limits.ROSTER_ROWS:
        raise Refusal(
            f"{name} has more than {limits.ROSTER_ROWS:,} rows", "Split it, or use `add NAME --from`."
        )
    known = {field: (*usual, *POOL_HEADERS.get(field, ()) * by_tier) for field, usual in HEADERS.items()}
    rows, seen, used = [], {}, set[str]()
    *listed, (last, last_cells) = table.rows
    if listed and _header_key(next(text for _, text in last_cells if text)) in TOTALS:
        table.remarks.append(f"Ignored row {last}, which adds up the others.")
    else:
        listed.append((last, last_cells))
    for number, cells in listed:
        row = Row(f"{name}, row {number}", {})
        by_key: dict[str, list[tuple[str, str]]] = {}
        for header, text in cells:
            by_key.setdefault(_header_key(header), []).append((header, text))
            seen[header] = True
        for field, spellings in known.items():
            if columns := next((by_key[spelling] for spelling in spellings if spelling in by_key), None):
                used.update(header for header, _ in columns)
                _take(row, field, columns)
        for key, columns in by_key.items():
            if key.startswith("savevs") and (kind := _KIND_OF_SAVE.fullmatch(columns[0][0])):
                used.add(columns[0][0])
                _take(row, f"save_vs {kind[1]}", columns)
        rows.append(row)
    return Roster(
        name, rows, [header for header in seen if header and header not in used], table.remarks, not by_tier
    )


def _take(row: Row, field: str, columns: list[tuple[str, str]]) -> None:
    header, text = columns[0]
    if len({each for _, each in columns}) > 1:
        differing = " and ".join(quoted(each) for _, each in columns)
        raise Refusal(
            f"{row.where}: two columns are headed {header}, with {differing}", "Rename or remove one."
        )
    if text and (field == "name" or text.lower() not in BLANKS):
        row.cells[field] = (header, text)
