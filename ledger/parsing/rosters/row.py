"""What one row says of a creature."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ledger.errors import Refusal, quoted
from ledger.parsing import dice, hit_dice
from ledger.parsing.hit_dice import Unsettled
from ledger.parsing.recruit import READERS, Recruit
from ledger.parsing.rosters.cells import (
    ROLLS,
    SIGNED,
    UNSAVED,
    key_of,
)
from projections.rulebook.rulebook import Rulebook

NUMBERS = ("max_hp", "hp", "current", "con", "con_bonus", "level", "save")
HIT_POINTS = frozenset(("max_hp", "hp", "hp_each"))
DIE_SIZES = ("4", "6", "8", "10", "12", "20")
MADE_A_DATE = Refusal("a spreadsheet has made a date of it", "Format the column as text and retype it.")
# What other games' bestiaries put under the ledger's headers, and a monster has no use for.
_OF_OTHER_GAMES = {
    # A table to save on, a save for each ability, or a bonus.
    "save": re.compile(r"[A-Za-z{+−–-].*"),
    "level": re.compile(r"(?i)(?:creature )?[-−–]1|1/[0-9]|0?\.[0-9]+|[½⅓¼⅛]"),
    # The undead have none.
    "con": re.compile("[0Øø]"),
    "kind": re.compile(
        r"(?i)(?:creature|beast|animal|humanoid|undead|dragon|giant|fey|fiend|construct|elemental|aberration"
        r"|monstrosity|celestial|ooze|plant|vermin)s?"
    ),
}
_BRACKETED_DICE = re.compile(r"^\((?:[0-9]+ HD; )?([0-9]+d[-+−– 0-9d]+)\)$")
_DATE = re.compile(
    r"[0-9]{4}-[0-9]{2}-[0-9]{2}|[0-9]+/[0-9]+/[0-9]+|[0-9]+[-. ]+[a-z]{3}$|[a-z]{3}-[0-9]", re.IGNORECASE
)


class RangeInRow(Refusal):
    """The row is sound, but for a choice of hit dice. Each command says how to make it."""

    def __init__(self, reason: str, name: str, least: str) -> None:
        super().__init__(reason, f"Choose one, such as {least}.")
        self.name, self.least = name, least


class NoMaximum(Refusal):
    """The row is sound, but has only the HP that are left."""


@dataclass
class Row:
    """`cells` maps each known field to its column's header and its text."""

    where: str
    number: int
    cells: dict[str, tuple[str, str]]
    fault: Refusal | None = None

    def text(self, field: str) -> str:
        return self.cells.get(field, ("", ""))[1]

    @property
    def name(self) -> str:
        return self.text("name")

    def stats(self) -> dict[str, str]:
        return {field: text for field, (_, text) in self.cells.items() if field != "name"}

    def recruit(
        self, kind: str, needs_hp: bool, given: Mapping[str, Any] | None = None, rules: Rulebook | None = None
    ) -> Recruit:
        """What is `given` stands in place of the row's own cells, even of those that cannot be read.

        It needs no HP where the class table of these `rules` has them.
        """
        given = dict(given or {})
        if self.fault:
            raise self.fault.within(self.where)
        if "name" not in self.cells:
            raise Refusal(
                f"{self.where}, column name: it is empty", "Give the creature a name, or clear the row."
            )
        if self.name in ("...", "{...}"):
            raise Refusal(
                f"{self.where}, column name: it is a list or a table", "Write the name as plain text."
            )
        found: dict[str, Any] = {"kind": kind}
        replaced = {*given, *(HIT_POINTS if given.keys() & {"hp", "hd", "hp_each"} else ())}
        if self.text("max_hp") == UNSAVED and "max_hp" not in replaced:
            raise NoMaximum(
                f"{self.where}: {self.name} has {self.text('current')} HP now, and the file gives no maximum",
                "Fill it in, or give it to `add --from` with `--hp N`.",
            )
        ranged = None
        for field, (header, text) in self.cells.items():
            try:
                found |= {} if field == "usual_kind" else self._read(field, text, found)
            except Refusal as refusal:
                fault = MADE_A_DATE if field == "hd" and _DATE.match(text) else refusal
                if isinstance(fault, Unsettled):
                    ranged = RangeInRow(
                        f"{self.where}, column {header}: {fault.reason}", self.name, fault.least
                    )
                elif field not in replaced and not (field == "hd" and "hp" in replaced):
                    raise fault.within(f"{self.where}, column {header}, value {quoted(text)}") from None
        if (_is_a_count if (given.get("kind") or found["kind"]) == "pc" else _is_a_dies_size)(found):
            del found["hd"]
        if "hp" in replaced:
            found |= {"hp": None, "hp_each": None}
        if ranged and "hd" in given:
            given["hd"] = hit_dice.settled(self.text("hd"), given["hd"])
        new = Recruit(**found | given)
        if not (new.hp or new.hd or new.hp_each):
            if ranged:
                raise ranged
            if needs_hp and not (rules and new.goes_by_class(rules)):
                # Rolling a d8 for a blank cell would hide the gap.
                raise Refusal(
                    f"{self.where}, column hp: {new.name} has no HP and no hit dice", "Fill in one of them."
                )
        return new

    def _read(self, field: str, text: str, found: dict[str, Any]) -> dict[str, Any]:
        if field in NUMBERS:
            text = re.sub(r"^'|(?<=[0-9])[.,]0{1,2}$", "", unicodedata.normalize("NFKC", text))
        if found["kind"] == "monster" and field in _OF_OTHER_GAMES and _OF_OTHER_GAMES[field].fullmatch(text):
            return {}
        if field == "level":
            text = re.sub(r"(?i)^creature ", "", text)
        if field == "hd":
            return {"hd": self._hit_dice(_BRACKETED_DICE.sub(r"\1", text), found)}
        if field in ("con", "con_bonus") and (signed := SIGNED.fullmatch(text)):
            return {"con_bonus": READERS["con_bonus"](signed[1].replace(" ", ""))}
        if field == "hp" and "max_hp" in self.cells:
            return {"current": READERS["current"](text)}
        if field in ("hp", "max_hp"):
            return self._hit_points(text, found["kind"])
        if field == "con" and (scored := re.fullmatch(r"([0-9]+) ?\(([-+−–]?[0-9]+)\)", text)):
            return {"con": READERS["con"](scored[1]), "con_bonus": READERS["con_bonus"](scored[2])}
        if field == "calling" and (levelled := re.fullmatch(r"([^0-9]+) ([0-9]{1,2})", text)):
            return {"calling": levelled[1], "level": READERS["level"](levelled[2])}
        if field == "party" and text.isdecimal():
            return {"party": f"Party {text}"}
        if field.startswith("save_vs"):
            # Either one column of KIND=N pairs, or a column for each kind.
            pairs = READERS["save_vs"](text if field == "save_vs" else f"{field.partition(' ')[2]}={text}")
            return {
                "save_vs": found.get("save_vs", {}) | {kind: each for kind, each in pairs.items() if each}
            }
        return {field: READERS[field](text)}

    def _hit_dice(self, text: str, found: dict[str, Any]) -> str:
        printed = hit_dice.read(text)
        if found["kind"] == "pc":
            # A character has a die and a level, and the roll's bonus is in the HP.
            is_roll = key_of(self.cells["hd"][0]) in ROLLS and found.get("hp")
            return re.split("[-+]", text)[0].strip() if is_roll else text
        # Beside `19 (3d8+6)`, a 3 or a 3d8 says less of the same dice.
        fuller: str = found.get("hd", "")
        return fuller if re.match(rf"{re.escape(text)}[-+d]", fuller) and not printed.dice.bonus else text

    def _hit_points(self, text: str, kind: str) -> dict[str, Any]:
        if both := re.fullmatch(r"(-?[0-9]+) ?/ ?([0-9]+)", text):
            return {"current": READERS["current"](both[1]), "hp": READERS["hp"](both[2])}
        if stated := re.fullmatch(r"([0-9]+) ?\((?:[0-9]+ HD; )?([^()]*d[^()]*)\)", text):
            rolled = dice.amount(stated[2])
            written = f"d{rolled.terms[0][1]}" if kind == "pc" and rolled.terms else str(rolled)
            return {"hp": READERS["hp"](stated[1]), "hd": written}
        return {"hp": READERS["hp"](re.sub(r"(?i)(?: ?hp)?(?: each| ?\((?:avg|average)\.?\))?$", "", text))}


def _is_a_count(found: dict[str, Any]) -> bool:
    """A character's sheet may count a hit die for each level, which says nothing of its size."""
    dice = found.get("hd", "")
    return bool(found.get("hp")) and dice == str(found.get("level")) and dice not in DIE_SIZES


def _is_a_dies_size(found: dict[str, Any]) -> bool:
    """As the 8 of a creature of level 2 with 9 HP, which is no count of dice."""
    if found.get("hd") not in DIE_SIZES or not found.get("hp") or found["hp"].terms:
        return False
    size, hp, level = int(found["hd"]), found["hp"].bonus, found.get("level")
    if hp < size or level in (None, size):
        return bool(hp < size)
    return bool(abs(2 * hp - level * (size + 1)) < abs(2 * hp - size * (hit_dice.USUAL_SIDES + 1)))
