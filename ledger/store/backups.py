"""Copying a campaign out to a backup, and back in from one."""

import sqlite3
from pathlib import Path

from ledger.store import files, integrity
from ledger.store.log import Log


def back_up(log: Log, path: Path) -> int:
    """Copies the campaign as of one moment, and gives its last entry."""
    log.refresh()
    with files.creating(path) as copy:
        return _copy_if_sound(log, copy)


def _copy_if_sound(log: Log, copy: sqlite3.Connection) -> int:
    # Holding a read lock first makes a long writer a refusal and not an endless wait.
    log.connection.execute("BEGIN")
    try:
        log.last_entry()
        log.connection.backup(copy)
    finally:
        log.connection.rollback()
    # The copy is what is checked, so that the campaign is not kept locked meanwhile.
    with files.explained(log.path):
        return integrity.require_sound(Log(copy, log.path, follows_path=False))
