"""A party or a bestiary: its rows by the fields that their columns mean, and finding one by name."""

from collections.abc import Sequence
from dataclasses import dataclass

from ledger import limits
from ledger.errors import Refusal, did_you_mean, quoted, some_of
from ledger.parsing.names import Names
from ledger.parsing.rosters import obsidian
from ledger.parsing.rosters.cells import VITAL, RawRoster, as_modifiers, fields_of, key_of
from ledger.parsing.rosters.columns import layout, row_of
from ledger.parsing.rosters.row import Row
from projections.engine.state import name_key

TOTALS = ("total", "totals", "grandtotal", "sum", "average")


@dataclass
class Roster:
    name: str
    rows: list[Row]
    ignored: list[str]
    remarks: list[str]
    needs_hp: bool

    def rows_named(self, name: str) -> list[Row]:
        named = [row for row in self.rows if row.name]
        found = [named[at] for at in Names([row.name for row in named]).meant_by(name, or_begun=True)]
        if not found:
            hint = did_you_mean(name, (row.name for row in named))
            raise Refusal(
                f"{self.name} has no creature named {quoted(name)}", hint + "Check the name in the file."
            )
        return found


def only_one(typed: str, found: Sequence[Row], number: int | None) -> Row:
    """Of the rows that a name fits. Those that say the same are one."""
    if number is not None:
        chosen = [row for row in found if row.number == number]
        if not chosen:
            rows = some_of(str(row.number) for row in found)
            raise Refusal(f"{quoted(typed)} is not in row {number}", f"Choose from {rows}.")
        return chosen[0]
    if len({name_key(row.name) for row in found}) > 1:
        names = dict.fromkeys(quoted(row.name) for row in found)
        raise Refusal(f"{quoted(typed)} could be {some_of(names)}", "Give the whole name.")
    if any(row.stats() != found[0].stats() for row in found):
        raise Refusal(
            f"{len(found)} rows are named {found[0].name}:",
            f"Choose one, as with `--row {found[0].number}`.",
            [f"row {row.number}: {_in_brief(row)}" for row in found[:12]],
        )
    return found[0]


def _in_brief(row: Row) -> str:
    return ", ".join(f"{header} {text}" for field, (header, text) in row.cells.items() if field != "name")


def _lack(headers: list[str]) -> str:
    known = fields_of(headers)
    lacking = [*([] if "name" in known else ["name"]), *([] if known & VITAL else ["hp or hit dice"])]
    if not headers or not lacking:
        return ""
    return f": it has no column for {', nor for '.join(lacking)}, among {some_of(map(quoted, headers), 12)}"


def _sign_modifiers(rows: list[Row]) -> None:
    for row, text in zip(rows, as_modifiers([row.text("con") for row in rows]), strict=True):
        row.cells["con"] = (row.cells["con"][0], text)


def from_table(table: RawRoster, name: str, by_tier: bool, most_rows: int = limits.ROSTER_ROWS) -> Roster:
    if not table.rows:
        raise Refusal(
            f"no creatures were found in {name}{_lack(table.headers)}",
            "It needs a name column, another such as hp or hit dice, and a row for each creature."
            " Its suffix, such as .csv or .json, says how it is read.",
            table.remarks,
        )
    listed = list(obsidian.extended(table.rows))
    if len(listed) > 1 and key_of(next((text for _, text in listed[-1].cells if text), "")) in TOTALS:
        table.remarks.append(f"Ignored row {listed.pop().number}, which adds up the others.")
    if len(listed) > most_rows:
        hint = "Split it, or keep it with `bestiary`." if most_rows < limits.BESTIARY_ROWS else "Split it."
        raise Refusal(f"{name} has more than {most_rows:,} rows", hint)
    shapes = dict.fromkeys(tuple(header for header, _ in each.cells) for each in listed)
    kinds = {field for shape in shapes for field, _ in layout(shape, by_tier) if field.startswith("save_vs ")}
    if len(kinds) > limits.KINDS_OF_SAVE:
        raise Refusal(f"{name} has columns for more than {limits.KINDS_OF_SAVE} kinds of save", "Keep fewer.")
    rows = [row_of(f"{name}, row {each.number}", each.cells, each.number, by_tier) for each in listed]
    for row, record in zip(rows, listed, strict=True):
        row.fault = record.fault or row.fault
    _sign_modifiers([row for row in rows if "con" in row.cells])
    used = {shape[at] for shape in shapes for _, places in layout(shape, by_tier) for at in places}
    used |= {"_copy", *obsidian.BASE_KEYS} if any(row.bases for row in table.rows) else set()
    ignored = dict.fromkeys(header for shape in shapes for header in shape if header and header not in used)
    return Roster(name, rows, list(ignored), table.remarks, not by_tier)
