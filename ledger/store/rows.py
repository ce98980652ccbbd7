"""Fetching events from SQLite, in the order recorded."""

import sqlite3
from collections.abc import Iterable, Sequence

import msgspec

# Each event's entry, type and data.
Rows = Iterable[tuple[int, str, str]]
# JSON cannot hold it unescaped, and no type's name does.
_BETWEEN = "\x1e"
_JOINED = f"group_concat(entry), group_concat(type, '{_BETWEEN}'), group_concat(data, '{_BETWEEN}')"


def one_by_one(connection: sqlite3.Connection, where: str, parameters: Sequence[object]) -> Rows:
    query = f"SELECT entry, type, data FROM events WHERE {where} ORDER BY entry, seq"
    return connection.execute(query, parameters).fetchall()


def in_bulk(connection: sqlite3.Connection, where: str, parameters: Sequence[object]) -> Rows:
    """The same, with each column fetched as one text, since Python's cost is by the row.

    SQLite promises no order for such a text. So it is held to the index that keeps each entry's events by
    `seq`, and entries that ascend show that it read forward. Anything else is read again one by one.
    """
    query = f"SELECT {_JOINED} FROM events INDEXED BY idx_events_entry WHERE {where}"
    try:
        joined = connection.execute(query, parameters).fetchone()
    except sqlite3.DatabaseError as error:
        # No such index, too long for one text, or, with no code, bytes that Python cannot read as text.
        if getattr(error, "sqlite_errorcode", None) not in (
            sqlite3.SQLITE_ERROR,
            sqlite3.SQLITE_TOOBIG,
            None,
        ):
            raise
        return one_by_one(connection, where, parameters)
    if all(joined):
        entries = msgspec.json.decode(f"[{joined[0]}]")
        kinds, data = joined[1].split(_BETWEEN), joined[2].split(_BETWEEN)
        ascend = entries[0] < entries[-1] and entries == sorted(entries)
        if ascend and len(entries) == len(kinds) == len(data):
            return zip(entries, kinds, data, strict=True)
    return one_by_one(connection, where, parameters)
