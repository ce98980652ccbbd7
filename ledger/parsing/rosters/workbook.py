"""xlsx workbooks."""

import io
import re
import warnings
import zipfile
from bisect import bisect_left, bisect_right
from typing import Any

from ledger import limits
from ledger.errors import Refusal, excerpt, quoted
from ledger.parsing.rosters.table import UNWORKED, Table, cell, under_header

SHEET_COLUMNS = 200

Rows = dict[int, list[str]]

_FORMULA = re.compile(rb"<(?:\w+:)?f[ >/]")
# openpyxl reports merged cells only when it holds a whole workbook in memory.
_MERGED = re.compile(rb"""<(?:\w+:)?mergeCell\s+ref=["']([A-Z]+[0-9]+:[A-Z]+[0-9]+)["']""")


def read(data: bytes, name: str) -> Table:
    found = {title: table for title, rows in _sheets(data, name) if (table := under_header(rows.items()))}
    if not found:
        return Table()
    first, *others = found
    if others:
        found[first].remarks.append(
            f"Read the sheet {quoted(first)} and ignored {', '.join(map(quoted, others))}."
        )
    return found[first]


def _sheets(data: bytes, name: str) -> list[tuple[str, Rows]]:
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings(action="ignore"):
            if sum(member.file_size for member in archive.infolist()) > 10 * limits.ROSTER_BYTES:
                raise ValueError("it unpacks to more than 100 MB")
            book: Any = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            written: Any = openpyxl.load_workbook(io.BytesIO(data), read_only=True)
            sheets = []
            for sheet in sorted(book.worksheets, key=lambda sheet: sheet.sheet_state != "visible"):
                source = archive.read(sheet._worksheet_path)
                rows = _rows(sheet, _formulas(written[sheet.title]) if _FORMULA.search(source) else set())
                _fill(rows, [each.decode() for each in _MERGED.findall(source)])
                sheets.append((sheet.title, rows))
            return sheets
    # openpyxl lets through whatever its zip and XML readers raise.
    except Exception as error:
        raise Refusal(
            f"{name} cannot be read as an xlsx workbook: {excerpt(str(error), 120)}",
            "Save it as xlsx or CSV, with no password.",
        ) from None


def _formulas(sheet: Any) -> set[tuple[int, int]]:
    sheet.reset_dimensions()
    return {(each.row, each.column) for row in sheet.iter_rows() for each in row if each.data_type == "f"}


def _rows(sheet: Any, formulas: set[tuple[int, int]]) -> Rows:
    def text(each: Any, place: tuple[int, int]) -> str:
        if each.value is not None:
            return cell(each.value)
        # A formula that came to empty text is stored with that type.
        return UNWORKED + each.coordinate if place in formulas and each.data_type != "str" else ""

    # Some programs write a wrong size, which would cut rows off.
    sheet.reset_dimensions()
    rows = {}
    for number, row in enumerate(sheet.iter_rows(), 1):
        texts = [text(each, (number, column)) for column, each in enumerate(row[:SHEET_COLUMNS], 1)]
        if any(texts):
            rows[number] = texts
    width = max(map(len, rows.values()), default=0)
    return {number: texts + [""] * (width - len(texts)) for number, texts in rows.items()}


def _fill(rows: Rows, merged: list[str]) -> None:
    """A merged cell's value is stored in its first corner alone."""
    from openpyxl.worksheet.cell_range import CellRange

    numbers = list(rows)
    for area in map(CellRange, merged):
        across = slice(area.min_col - 1, area.max_col)
        if corner := rows.get(area.min_row, [])[across][:1]:
            for number in numbers[bisect_left(numbers, area.min_row) : bisect_right(numbers, area.max_row)]:
                rows[number][across] = corner * len(rows[number][across])
