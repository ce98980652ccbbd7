"""Opening the other copy for `merge`: a campaign, a backup or an export. It is only read."""

import os
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from ledger import limits
from ledger.book.book import Book
from ledger.book.restoring import tell_the_same
from ledger.commands.files import restoring
from ledger.commands.files.run import read_notes
from ledger.errors import Refusal
from ledger.parsing import shells
from ledger.parsing.notes import Notes
from ledger.store import backups, exports, files, integrity, lineage
from ledger.store.exports import Carried
from ledger.store.log import Log, decoded


@contextmanager
def opened(path: Path, ours: Log) -> Iterator[Book]:
    if files.identity(path) and files.identity(path) == files.identity(ours.path):
        raise Refusal(f"{path} is this campaign itself", "Name the other copy.")
    with ExitStack() as stack:
        with _as_the_other(path), files.explained(path):
            if files.is_campaign(path):
                other = Book(stack.enter_context(closing(Log.open(path))))
                other.sync()
                integrity.require_sound(other.log)
            else:
                other = Book(stack.enter_context(_restored(path, ours)))
                other.sync()
        yield other


@contextmanager
def _as_the_other(path: Path) -> Iterator[None]:
    """The usual ways out speak of the campaign that is open, and of `run`."""
    try:
        yield
    except Refusal as refusal:
        if files.WAY_OUT in refusal.hint:
            line = shells.join(["-c", str(path), "backup", "--salvage", "saved.db"])
            way_out = f"Fetch it again, or save what is sound of it and merge that: ledger {line}"
        elif refusal.hint == exports.UNEDITED:
            way_out = "It needs the whole export, as it was written."
        else:
            raise
        raise Refusal(refusal.reason, f"Nothing was merged. {way_out}") from None


@contextmanager
def _restored(path: Path, ours: Log) -> Iterator[Log]:
    no_copy = Refusal(
        f"{path} is no campaign, backup or export that can be merged",
        "An export must be in the usual format, with no --format. Notes go in with `run`.",
    )
    try:
        notes = read_notes(path)
    except Refusal:
        is_readable = path.is_file() and os.access(path, os.R_OK)
        if is_readable and path.stat().st_size <= limits.EXPORT_BYTES:
            raise no_copy from None
        raise
    if not ((has_seals := restoring.is_export(notes)) or restoring.is_old_export(notes)):
        raise no_copy
    is_in_conflict = has_seals and "\n<<<<<<<" in notes.text
    lines = _the_others(notes, ours) if is_in_conflict else restoring.sealed_lines(notes, has_seals)
    with TemporaryDirectory() as folder, Log.create(Path(folder, path.name), keep=False) as log:
        # Most of it is this campaign, whose snapshots then spare it a replay.
        backups.copy_into(ours, log.connection)
        with log.transaction():
            entries = exports.entries(notes.name, lines, log)
            _make_it(log, entries if has_seals else _stamped_from(ours, entries))
        yield log


def _make_it(log: Log, entries: Iterable[Carried]) -> None:
    """It keeps those that it has, and takes the others in place of the rest."""
    own = dict(log.connection.execute("SELECT id, hash FROM entries"))
    last, apart = 0, list[Carried]()
    for each in entries:
        last = each.header.id
        if apart or own.get(last) != each.header.hash:
            apart.append(each)
    log.cut_back(last - len(apart))
    for each in apart:
        log.append_stored(each.header, each.events)


def _the_others(notes: Notes, ours: Log) -> Iterable[tuple[int, str]]:
    """Of the two versions in a file that git could not join, the one that is not this copy's own."""
    versions = exports.versions(notes.text.splitlines())
    new = [each for each in versions if not lineage.has_seal(ours, exports.last_seal(each))]
    if len(new) > 1:
        raise Refusal(
            f"git has left two versions in {notes.name}, and both are new to this copy",
            "Merge each by itself: `git checkout --ours FILE` gives one, and `--theirs` the other.",
        )
    return (new or versions)[0]


def _stamped_from(ours: Log, entries: Iterable[Carried]) -> Iterator[Carried]:
    """An export of format 1 has no time stamps or seals, so what it shares is told by its events.

    The rest take the last shared stamp, and so come to the same seals each time that it is merged.
    """
    last, stamp = ours.last_entry(), ""
    for each in entries:
        entry = each.header.id
        if entry <= last and tell_the_same(ours.events(entry), decoded(each.events, each.where)):
            header, rows = ours.stored(entry)
            stamp = header.recorded_at
            yield Carried(header, rows, each.where)
        elif entry <= 2 <= last:
            # Every campaign of one preset has the same first entry.
            raise Refusal(
                f"{each.where} is not this campaign's entry {entry}: the two began as different ones"
            )
        else:
            last = 0
            yield each._replace(header=each.header._replace(recorded_at=stamp))
