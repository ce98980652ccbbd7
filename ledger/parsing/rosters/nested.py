"""Finding the creatures in a document, and their stats however deeply a program has nested them."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from ledger.errors import Refusal, quoted
from ledger.parsing.rosters import stat_lines
from ledger.parsing.rosters.cells import (
    UNSAVED,
    USUAL_KIND,
    VITAL,
    Cells,
    RawRoster,
    RawRow,
    as_modifiers,
    cell,
    field_of,
    fields_of,
    key_of,
    score,
)

# Keys that only group a creature's own stats, and the stats that are sought under them.
GROUPINGS = frozenset(
    (
        *("stats", "statblock", "statistics", "system", "data", "attributes", "details"),
        *("combat", "abilities", "abilityscores", "scores"),
    )
)
GROUPED = VITAL | {"current", "con", "level", "calling"}
ABILITIES = frozenset(
    (
        *("str", "dex", "con", "int", "wis", "cha"),
        *("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"),
    )
)
DEEPEST_GROUPING = 3
_GIVE_EACH = "Give each a name and HP."
# Foundry's types of actor.
ACTORS = {"monster": "monster", "npc": "monster", "character": "pc", "player": "pc"}
# A shield has HP too.
BELONGINGS = frozenset(("items", "inventory", "equipment", "gear"))
# The header under which a creature's cells name the one that it builds on.
_BASE = "_copy"

Found = tuple[Cells, Refusal | None]


def table(document: Any) -> RawRoster:
    found = [each for each in _Search().within(document) if each[1] or any(text for _, text in each[0])]
    rows = [
        RawRow(number, cells, fault, tuple(text for header, text in cells if header == _BASE and text))
        for number, (cells, fault) in enumerate(found, 1)
    ]
    return RawRoster(rows, headers=[] if rows else _first_keys(document))


def _first_keys(node: Any) -> list[str]:
    """Those of the first thing listed, or else the document's own."""
    for each in node.values() if isinstance(node, dict) else [node]:
        if isinstance(each, list) and each and isinstance(each[0], dict):
            return list(map(cell, each[0]))
    return list(map(cell, node)) if isinstance(node, dict) else []


def standing(lines: list[Any]) -> list[Any]:
    """NeDB only appends: a later line replaces or deletes the one with its _id."""
    kept: dict[str | int, Any] = {}
    for at, line in enumerate(lines):
        record = line if isinstance(line, dict) else {}
        key = record["_id"] if record.get("_id") and isinstance(record["_id"], str) else at
        if record.get("$$deleted") is True:
            kept.pop(key, None)
        elif not record.keys() & {"$$indexCreated", "$$indexRemoved"}:
            kept[key] = line
    return list(kept.values())


def _is_vital(found: list[Found]) -> bool:
    return any(field_of(header) in VITAL for cells, _ in found for header, _ in cells)


