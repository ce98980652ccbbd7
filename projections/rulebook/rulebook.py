"""The rules in force: the options, and the records that a house has put in place of the games' own."""

import re
from collections.abc import Mapping, Sequence, Set
from functools import cached_property, lru_cache
from typing import Annotated, Any, Protocol

from msgspec import Meta, Struct, convert, field, structs, to_builtins

from projections.rulebook import tables
from projections.rulebook.options import (
    OPTIONS,
    PRESETS,
    AcePenalty,
    DeathFloor,
    Exhaustion,
    Falls,
    FitDay,
    GoesFirst,
    HpSource,
    Stacking,
    WoundSystem,
    nearest_preset,
)
from projections.rulebook.records import ClassRecord, ConditionRecord, CureRecord, LocationRecord, Record
from projections.rulebook.sheet import Sheet

TABLES = ("classes", "cures", "conditions", "locations")
# By table, then by name: the keys of that record which a referee has set.
Records = dict[str, dict[str, dict[str, Any]]]
# Such as 3:-3,9:0,12:2, the lowest CON for each bonus.
ConBonuses = Annotated[str, Meta(pattern=r"^\d+:-?\d+(,\d+:-?\d+)*$")]


class Change(Protocol):
    """What a referee has changed at one time, with the options as they are typed."""

    @property
    def options(self) -> dict[str, str]: ...
    @property
    def preset(self) -> str | None: ...
    @property
    def records(self) -> Records: ...


