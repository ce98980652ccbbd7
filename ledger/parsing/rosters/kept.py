"""A bestiary as the log keeps it, and as an export spells it."""

import base64
import json
import zlib
from collections.abc import Sequence

from ledger import limits
from ledger.errors import Refusal
from ledger.parsing import values
from ledger.parsing.names import Names
from ledger.parsing.rosters.cells import HEADERS
from ledger.parsing.rosters.row import Row
from projections.engine.events import BestiaryKept

# A longer table is compressed in an export, so as to fit on a line.
PLAIN_CHARACTERS = 200_000
# What `amend` and --note may add to that line.
SPARE_CHARACTERS = 5 * limits.TEXT_CHARACTERS


def event_of(name: str, rows: Sequence[Row]) -> BestiaryKept:
    used = dict.fromkeys(field for row in rows for field in row.cells if field != "name")
    # In the order in which a row's cells are read.
    fields = [
        *(field for field in HEADERS if field in used),
        *(field for field in used if field not in HEADERS),
    ]
    lines = ["\t".join([row.name, str(row.number), *map(row.text, fields)]).rstrip("\t") for row in rows]
    return BestiaryKept(name, len(rows), "\n".join(["\t".join(["name", "row", *fields]), *lines]))


class Kept:
    """A row is read only when it is wanted."""

    def __init__(self, event: BestiaryKept) -> None:
        self.name = event.name
        header, *self._lines = event.table.split("\n")
        self._fields = header.split("\t")
        self.names = [line.partition("\t")[0] for line in self._lines]
        self.index = Names(self.names)

    def row(self, at: int) -> Row:
        cells = dict(zip(self._fields, self._lines[at].split("\t"), strict=False))
        number = int(cells.pop("row"))
        filled = {field: (field.replace("_", " "), text) for field, text in cells.items() if text}
        return Row(f"{self.name}, row {number}", number, filled)


def packed(event: BestiaryKept) -> str:
    contents = {"name": event.name, "table": event.table}
    if len(event.table) > PLAIN_CHARACTERS:
        contents = {
            "name": event.name,
            "zlib": base64.b64encode(zlib.compress(event.table.encode())).decode(),
        }
    text = json.dumps(contents, ensure_ascii=False, separators=(",", ":"))
    if len(text) > limits.LINE_CHARACTERS - SPARE_CHARACTERS or len(event.table) > limits.BESTIARY_BYTES:
        raise Refusal(f"{event.name} holds too much for one entry", "Split it into two files, and keep each.")
    return text


def unpacked(text: str) -> BestiaryKept:
    try:
        contents = json.loads(text)
        table = contents["table"] if "table" in contents else _inflated(contents["zlib"])
        header, *lines = (line.split("\t") for line in table.encode().decode().split("\n"))
        known = all(field in HEADERS or field.startswith("save_vs ") for field in header[2:])
        sound = all(line[0] and line[1].isascii() and int(line[1]) > 0 for line in lines)
        if header[:2] == ["name", "row"] and len(set(header)) == len(header) and known and sound and lines:
            return BestiaryKept(values.new_name(contents["name"].encode().decode()), len(lines), table)
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError, zlib.error):
        pass
    raise Refusal("--contents is not a bestiary as an export spells it", "Use `bestiary FILE`.")


def _inflated(text: str) -> str:
    inflater = zlib.decompressobj()
    table = inflater.decompress(base64.b64decode(text), 4 * limits.BESTIARY_BYTES)
    if not inflater.eof:
        raise ValueError("it is cut short, or too long")
    return table.decode()