class _Search:
    """Creatures may be a list, sit under any key, or be keyed by their names."""

    def __init__(self) -> None:
        # YAML's aliases can lead to one list a billion times.
        self._entered: set[int] = set()

    def within(self, node: Any, key: str | None = None) -> list[Found]:
        if isinstance(node, dict):
            return self._in_dict(node, key)
        return self._in_list(node) if isinstance(node, list) and self._enters(node) else []

    def _enters(self, node: object) -> bool:
        is_new = id(node) not in self._entered
        self._entered.add(id(node))
        return is_new

    def _in_list(self, node: list[Any]) -> list[Found]:
        if not any(isinstance(each, dict) and score(each) for each in node):
            inner: list[list[Found]] = [
                [([], each)] if isinstance(each, Refusal) else self.within(each) for each in node
            ]
            return [each for some in inner for each in some]
        found: list[Found] = []
        for each in node:
            if isinstance(each, dict):
                own: list[Found] = [(cells_of(each), None)]
                # A heading such as Undead has a name too.
                members = [] if _is_vital(own) or not self._enters(each) else self._below(each)
                found += members if _is_vital(members) else own
            elif isinstance(each, Refusal):
                found.append(([], each))
            elif each is not None:
                found.append(([], Refusal(f"it is {quoted(cell(each))}, not a creature", _GIVE_EACH)))
        return found

    def _in_dict(self, node: dict[str, Any], key: str | None) -> list[Found]:
        cells = cells_of(node)
        plain = [
            header for header, text in cells if not isinstance(node.get(header), list) and text != "{...}"
        ]
        # A key such as `system` holds the stats of a creature that has lost its name.
        name = "" if key and key.islower() and (key in GROUPINGS or _is_stat(key)) else cell(key)
        named = cells if score(plain) else [("name", name), *cells] if key else []
        own: list[Found] = [(named, None)] if score(["name", *plain]) > 1 and named else []
        if USUAL_KIND in plain:
            return own
        is_whole = bool(score(plain)) and any(
            field_of(header) in VITAL and text[:1].isdecimal() for header, text in cells
        )
        inner = {key: each for key, each in node.items() if not _is_a_part(key, each, bool(own), is_whole)}
        below = self._below(inner) if self._enters(node) else []
        if is_whole:
            # It keeps its place beside its familiar or its mount.
            return own + (below if _is_vital(below) else [])
        return below if _is_vital(below) or (below and not _is_vital(own)) else own

    def _below(self, node: dict[str, Any]) -> list[Found]:
        # A character's classes have names and hit dice too.
        has_name = score(node)
        inner = {
            key: self.within(each, key)
            for key, each in node.items()
            if isinstance(each, list | dict) and not (key_of(key) == "classes" and has_name)
        }
        vital = {key for key, found in inner.items() if _is_vital(found)}
        if not vital:
            return [each for found in inner.values() for each in found]
        keyed = [key for key in vital if isinstance(node[key], dict) and len(inner[key]) == 1]
        shared = {name for key in keyed for name in node[key]}
        found = []
        for key, some in inner.items():
            if key in vital or (some and isinstance(node[key], dict) and len(some) == 1 and keyed):
                found += some
            elif isinstance(node[key], dict) and shared.intersection(node[key]):
                # It stands among creatures and is like them, so its lack of HP must be told.
                found.append(([("name", cell(key)), *cells_of(node[key])], None))
        return found


def _is_stat(key: str) -> bool:
    return field_of(key) in GROUPED


def _is_a_part(key: str, value: Any, of_a_creature: bool, of_one_with_hp: bool) -> bool:
    holds_stats = isinstance(value, dict) and (key_of(key) in GROUPINGS or _is_stat(key))
    return (of_a_creature and holds_stats) or (of_one_with_hp and key_of(key) in BELONGINGS)


def _copied(copy: dict[str, Any]) -> str:
    """5etools copies a creature and then alters it. One whose HP it may alter must be given its own."""
    changes = str([copy.get("_mod"), copy.get("_templates"), copy.get("_trait")])
    return "" if re.search(r"'hp'|Hp'|Reduced Threat", changes) else cell(copy.get("name"))


def _said(line: str) -> Cells:
    """Stats written out as in a book."""
    try:
        return stat_lines.nameless(stat_lines.labels_first(line)) or []
    except Refusal:
        return []


