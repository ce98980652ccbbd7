"""Copying a campaign out to a backup, and back in from one."""

import os
import sqlite3
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from ledger.errors import Refusal
from ledger.store import files, integrity
from ledger.store.log import Log


def back_up(log: Log, path: Path) -> int:
    """Copies the campaign as of one moment, and gives its last entry."""
    log.refresh()
    with files.creating(path) as copy:
        return _copy_if_sound(log, copy)


def keep(log: Log) -> Path:
    """A backup that the ledger makes unasked."""
    back_up(log, place := _place_to_keep(log.path))
    return place


def copy_into(log: Log, copy: sqlite3.Connection) -> None:
    # Holding a read lock first makes a long writer a refusal and not an endless wait.
    log.connection.execute("BEGIN")
    try:
        log.last_entry()
        log.connection.backup(copy)
    finally:
        log.connection.rollback()


def _copy_if_sound(log: Log, copy: sqlite3.Connection) -> int:
    copy_into(log, copy)
    # The copy is what is checked, so that the campaign is not kept locked meanwhile.
    with files.explained(log.path):
        return integrity.require_sound(Log(copy, log.path, follows_path=False))


class Replacement(NamedTuple):
    """`kept` is the file that was there. `left_behind` counts its entries that the backup lacks."""

    entry: int
    kept: Path | None
    left_behind: int | None


def restore(backup: Path, path: Path) -> Replacement:
    """Puts a backup in the campaign's place, once it has been found sound."""
    if files.identity(backup) and files.identity(backup) == files.identity(path):
        raise Refusal(f"{backup} is the campaign itself", "Name a backup of it.")
    files.require_unpublished(path)
    with files.explained(path), closing(sqlite3.connect("", isolation_level=None)) as copy:
        with files.explained(backup), closing(Log.open(backup)) as source:
            entry = _copy_if_sound(source, copy)
        if os.path.lexists(path) and not (path.is_file() and files.is_writable(path)):
            raise files.read_only(path)
        try:
            if files.is_campaign(path):
                return Replacement(entry, *_overwrite(path, copy))
        except sqlite3.Error as error:
            if not error.sqlite_errorname.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
                raise
        kept = _set_aside(path)
        with files.creating(path) as fresh:
            copy.backup(fresh)
        return Replacement(entry, kept, None)


def _overwrite(path: Path, copy: sqlite3.Connection) -> tuple[Path, int | None]:
    """Through SQLite, which first rolls back any crash, and makes this a transaction that others wait for."""
    with closing(files.attach(path, files.lock_seconds())) as campaign:
        files.make_durable(campaign)
        # The lock is kept until the file is closed, so that no entry falls between the two copies.
        campaign.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
        with files.creating(kept := _place_to_keep(path)) as old:
            campaign.backup(old)
        left_behind = None
        with suppress(sqlite3.DatabaseError):
            # Not by their hashes, which are new in a salvaged copy.
            stamps = "SELECT id, CAST(recorded_at AS BLOB) FROM entries"
            left_behind = len(set(campaign.execute(stamps)) - set(copy.execute(stamps)))
        try:
            copy.backup(campaign)
        except sqlite3.OperationalError as error:
            raise Refusal(
                f"the disk is full or failing ({error}), and {path} may or may not have been replaced",
                f"`log --last 1` shows which. What was there is kept as {kept}.",
            ) from error
    return kept, left_behind


def _set_aside(path: Path) -> Path | None:
    """What SQLite cannot open goes whole, with any journal, which would be replayed into its successor."""
    endings = [each for each in ("", *files.COMPANIONS) if os.path.lexists(f"{path}{each}")]
    if not endings:
        return None
    kept = _place_to_keep(path)
    for ending in endings:
        Path(f"{path}{ending}").rename(f"{kept}{ending}")
    files.sync_folder_of(kept)
    return Path(f"{kept}{endings[0]}")


def _place_to_keep(path: Path) -> Path:
    """In a folder of its own, or the ledger would ask from now on which campaign is meant."""
    folder = path.parent / "replaced"
    folder.mkdir(exist_ok=True)
    files.sync_folder_of(folder)
    places = (folder / f"{path.stem}-{number}{path.suffix}" for number in count(1))
    return next(
        place
        for place in places
        if not any(os.path.lexists(f"{place}{each}") for each in ("", *files.COMPANIONS))
    )
