"""The files that have been recorded, and the entries that each of their lines made."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import msgspec
from msgspec import Struct, structs

from ledger.store import files, schema
from ledger.store.log import Log


class Line(Struct, array_like=True, gc=False):
    """A line of notes is its own command. A page's has the strict lines that it was read as."""

    text: str
    commands: tuple[str, ...] = ()
    entries: tuple[int, ...] = ()
    number: int = 0


class Run(NamedTuple):
    """The file then had the first `kept` lines of the run that this `follows`, and then `lines`."""

    id: int | None
    follows: int | None
    name: str
    first: int
    last: int
    kept: int
    lines: Sequence[Line]


class BareRun(NamedTuple):
    """One whose lines were not kept: by release 1.0 or 1.1 or, with no `digest`, in a restored log."""

    digest: str
    name: str
    first: int
    last: int


def runs(log: Log) -> list[Run]:
    if not log.connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'notes_lines'").fetchone():
        return []
    decode = msgspec.json.Decoder(list[Line]).decode
    rows = log.connection.execute("SELECT * FROM notes_lines ORDER BY id")
    try:
        return [Run._make((*row[:-1], decode(row[-1]))) for row in rows]
    except msgspec.DecodeError:
        raise files.damaged(log.path, "its memory of the notes that were run cannot be read") from None


def remember(log: Log, run: Run) -> int | None:
    """Gives its id."""
    log.connection.execute(schema.NOTES_LINES)
    row = (*run[:-1], msgspec.json.encode(run.lines).decode())
    return log.connection.execute("INSERT INTO notes_lines VALUES (?, ?, ?, ?, ?, ?, ?)", row).lastrowid


def bare_runs(log: Log) -> list[BareRun]:
    query = "SELECT digest, name, first_entry, last_entry FROM notes_run ORDER BY last_entry"
    return list(map(BareRun._make, log.connection.execute(query)))


def remember_restored(log: Log, name: str, first: int, last: int) -> None:
    log.connection.execute("INSERT INTO notes_run VALUES ('', ?, ?, ?)", (name, first, last))


def renumber(log: Log, number: Callable[[int], int]) -> None:
    """After a merge has given the log's entries other numbers."""
    kept, bare = runs(log), bare_runs(log)
    for table in ("notes_run", *["notes_lines"] * bool(kept)):
        log.connection.execute(f"DELETE FROM {table}")
    for run in kept:
        lines = [structs.replace(each, entries=tuple(map(number, each.entries))) for each in run.lines]
        remember(log, run._replace(first=number(run.first), last=number(run.last), lines=lines))
    rows = [(digest, name, number(first), number(last)) for digest, name, first, last in bare]
    log.connection.executemany("INSERT INTO notes_run VALUES (?, ?, ?, ?)", rows)
