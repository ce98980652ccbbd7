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

    SQLite promises no order for such a text. Entries that ascend show that it read forward, and every index
    keeps one entry's events by `seq`. Anything else is read again one by one.
    """
    try:
        joined = connection.execute(f"SELECT {_JOINED} FROM events WHERE {where}", parameters).fetchone()
    except sqlite3.DatabaseError as error:
        # Too long for one text, or, with no code, bytes that Python cannot read as text.
        if getattr(error, "sqlite_errorcode", None) not in (sqlite3.SQLITE_TOOBIG, None):
            raise
        return one_by_one(connection, where, parameters)
    if all(joined):
        entries = msgspec.json.decode(f"[{joined[0]}]")
        kinds, data = joined[1].split(_BETWEEN), joined[2].split(_BETWEEN)
        if (
            len(entries) == len(kinds) == len(data)
            and entries[0] < entries[-1]
            and entries == sorted(entries)
        ):
            return zip(entries, kinds, data, strict=True)
    return one_by_one(connection, where, parameters)
