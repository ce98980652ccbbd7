"""Keeping what `play` or `serve` recorded, in case a sync replaces the file with one that lacks it."""

import sqlite3
from threading import Lock

from ledger.parsing import shells
from ledger.store import backups, lineage
from ledger.store.chain import SEAL_DIGITS
from ledger.store.log import Log


class Witness:
    """It holds a private copy of the log, up to the last entry that was recorded in its sight."""

    def __init__(self) -> None:
        self._copy: Log | None = None
        self._looked_at = ""
        self._lock = Lock()

    def saw_recorded(self, log: Log) -> None:
        with self._lock:
            if self._copy and _holds(log, *self._copy.tip()):
                self._copy.follow(log)
            else:
                connection = sqlite3.connect("", isolation_level=None, check_same_thread=False)
                log.connection.backup(connection)
                self._forget()
                self._copy = Log(connection, log.path, follows_path=False)

    def look(self, log: Log) -> str | None:
        """Says where the entries were kept, if the log has lost them."""
        with self._lock:
            log.refresh()
            head, its_hash = log.tip()
            if not self._copy or its_hash == self._looked_at:
                return None
            last, last_hash = self._copy.tip()
            if _holds(log, last, last_hash) or last_hash[:SEAL_DIGITS] in lineage.entries_by_seal(
                log, lineage.shared(log, self._copy, min(head, last)), head
            ):
                self._looked_at = its_hash
                return None
            kept = backups.keep(self._copy)
            self._forget()
        line = shells.join(["-c", str(log.path), "merge", str(kept)])
        return (
            f"{log.path.name} has been replaced by a copy that lacks entries recorded here. "
            f"They are kept. To bring them back: ledger {line}"
        )

    def _forget(self) -> None:
        if self._copy:
            self._copy.close()
        self._copy, self._looked_at = None, ""


def _holds(log: Log, entry: int, its_hash: str) -> bool:
    return [each.hash for each in log.headers(entry - 1, entry)] == [its_hash]
