"""Saved states, so that a command replays only the last few entries. They are only ever a cache."""

import sqlite3
from collections.abc import Iterator
from functools import cache
from hashlib import sha256
from pathlib import Path

import msgspec

import projections
from ledger.store.log import Log
from ledger.store.schema import SNAPSHOTS
from projections.engine.state import State
from projections.engine.timeline import Timeline

EVERY = 250
_BATCH = 8


@cache
def code_version() -> str:
    """Any change to the rules' source disowns every snapshot."""
    digest = sha256()
    for source in sorted(Path(projections.__file__).parent.rglob("*.py")):
        digest.update(source.read_bytes())
    return digest.hexdigest()[:16]


def encode(state: State) -> bytes:
    return msgspec.msgpack.encode(state)


def decode(stored: bytes) -> State | None:
    try:
        return msgspec.msgpack.decode(stored, type=State)
    except msgspec.DecodeError:
        return None


def _key(timeline: Timeline, entry: int, entry_hash: str) -> str:
    return sha256(f"{entry} {entry_hash} ".encode() + timeline.fingerprint(entry)).hexdigest()[:32]


def _checksum(key: str, clock: int, state: bytes) -> str:
    return sha256(f"{key} {clock} ".encode() + state).hexdigest()[:32]


class Snapshots:
    def __init__(self, log: Log) -> None:
        self._log = log

    def latest(
        self, timeline: Timeline, entry: int, clock: int | None = None, audited: Timeline | None = None
    ) -> tuple[int, State]:
        """The last good state at or before that entry and game time; failing that, the very start.

        None is used that `verify` would pass over: it compares every `EVERY`th, in the `audited` timeline.
        """
        for place in self._candidates(timeline, entry, clock):
            if place % EVERY or (audited and audited is not timeline and not self.stored(audited, place)):
                continue
            state = (stored := self.stored(timeline, place)) and decode(stored)
            if state and (clock is None or state.latest_clock <= clock):
                return place, state
        return 0, State()

    def _candidates(self, timeline: Timeline, entry: int, clock: int | None) -> Iterator[int]:
        query = f"""
            SELECT entry, key, hash FROM snapshots JOIN entries ON entries.id = entry
            WHERE entry <= ? AND code = ? AND clock <= coalesce(?, clock)
            ORDER BY entry DESC LIMIT {_BATCH}"""
        while rows := self._rows(query, entry, code_version(), clock):
            yield from (place for place, key, entry_hash in rows if key == _key(timeline, place, entry_hash))
            entry = rows[-1][0] - 1

    def stored(self, timeline: Timeline, entry: int) -> bytes | None:
        """The state saved after that entry, if it is whole and belongs to this code and timeline."""
        query = """
            SELECT key, hash, clock, checksum, state FROM snapshots JOIN entries ON entries.id = entry
            WHERE entry = ? AND code = ?"""
        for key, entry_hash, clock, checksum, state in self._rows(query, entry, code_version()):
            belongs = key == _key(timeline, entry, entry_hash) and isinstance(state, bytes)
            if belongs and checksum == _checksum(key, clock, state):
                return bytes(state)
        return None

    def count(self) -> int:
        return sum(row[0] for row in self._rows("SELECT count(*) FROM snapshots"))

    def _rows(self, query: str, *parameters: object) -> list[sqlite3.Row]:
        try:
            return self._log.connection.execute(query, parameters).fetchall()
        except sqlite3.DatabaseError as error:
            if getattr(error, "sqlite_errorname", "").startswith(("SQLITE_BUSY", "SQLITE_IOERR")):
                raise
            return []

    def save(self, timeline: Timeline, entry: int, clock: int, state: bytes) -> None:
        key = _key(timeline, entry, self._log.header(entry).hash)
        row = (entry, clock, code_version(), key, _checksum(key, clock, state), state)
        insert = "REPLACE INTO snapshots (entry, clock, code, key, checksum, state) VALUES (?, ?, ?, ?, ?, ?)"
        try:
            self._log.connection.execute(insert, row)
        except sqlite3.OperationalError as error:
            if error.sqlite_errorname != "SQLITE_ERROR":
                raise
            self.clear()
            self._log.connection.execute(insert, row)

    def clear(self) -> None:
        self._log.connection.execute("DROP TABLE IF EXISTS snapshots")
        self._log.connection.execute(SNAPSHOTS)
