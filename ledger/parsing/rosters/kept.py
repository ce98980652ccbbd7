"""A bestiary as the log keeps it."""

from collections.abc import Sequence

from ledger.parsing.names import Names
from ledger.parsing.rosters.cells import HEADERS
from ledger.parsing.rosters.row import Row
from projections.engine.events import BestiaryKept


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
