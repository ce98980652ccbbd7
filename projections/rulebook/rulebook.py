"""The rules in force: options, and records that stand in for the games' own."""

import re
from collections.abc import Mapping, Sequence

from msgspec import Struct, convert, to_builtins

from projections.engine.events import Sheet
from projections.rulebook import tables
from projections.rulebook.records import ConditionRecord, CureRecord, LocationRecord

OPTIONS = {
    "wounds": ("basic", "expert", "advanced"),
    "hp": ("dice", "tier"),
    "falls": ("at-zero", "below-zero"),
    "death": ("con", "hit-die", "zero"),
    "exhaustion": ("none", "cards", "flat"),
    "exhaustion-ace": ("4", "3"),
    "stacking": ("worst", "sum"),
}

PRESETS = {
    name: dict(zip(("wounds", "hp", "falls", "death", "exhaustion"), values, strict=True))
    for name, values in {
        "basic": ("basic", "dice", "at-zero", "con", "none"),
        "expert": ("expert", "dice", "below-zero", "con", "none"),
        "advanced": ("advanced", "dice", "below-zero", "con", "none"),
        "attrition": ("basic", "dice", "below-zero", "hit-die", "cards"),
        "advantage": ("basic", "tier", "at-zero", "zero", "none"),
    }.items()
}


class Rulebook(Struct, frozen=True, rename="kebab"):
    wounds: str = "advanced"
    hp: str = "dice"
    falls: str = "below-zero"
    death: str = "con"
    exhaustion: str = "none"
    exhaustion_ace: str = "4"
    stacking: str = "worst"

    def options(self) -> dict[str, str]:
        return dict(to_builtins(self))

    def changed(self, options: Mapping[str, str]) -> "Rulebook":
        return convert({**self.options(), **options}, Rulebook)

    def spelled(self) -> str:
        """The shortest words that ask for these rules: the nearest preset and what differs from it."""
        mine = self.options().items()
        differences = {
            name: [
                f"{key}={value}" for key, value in mine if Rulebook().changed(preset).options()[key] != value
            ]
            for name, preset in PRESETS.items()
        }
        nearest = min(differences, key=lambda name: len(differences[name]))
        return " ".join([nearest, *differences[nearest]])

    def con_bonus(self, sheet: Sheet) -> int:
        if sheet.con_bonus is not None:
            return sheet.con_bonus
        return 0 if sheet.con is None else (sheet.con - 10) // 2

    def all_cures(self) -> dict[str, CureRecord]:
        return tables.CURES

    def location(self, card: int) -> LocationRecord:
        return tables.LOCATIONS[card]

    def parts(self) -> dict[int, str]:
        return {card: self.location(card).part for card in tables.LOCATIONS}

    def condition(self, name: str) -> ConditionRecord:
        """One that no record names does nothing by itself."""
        return tables.CONDITIONS.get(name) or self._of_a_part(name) or ConditionRecord()

    def _of_a_part(self, name: str) -> ConditionRecord | None:
        harm, _, part = name.partition("-")
        last = part.rpartition("-")[2]
        known = part in self.parts().values() or not tables.BODY_PARTS.isdisjoint(
            (last, last.removesuffix("s"))
        )
        return tables.PART_CONDITIONS.get(harm) if known else None

    def in_book_order(self, conditions: Sequence[str]) -> list[str]:
        listed = [name for name in tables.CONDITIONS if name in conditions]
        return listed + [name for name in conditions if name not in listed]


def is_of_class(sheet: Sheet, name: str) -> bool:
    """`Seer` fits a Seer/Thief, and no Overseer."""
    return (
        re.search(rf"(?<![^\W\d_]){re.escape(name.casefold())}(?![^\W\d_])", (sheet.calling or "").casefold())
        is not None
    )
