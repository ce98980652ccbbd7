"""Saving what is still sound of a damaged campaign."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from ledger.errors import Refusal
from ledger.store import files, runs
from ledger.store.chain import Header, link
from ledger.store.log import Log
from projections.engine.events import EntryLost, Event, Started

# A table is taken to have ended after this many rows in a run that are not there, or cannot be read.
LONGEST_GAP = 50_000


class Salvage(NamedTuple):
    """`lost` has what each damaged entry seems to have read. `missing` more once followed the last."""

    entry: int
    lost: dict[int, str]
    missing: int


def salvage(path: Path, to: Path) -> Salvage:
    """Each entry that bears out its own hash is copied. The others leave a mark that keeps their number."""
    with files.explained(path), closing(files.attach(path, files.lock_seconds())) as source:
        source.text_factory = lambda stored: stored.decode(errors="replace")
        # Lets a file be read that is cut short.
        source.executescript("PRAGMA writable_schema = ON; PRAGMA query_only = ON; BEGIN")
        files.require_known_format(source, path)
        headers = {row[0]: Header(*row) for row in _readable(source, "entries")}
        events = defaultdict(list)
        for row in _readable(source, "events"):
            events[row[1]].append(row)
        written = next((row[0] for row in _readable(source, "head") if isinstance(row[0], int)), 0)

    lost, befores = {}, [""]
    with Log.create(to) as log, log.transaction():
        for entry in range(1, max(headers, default=0) + 1):
            header = headers.get(entry, Header(entry, "", "", None, ""))
            hashes = [link(before, header, events[entry]) for before in befores]
            if header.hash in hashes:
                log.append_stored(header, events[entry])
            else:
                lost[entry] = str(header.line)
                log.append(entry, f"damaged: {header.line}", None, _in_place_of(entry))
            # The next is chained to the hash that this one had, which may itself be what was damaged.
            befores = [header.hash] if header.hash in hashes else [header.hash, hashes[0]]
        if len(lost) == (last := log.last_entry()):
            raise Refusal(
                f"no entry of {path} is still sound", "Go back to a backup, with `backup --restore FILE`."
            )
        runs.remember_restored(log, path.name, 1, last)
    return Salvage(last, lost, max(0, written - last))


def _in_place_of(entry: int) -> list[Event]:
    return [Started({}), EntryLost()] if entry == 1 else [EntryLost()]


def _readable(source: sqlite3.Connection, table: str) -> Iterator[Any]:
    """One row at a time and through no index, so that a bad page costs only the rows that it holds."""
    found_at = 0
    for key in count(1):
        with suppress(sqlite3.DatabaseError):
            if row := source.execute(f"SELECT * FROM {table} WHERE rowid = ?", (key,)).fetchone():
                found_at = key
                yield row
        if key - found_at > LONGEST_GAP:
            return