def cells_of(node: dict[str, Any], depth: int = 0, actor: str | None = None) -> Cells:
    """A stat at the top stands before the same one further in."""
    cells: Cells = []
    groups = []
    if not depth and ("system" in node or "data" in node):
        actor = ACTORS.get(cell(node.get("type")).lower())
    scores = {key: cell(value) for key, value in node.items() if key_of(key) in ABILITIES}
    scores = dict(zip(scores, as_modifiers(list(scores.values())), strict=True))
    has_hp = "stats" in node and fields_of(node) & VITAL
    for key, value in node.items():
        if isinstance(value, dict) and key_of(key) in GROUPINGS and depth < DEEPEST_GROUPING:
            groups.append(value)
        elif isinstance(value, dict) and _is_stat(key):
            cells += _stat(cell(key), value, actor)
        elif key == _BASE and isinstance(value, dict):
            cells.append((_BASE, _copied(value)))
        elif key == "stats" and isinstance(value, str) and not has_hp:
            cells += _said(value) or [(key, cell(value))]
        elif key == "stats" and isinstance(value, list) and len(value) == 6 and "con" not in node:
            # Obsidian's six scores, in their usual order.
            con = as_modifiers(list(map(cell, value)))[2]
            cells += [("con", con)] if re.fullmatch("[1-9][0-9]?|[-+][0-9][0-9]?", con) else []
        elif (key, value) != ("Player", "player") and (not depth or _is_stat(key)):
            # Improved Initiative's mark of a player character is no player's name.
            cells.append((cell(key), scores.get(key) or cell(value)))
    had, seen = set[str](), 0
    for group in groups:
        had |= fields_of(header for header, text in cells[seen:] if text)
        seen = len(cells)
        inner = [
            each for each in cells_of(group, depth + 1, actor) if field_of(each[0]) not in had and each[1]
        ]
        cells += [each for each in inner if each[1] != "0" or field_of(each[0]) == "current"]
    if not depth and groups and actor:
        cells = [*(each for each in cells if each[0] != "type"), (USUAL_KIND, actor)]
    return cells


def _stat(header: str, value: dict[str, Any], actor: str | None) -> Iterator[tuple[str, str]]:
    parts = {key_of(key): cell(each) for key, each in value.items()}
    part = partial(_first, parts)
    field = field_of(header)
    if field in ("hp", "max_hp"):
        now = part("value", "current", "average", "total", "special")
        most = part("max", "maximum") or (part("total") if part("value", "current") else "")
        is_partial = actor == "pc" or parts.keys() & {"max", "base", "current"}
        rolled = part("formula", "hd", "dice", "roll", "hitdice") or _noted_dice(part("notes"))
        if most not in ("", "0"):
            yield "max hp", most
            if now not in ("", most):
                yield "current hp", now
        elif not most and part("value", "current") and is_partial:
            # Foundry works the maximum out from a character's classes, and saves only an override.
            yield "max hp", UNSAVED
            yield "current hp", now
        else:
            yield header, "" if now == "0" else now
        if rolled:
            yield "hp formula" if "d" in part("formula") else "dice of the hp", rolled
    elif field == "hd":
        # How many have been spent on resting says nothing of what they are.
        parts.pop("spent", None)
        yield from _hit_dice(header, parts)
    elif field == "con" and parts.keys() <= {"mod", "modifier"}:
        yield "con bonus", part("mod", "modifier")
    else:
        yield header, part("value", "score", "total", "name")


def _first(parts: dict[str, str], *keys: str) -> str:
    return next((parts[key] for key in keys if parts.get(key)), "")


def _noted_dice(notes: str) -> str:
    found = re.fullmatch(r"\(?([0-9]+d[0-9][-+0-9d ]*)\)?", notes)
    return found[1] if found else ""


def _hit_dice(header: str, parts: dict[str, str]) -> Iterator[tuple[str, str]]:
    count = _first(parts, "count", "number", "num", "quantity")
    sides = (
        _first(parts, "die", "size", "sides", "faces", "dietype", "denomination").lower().removeprefix("d")
    )
    bonus = _first(parts, "modifier", "mod", "bonus", "plus")
    whole = _first(parts, "value", "formula", "dice", "hd")
    count = count or _first(parts, "max") or (whole if sides and whole.isdecimal() else "")
    fixed = _first(parts, "fixedhp")
    if fixed:
        yield "hps", fixed
    signed = "" if bonus in ("", "0") else bonus if bonus[0] in "+-" else f"+{bonus}"
    if count == "0":
        yield header, f"{bonus} hp" if signed else ""
    elif count.isdecimal():
        yield header, f"{count}d{sides or 8}{signed}"
    elif count:
        yield header, f"{count}{signed} (d{sides or 8})"
    else:
        # Dice in parts of unknown names are refused, and not taken for none.
        yield header, whole + signed if whole else "{...}" if any(parts.values()) and not fixed else ""
