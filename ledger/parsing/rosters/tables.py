"""Rows under a header, from CSV and its kin or from a workbook."""

import csv
import io
import re
import warnings
import zipfile
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from importlib import import_module
from itertools import islice
from typing import Any

from ledger import limits
from ledger.errors import Refusal, excerpt, quoted
from ledger.parsing.rosters.cells import (
    UNWORKED,
    VITAL,
    Cells,
    RawRoster,
    RawRow,
    cell,
    field_of,
    fields_of,
    score,
)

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


def headless(rows: Iterable[list[str]]) -> RawRoster:
    """No creatures, and the row that is most like a header, so that a refusal can say what it lacks."""
    filled = [list(filter(None, map(cell, row))) for row in islice(filter(any, rows), TITLE_ROWS)]
    return RawRoster(headers=max(filled, key=lambda row: (len(fields_of(row)), len(row)), default=[]))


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
        table = under_header(_grid(lines, delimiter, name)) if fit(delimiter) else None
        return table or headless(headless(csv.reader(lines, delimiter=each)).headers for each in delimiters)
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
    sheets = _sheets(data, name)
    found = {title: table for title, rows in sheets if (table := under_header(rows.items()))}
    if not found:
        return headless(headless(rows.values()).headers for _, rows in sheets)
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
            _check_packing(archive, len(data))
            book: Any = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            sheets, room = [], limits.TABLE_CELLS
            # Thousands of cells may share one long text.
            tidy = lru_cache(maxsize=4096, typed=True)(cell)
            once_each = {sheet._worksheet_path: sheet for sheet in book.worksheets}.values()
            for sheet in sorted(once_each, key=lambda sheet: sheet.sheet_state != "visible"):
                source = archive.read(sheet._worksheet_path)
                rows = _rows(sheet, source, tidy)
                room -= sum(map(len, rows.values()))
                room = _fill(rows, [each.decode() for each in _MERGED.findall(source)], room)
                sheets.append((sheet.title, rows))
            return sheets
    except Refusal as refusal:
        raise refusal.within(name) from None
    # openpyxl lets through whatever its zip and XML readers raise.
    except Exception as error:
        raise Refusal(
            f"{name} cannot be read as an xlsx workbook: {excerpt(str(error), 120)}",
            "Save it as xlsx or CSV, with no password.",
        ) from None


def _check_packing(archive: zipfile.ZipFile, size: int) -> None:
    """A few kilobytes can unpack to millions of tags, of each of which openpyxl makes an object."""
    most = limits.WORKBOOK_TAGS + limits.WORKBOOK_TAGS_BY_BYTE * size
    tags = 0
    for member in archive.infolist():
        with archive.open(member) as part:
            while piece := part.read(1 << 20):
                tags += piece.count(b"<") - piece.count(b"</") + len(piece) // 100
                if tags > most:
                    raise Refusal(
                        f"it unpacks to more than {most:,} tags, which is the limit for its size",
                        "Save it as CSV.",
                    )


def _written(sheet: Any, source: bytes, data_only: bool) -> Iterator[tuple[int, list[dict[str, Any]]]]:
    """Only the cells that the file holds: `iter_rows` makes up every one that lies between them."""
    reader: Any = import_module("openpyxl.worksheet._reader")
    book = sheet.parent
    dates = book.epoch, book._date_formats, book._timedelta_formats
    yield from reader.WorkSheetParser(io.BytesIO(source), sheet._shared_strings, data_only, *dates).parse()


def _rows(sheet: Any, source: bytes, tidy: Callable[[Any], str]) -> Rows:
    from openpyxl.utils import get_column_letter

    formulas = {
        (number, each["column"])
        for number, row in (_written(sheet, source, False) if _FORMULA.search(source) else ())
        for each in row
        if each["data_type"] == "f"
    }

    def text(number: int, each: dict[str, Any]) -> str:
        if each["value"] is not None:
            return tidy(each["value"])
        # A formula that came to empty text is stored with that type.
        is_unworked = (number, each["column"]) in formulas and each["data_type"] != "str"
        return f"{UNWORKED}{get_column_letter(each['column'])}{number}" if is_unworked else ""

    rows, width = {}, 0
    for number, row in _written(sheet, source, True):
        texts = {each["column"]: text(number, each) for each in row if each["column"] <= SHEET_COLUMNS}
        if any(texts.values()):
            rows[number], width = texts, max(width, *texts)
            _check_room(limits.TABLE_CELLS - len(rows) * width)
    return {number: [rows[number].get(at + 1, "") for at in range(width)] for number in sorted(rows)}


def _check_room(cells: int) -> None:
    if cells < 0:
        raise Refusal(
            f"its sheets have more than {limits.TABLE_CELLS:,} cells",
            "Copy the creatures to a workbook of their own.",
        )


def _fill(rows: Rows, merged: list[str], room: int) -> int:
    """A merged cell's value is stored in its first corner alone. Gives the room that is left."""
    from openpyxl.worksheet.cell_range import CellRange

    _check_room(room)
    numbers = list(rows)
    for area in map(CellRange, merged):
        across = slice(area.min_col - 1, area.max_col)
        if corner := rows.get(area.min_row, [])[across][:1]:
            for number in numbers[bisect_left(numbers, area.min_row) : bisect_right(numbers, area.max_row)]:
                width = len(rows[number][across])
                rows[number][across] = corner * width
                _check_room(room := room - width)
    return room
