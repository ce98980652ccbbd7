"""For `undo`: what the last merge brought, where it left no entry of its own to say so."""

import json

from ledger.store import schema
from ledger.store.log import Log


def remember(log: Log, entries: list[int]) -> None:
    log.connection.execute(schema.LAST_MERGE)
    log.connection.execute("DELETE FROM last_merge")
    log.connection.execute("INSERT INTO last_merge VALUES (?, ?, ?)", (*log.tip(), json.dumps(entries)))


def last(log: Log) -> tuple[int, list[int]]:
    """The entry at which it left the log, and those that it brought."""
    if not log.connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'last_merge'").fetchone():
        return 0, []
    query = (
        "SELECT entry, entries FROM last_merge JOIN entries ON id = entry AND entries.hash = last_merge.hash"
    )
    entry, entries = log.connection.execute(query).fetchone() or (0, "[]")
    return entry, json.loads(entries)
