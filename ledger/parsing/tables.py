"""Turning CSV, TSV, JSON, TOML and xlsx into rows of text under their headers."""

import csv
import io
import json
import re
import tomllib
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any

from ledger import limits
from ledger.errors import Refusal, excerpt, quoted
from ledger.parsing import textfile

# Says how many of a row's cells are known headers: 0 unless one of them is the name's.
HeaderScore = Callable[[Sequence[str]], int]
Grid = Iterable[tuple[int, list[str]]]

TITLE_ROWS = 50
SHEET_COLUMNS = 200

_INVISIBLE = re.compile(r"[\x00\u200b\ufeff\ud800-\udfff]")
# A table copied out of a chat or a wiki keeps its code fence.
_FENCED = re.compile(r"\s*```[^\n]*(\n.*\n)```\s*", re.DOTALL)


@dataclass
class Table:
    rows: list[tuple[int, list[tuple[str, str]]]] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)


def read(path: Path, score: HeaderScore) -> Table:
    return parse(textfile.read_bytes(path, limits.ROSTER_BYTES), str(path), score)


def parse(data: bytes, name: str, score: HeaderScore) -> Table:
    suffix = Path(name).suffix.lower()
    if data.startswith(b"PK\x03\x04"):
        return _workbook(data, name, score)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Refusal(f"{name} is an old or password-protected workbook", "Save it as xlsx or CSV.")
    text = textfile.decode(data, name)
    if fenced := _FENCED.fullmatch(text):
        text = fenced[1]
    try:
        if suffix == ".toml":
            return _document(tomllib.loads(text), score)
        if suffix in (".json", ".jsonl") or (
            suffix not in (".csv", ".tsv") and text.lstrip()[:1] in ("[", "{")
        ):
            return _document(_json(text), score)
        return _delimited(text, name, score)
    except (ValueError, RecursionError, csv.Error) as error:
        raise Refusal(
            f"{name} cannot be read: {excerpt(str(error), 120)}", "Mend that place, or save it as CSV."
        ) from None


def _json(text: str) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        if error.msg != "Extra data":
            raise
        return [json.loads(line) for line in text.split("\n") if line.strip()]


def _cell(value: Any) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, list):
        return ",".join(map(_cell, value))
    return "" if value is None else " ".join(_INVISIBLE.sub("", str(value)).split())


def _document(document: Any, score: HeaderScore) -> Table:
    records = [
        [(_cell(key), _cell(value)) for key, value in each.items()] for each in _records(document, score)
    ]
    return Table(
        [(number, cells) for number, cells in enumerate(records, 1) if any(cell for _, cell in cells)]
    )


def _records(node: Any, score: HeaderScore, key: str | None = None) -> Iterator[dict[str, Any]]:
    """Creatures may be a list, sit under any key, or be keyed by their names."""
    if isinstance(node, list):
        objects = [each for each in node if isinstance(each, dict)]
        if any(score(list(each)) for each in objects):
            for number, each in enumerate(node, 1):
                if not isinstance(each, dict | None):
                    raise Refusal(
                        f"row {number} is {quoted(each)}, not a creature", "Give each a name and HP."
                    )
            yield from objects
    elif isinstance(node, dict):
        nested = [record for name, each in node.items() for record in _records(each, score, name)]
        plain = [name for name, each in node.items() if not isinstance(each, dict | list)]
        if nested:
            yield from nested
        elif score(plain) > 1:
            yield node
        elif key and not score(plain) and score(["name", *plain]) > 1:
            yield {"name": key, **node}


def _delimited(text: str, name: str, score: HeaderScore) -> Table:
    def grid(delimiter: str, strict: bool) -> Iterator[tuple[int, list[str]]]:
        rows = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=strict)
        return ((number, [_cell(cell) for cell in row]) for number, row in enumerate(rows, 1))

    def fit(delimiter: str) -> int:
        filled = (row for _, row in grid(delimiter, False) if any(row))
        return max(map(score, islice(filled, TITLE_ROWS)), default=0)

    delimiter = max(",;\t|", key=fit)
    try:
        return _under_header(grid(delimiter, True), name, score) or Table()
    except csv.Error as error:
        # A space after a closing quote is harmless; a quote left open would swallow rows.
        if "unexpected end" in str(error):
            raise Refusal(f"{name} has a quote that is never closed", "Close it, or take it out.") from None
        return _under_header(grid(delimiter, False), name, score) or Table()


def _under_header(grid: Grid, name: str, score: HeaderScore) -> Table | None:
    filled = ((number, row) for number, row in grid if any(row))
    header = next((row for _, row in islice(filled, TITLE_ROWS) if score(row) > 1), None)
    if header is None:
        return None
    table = Table()
    for number, row in filled:
        if row == header or (row[0].startswith("#") and not any(row[1:])):
            continue
        if any(row[len(header) :]):
            raise Refusal(
                f"{name}, row {number}: {quoted(next(filter(None, row[len(header) :])))} is under no column",
                "Put quotes around a cell that holds the separator, or give the column a header.",
            )
        table.rows.append((number, list(zip(header, row + [""] * len(header), strict=False))))
        if len(table.rows) > limits.ROSTER_ROWS:
            break
    return table


def _workbook(data: bytes, name: str, score: HeaderScore) -> Table:
    found: dict[str, Table] = {}
    for title, grid in _sheets(data, name):
        if table := _under_header(grid, name, score):
            found[title] = table
    if not found:
        return Table()
    first, *others = found
    if others:
        found[first].remarks.append(
            f"Read the sheet {quoted(first)} and ignored {', '.join(map(quoted, others))}."
        )
    return found[first]


def _sheets(data: bytes, name: str) -> list[tuple[str, Grid]]:
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings(action="ignore"):
            if sum(member.file_size for member in archive.infolist()) > 10 * limits.ROSTER_BYTES:
                raise ValueError("it unpacks to more than 100 MB")
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            sheets: list[tuple[str, Grid]] = []
            for sheet in sorted(book.worksheets, key=lambda sheet: sheet.sheet_state != "visible"):
                # Some programs write a wrong size, which would cut rows off.
                sheet.reset_dimensions()
                rows = enumerate(sheet.iter_rows(max_col=SHEET_COLUMNS, values_only=True), 1)
                grid = [(number, list(map(_cell, row))) for number, row in rows if any(row)]
                sheets.append((sheet.title, grid))
            return sheets
    # openpyxl lets through whatever its zip and XML readers raise.
    except Exception as error:
        raise Refusal(
            f"{name} cannot be read as an xlsx workbook: {excerpt(str(error), 120)}",
            "Save it as xlsx or CSV.",
        ) from None
