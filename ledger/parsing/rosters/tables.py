"""Rows under a header, from CSV and its kin or from a workbook."""

import csv
import io
import re
import warnings
import zipfile
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from ledger import limits
from ledger.errors import Refusal, excerpt, quoted
from ledger.parsing.rosters.cells import UNWORKED, VITAL, Cells, RawRoster, RawRow, cell, field_of, score

TITLE_ROWS = 50
SHEET_COLUMNS = 200

Grid = Iterable[tuple[int, list[str]]]
Rows = dict[int, list[str]]

_FIGURE = re.compile(r"[0-9][0-9d+*/-]*")
_FORMULA = re.compile(rb"<(?:\w+:)?f[ >/]")
# openpyxl reports merged cells only when it holds a whole workbook in memory.
_MERGED = re.compile(rb"""<(?:\w+:)?mergeCell\s+ref=["']([A-Z]+[0-9]+:[A-Z]+[0-9]+)["']""")


def under_header(grid: Grid) -> RawRoster | None:
    filled = ((number, row) for number, row in grid if any(row))
    header = next((row for _, row in islice(filled, TITLE_ROWS) if score(row) > 1), None)
    if header is None:
        return None
    table = RawRoster()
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
        table.rows.append(RawRow(number, _cells(row, header, headed), fault))
        if len(table.rows) * len(headed) > limits.TABLE_CELLS:
            raise Refusal(
                f"the table has {len(headed):,} columns, and more than {limits.TABLE_CELLS:,} cells",
                "Take out the columns that the ledger has no use for.",
            )
        # One more may be a row of totals, and the next shows that there are too many.
        if len(table.rows) > limits.BESTIARY_ROWS + 1:
            break
    return table


def _cells(row: list[str], header: list[str], headed: list[tuple[int, tuple[str, str]]]) -> Cells:
    width = len(row)
    cells = [(blank[0], row[at]) if at < width and row[at] else blank for at, blank in headed]
    # A row of totals is known by its first text, which may be under no header.
    first = next(at for at, text in enumerate(row) if text)
    return [("", row[first]), *cells] if first < len(header) and not header[first] else cells


def from_csv(text: str, name: str, delimiters: str = ",;\t|") -> RawRoster:
    lines = io.StringIO(text).readlines()

    def fit(delimiter: str) -> int:
        filled = (row for row in csv.reader(lines, delimiter=delimiter, skipinitialspace=True) if any(row))
        return max(map(score, islice(filled, TITLE_ROWS)), default=0)

    try:
        delimiter = max(delimiters, key=fit)
        return (under_header(_grid(lines, delimiter, name)) if fit(delimiter) else None) or RawRoster()
    except csv.Error as error:
        raise ValueError(error) from None


def _grid(lines: list[str], delimiter: str, name: str) -> Iterator[tuple[int, list[str]]]:
    # Leniently, since a space after a closing quote is harmless. The added line shows a quote left open.
    rows = csv.reader([*lines, "\n"], delimiter=delimiter, skipinitialspace=True)
    header: list[str] = []
    start = 0
    for number, row in enumerate(rows, 1):
        if rows.line_num > start + 1:
            where = f"{name}, row {number}"
            _check_closed(lines[start : rows.line_num], delimiter, where)
            _check_holds_no_row(row, header, delimiter, where)
        start = rows.line_num
        if not header and score(row) > 1:
            header = row
        yield number, [each and cell(each) for each in row]


def _check_closed(lines: list[str], delimiter: str, where: str) -> None:
    """A row of several lines must be sound CSV, or its quote has run on into the rows below."""
    snug = [re.sub(rf'" +(?={re.escape(delimiter)}|$)', '"', line) for line in lines]
    try:
        list(csv.reader(snug, delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        raise Refusal(f"{where} has a quote that is never closed", "Close it, or take it out.") from None


def _check_holds_no_row(row: list[str], header: list[str], delimiter: str, where: str) -> None:
    """Two stray quotes make one sound cell of all that lies between them."""
    vital = [at for at, each in enumerate(header) if field_of(each) in VITAL]
    for line in (line for text in row for line in text.split("\n")[1:]):
        cells = line.split(delimiter)
        if len(cells) == len(header) and any(_FIGURE.fullmatch(cells[at].strip()) for at in vital):
            raise Refusal(
                f"{where} has a quote that takes in what looks like another row, {quoted(line)}",
                "Close the quote on its own line, or put the cell on one line.",
            )


def from_xlsx(data: bytes, name: str) -> RawRoster:
    found = {title: table for title, rows in _sheets(data, name) if (table := under_header(rows.items()))}
    if not found:
        return RawRoster()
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