class Rulebook(
    Struct, frozen=True, rename="kebab", omit_defaults=True, forbid_unknown_fields=True, dict=True
):
    """Its tables hold only what differs from the games' own, which keeps a snapshot small."""

    preset: str = "advanced"

    wounds: WoundSystem = "advanced"
    hp: HpSource = "class"
    falls: Falls = "below-zero"
    death: DeathFloor | int = "con"
    exhaustion: Exhaustion = "none"
    exhaustion_ace: AcePenalty = 4
    stacking: Stacking = "worst"
    rest: int = 1
    no_rest: int = 1
    convalescence: int = 7
    bleed: int = 1
    luck_cap: int | None = None
    real_time: Annotated[str, Meta(pattern=r"^\d{4}-\d\d-\d\d$")] | None = None
    fit_day: FitDay = "hidden"
    initiative: GoesFirst = "low"
    burns: str | None = tables.BURNS
    con_bonuses: ConBonuses | None = field(default=None, name="con-bonus")

    classes: dict[str, ClassRecord] = {}
    cures: dict[str, CureRecord] = {}
    conditions: dict[str, ConditionRecord] = {}
    locations: dict[str, LocationRecord] = {}

    def options(self) -> dict[str, str]:
        """As they are typed."""
        values = zip(self.__struct_encode_fields__, structs.astuple(self), strict=True)
        return {
            key: "none" if value is None else str(value)
            for key, value in values
            if key not in ("preset", *TABLES)
        }

    def changed(self, change: Change) -> "Rulebook":
        options = {key: _read(key, text) for key, text in change.options.items()}
        rules = convert(to_builtins(self) | options, Rulebook, strict=False)
        names_a_preset = change.options.keys() >= PRESETS[self.preset].keys()
        preset = change.preset or (nearest_preset(change.options) if names_a_preset else self.preset)
        rules = structs.replace(rules, preset=preset)
        # Locations first, since their parts decide what an injured- or weak- name means.
        for table in reversed(TABLES):
            if records := change.records.get(table):
                rules = rules._with_records(table, records)
        return rules

    def _with_records(self, table: str, records: Mapping[str, Mapping[str, Any]]) -> "Rulebook":
        own: dict[str, Record] = dict(getattr(self, table))
        spellings = {name.casefold(): name for name in own}
        for typed, keys in records.items():
            name = spellings.setdefault(typed.casefold(), typed)
            printed = self.as_printed(table, name)
            old = own.get(name) or printed or BLANKS[table]
            own[name] = convert(to_builtins(old) | keys, type(old))
            if own[name] == printed:
                del own[name], spellings[name.casefold()]
        return structs.replace(self, **{table: own})

    def as_printed(self, table: str, name: str) -> Record | None:
        """The games' own record."""
        if table == "conditions":
            return tables.CONDITIONS.get(name) or self._of_a_part(name)
        if table == "locations":
            return tables.LOCATIONS[int(name)]
        return tables.CURES.get(name) if table == "cures" else tables.CLASSES.get(name.capitalize())

    def house_record(self, table: str, name: str) -> Record | None:
        own: dict[str, Record] = getattr(self, table)
        return next((record for known, record in own.items() if known.casefold() == name.casefold()), None)

    def own_options(self) -> dict[str, str]:
        """Those that differ from the preset."""
        usual = Rulebook().options() | PRESETS[self.preset]
        return {key: value for key, value in self.options().items() if value != usual[key]}

    def own_records(self) -> Records:
        """The keys that differ from the games' own."""
        return {
            table: {name: self._own_keys(table, name) for name in own}
            for table in TABLES
            if (own := getattr(self, table))
        }

    def _own_keys(self, table: str, name: str) -> dict[str, Any]:
        usual = keys_of(self.as_printed(table, name) or BLANKS[table])
        return {
            key: value for key, value in keys_of(getattr(self, table)[name]).items() if value != usual[key]
        }

    def spelled(self) -> str:
        """The preset and what differs from it, with the tables only named."""
        options = self.own_options()
        changed = ["CON bonuses"] if options.pop("con-bonus", None) else []
        changed += [table for table in TABLES if getattr(self, table)]
        words = " ".join([self.preset, *(f"{key}={value}" for key, value in options.items())])
        return f"{words}, with house {', '.join(changed)}" if changed else words

    def house(self, *keys: str) -> tuple[str, ...]:
        """Those of these options, and records such as `cures.light`, that are house rules."""
        return tuple(filter(None, map(self._house_rules.get, keys)))

    @cached_property
    def _house_rules(self) -> dict[str, str]:
        """A death floor is one only if it is a number."""
        printed = Rulebook().options()
        options = {key: f"{key}={value}" for key, value in self.options().items() if value != printed[key]}
        if not isinstance(self.death, int):
            options.pop("death", None)
        records = [f"{table}.{name}" for table in TABLES for name in getattr(self, table)]
        return options | {key: key for key in records}

    def wound_system(self, sheet: Sheet) -> WoundSystem:
        return sheet.wounds or (self.wounds if sheet.kind == "pc" else "basic")

    def hides_hp(self, sheet: Sheet) -> bool:
        """From the players."""
        return sheet.kind != "pc" or self.wound_system(sheet) == "advanced"

    def con_bonus(self, sheet: Sheet) -> int:
        if sheet.con_bonus is not None or sheet.con is None:
            return sheet.con_bonus or 0
        if self.con_bonuses is None:
            return (sheet.con - 10) // 2
        rows = self.con_bonus_rows()
        return rows[max((lowest for lowest in rows if lowest <= sheet.con), default=min(rows))]

    def con_bonus_rows(self) -> dict[int, int]:
        rows = (row.split(":") for row in (self.con_bonuses or "").split(",") if row)
        return {int(lowest): int(bonus) for lowest, bonus in rows}

    def is_burn(self, source: str) -> bool:
        """By any whole word, so `a flaming sword` is and `a placid blade` is not."""
        said = {word.removesuffix("s") for word in re.findall(r"\w+", source.casefold())}
        return any(word.removesuffix("s") in said for word in (self.burns or "").split(","))

    def class_of(self, sheet: Sheet) -> str | None:
        """Its name in `classes`. A Seer/Thief is neither."""
        calling = (sheet.calling or "").casefold()
        return next((name for name in self.classes if name.casefold() == calling), None)

    def class_record(self, sheet: Sheet) -> ClassRecord:
        """The house's, or else the games'. That of a class which neither has is blank."""
        if name := self.class_of(sheet):
            return self.classes[name]
        return tables.CLASSES.get((sheet.calling or "").capitalize(), ClassRecord())

    def all_classes(self) -> dict[str, ClassRecord]:
        changed = {name.capitalize() for name in self.classes}
        return {name: each for name, each in tables.CLASSES.items() if name not in changed} | self.classes

    def all_cures(self) -> dict[str, CureRecord]:
        return tables.CURES | self.cures

    def location(self, card: int) -> LocationRecord:
        return self.locations.get(str(card)) or tables.LOCATIONS[card]

    def parts(self) -> dict[int, str]:
        return {card: self.location(card).part for card in tables.LOCATIONS}

    def all_conditions(self) -> dict[str, ConditionRecord]:
        return tables.CONDITIONS | self.conditions

    def defined_condition(self, name: str) -> ConditionRecord | None:
        return self.conditions.get(name) or tables.CONDITIONS.get(name) or self._of_a_part(name)

    def condition(self, name: str) -> ConditionRecord:
        """One that no record defines does nothing by itself."""
        return self.defined_condition(name) or ConditionRecord()

    def _of_a_part(self, name: str) -> ConditionRecord | None:
        harm, _, part = name.partition("-")
        if harm not in tables.PART_CONDITIONS:
            return None
        last = part.rpartition("-")[2]
        known = part in self.parts().values() or not tables.BODY_PARTS.isdisjoint(
            (last, last.removesuffix("s"))
        )
        return tables.PART_CONDITIONS[harm] if known else None

    def in_book_order(self, conditions: Sequence[str]) -> list[str]:
        listed = [name for name in tables.CONDITIONS if name in conditions]
        return listed + [name for name in conditions if name not in listed]


