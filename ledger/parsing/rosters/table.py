"""What every shape of file is turned into: rows of text under their headers."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple

from ledger import limits
from ledger.errors import Refusal, quoted
from ledger.parsing.rosters import columns

Cells = list[tuple[str, str]]
Grid = Iterable[tuple[int, list[str]]]

TITLE_ROWS = 50
# Opens a workbook's cell whose formula was never worked out, and is followed by its address.
UNWORKED = "\0"

_INVISIBLE = re.compile(r"[\x00\u200b\ufeff\ud800-\udfff]")


class Record(NamedTuple):
    """A fault spoils its own row alone."""

    number: int
    cells: Cells
    fault: Refusal | None = None


@dataclass
class Table:
    rows: list[Record] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)


def cell(value: Any) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, list):
        return ",".join("..." if isinstance(each, list) else cell(each) for each in value)
    if isinstance(value, dict):
        return "{...}"
    return "" if value is None else " ".join(_INVISIBLE.sub("", str(value)).split())


def _cells(row: list[str], header: list[str], headed: list[tuple[int, tuple[str, str]]]) -> Cells:
    width = len(row)
    cells = [(blank[0], row[at]) if at < width and row[at] else blank for at, blank in headed]
    # A row of totals is known by its first text, which may be under no header.
    first = next(at for at, text in enumerate(row) if text)
    return [("", row[first]), *cells] if first < len(header) and not header[first] else cells


def under_header(grid: Grid) -> Table | None:
    filled = ((number, row) for number, row in grid if any(row))
    header = next((row for _, row in islice(filled, TITLE_ROWS) if columns.score(row) > 1), None)
    if header is None:
        return None
    table = Table()
    # A spreadsheet may save thousands of empty columns, and a row has no need of them.
    headed = [(at, (name, "")) for at, name in enumerate(header) if name]
    for number, row in filled:
        if row == header or (row[0].startswith("#") and not any(row[1:])):
            continue
        fault = None
        if stray := next(filter(None, row[len(header) :]), None):
            fault = Refusal(
                f"{quoted(stray)} is under no column",
                "Put quotes around a cell that holds the separator, or give the column a header.",
            )
        table.rows.append(Record(number, _cells(row, header, headed), fault))
        if len(table.rows) * len(headed) > limits.TABLE_CELLS:
            raise Refusal(
                f"the table has {len(headed):,} columns, and more than {limits.TABLE_CELLS:,} cells",
                "Take out the columns that the ledger has no use for.",
            )
        # One more may be a row of totals, and the next shows that there are too many.
        if len(table.rows) > limits.BESTIARY_ROWS + 1:
            break
    return table
