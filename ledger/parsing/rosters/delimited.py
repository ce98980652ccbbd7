"""CSV, TSV and their kin."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from ledger.errors import Refusal, quoted
from ledger.parsing.rosters import columns
from ledger.parsing.rosters.table import TITLE_ROWS, Table, cell, under_header

_FIGURE = re.compile(r"[0-9][0-9d+*/-]*")


def read(text: str, name: str, delimiters: str = ",;\t|") -> Table:
    lines = io.StringIO(text).readlines()

    def fit(delimiter: str) -> int:
        filled = (row for row in csv.reader(lines, delimiter=delimiter, skipinitialspace=True) if any(row))
        return max(map(columns.score, islice(filled, TITLE_ROWS)), default=0)

    try:
        delimiter = max(delimiters, key=fit)
        return (under_header(_grid(lines, delimiter, name)) if fit(delimiter) else None) or Table()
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
        if not header and columns.score(row) > 1:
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
    vital = [at for at, each in enumerate(header) if columns.field_of(each) in columns.VITAL]
    for line in (line for text in row for line in text.split("\n")[1:]):
        cells = line.split(delimiter)
        if len(cells) == len(header) and any(_FIGURE.fullmatch(cells[at].strip()) for at in vital):
            raise Refusal(
                f"{where} has a quote that takes in what looks like another row, {quoted(line)}",
                "Close the quote on its own line, or put the cell on one line.",
            )