BLANKS: dict[str, Record] = dict(
    zip(TABLES, (ClassRecord(), CureRecord(), ConditionRecord(), LocationRecord()), strict=True)
)


def check_known(change: Change) -> None:
    """Raises ValueError or ValidationError unless every name and value in it means something."""
    names: dict[str, Set[str | None]] = {
        "option": change.options.keys() - Rulebook().options().keys(),
        "preset": {change.preset} - {None, *PRESETS},
        "table": change.records.keys() - set(TABLES),
        "card": change.records.get("locations", {}).keys() - set(map(str, tables.LOCATIONS)),
    }
    for what, unknown in names.items():
        if unknown:
            raise ValueError(f"Unknown {what} `{next(iter(unknown))}`")
    Rulebook().changed(change)


def _read(option: str, text: str) -> str | int | None:
    """As far as `convert` cannot tell by itself."""
    if option == "death" and text.startswith("-"):
        return int(text)
    return None if text == "none" and option not in OPTIONS else text


def keys_of(record: Record) -> dict[str, Any]:
    """Every key, those at their defaults too."""
    return dict(zip(record.__struct_encode_fields__, structs.astuple(record), strict=True))


def is_of_class(sheet: Sheet, name: str) -> bool:
    """`Seer` fits a Seer/Thief, and no Overseer."""
    return _names_class(sheet.calling or "", name)


@lru_cache(maxsize=1024)
def _names_class(calling: str, name: str) -> bool:
    whole_words = rf"(?<![^\W\d_]){re.escape(name.casefold())}(?![^\W\d_])"
    return re.search(whole_words, calling.casefold()) is not None


def kind_of_save(words: str) -> str:
    """So that `Spells` and `spell` are one kind."""
    return "-".join(words.casefold().replace("_", " ").split()).removesuffix("s")


def save_target(sheet: Sheet, against: str) -> int | None:
    kind = kind_of_save(against)
    return next((target for name, target in sheet.save_vs.items() if kind_of_save(name) == kind), sheet.save)
