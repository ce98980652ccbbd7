"""Opening the other copy for `merge`: a campaign, a backup or an export. It is only read."""

from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from ledger.book.book import Book
from ledger.book.restoring import tell_the_same
from ledger.commands.files import restoring
from ledger.commands.files.run import read_notes
from ledger.errors import Refusal
from ledger.store import exports, files, integrity
from ledger.store.exports import Carried
from ledger.store.log import Log, decoded


@contextmanager
def opened(path: Path, ours: Log) -> Iterator[Book]:
    if files.identity(path) and files.identity(path) == files.identity(ours.path):
        raise Refusal(f"{path} is this campaign itself", "Name the other copy.")
    with closing(Log.open(path)) if files.is_campaign(path) else _restored(path, ours) as log:
        other = Book(log)
        with files.explained(path):
            other.sync()
            integrity.require_sound(log)
        yield other


@contextmanager
def _restored(path: Path, ours: Log) -> Iterator[Log]:
    notes = read_notes(path)
    if not ((has_seals := restoring.is_export(notes)) or restoring.is_old_export(notes)):
        raise Refusal(
            f"{path} is no campaign, backup or export", "Notes go in with `run`, and a page with `writeup`."
        )
    with TemporaryDirectory() as folder, Log.create(Path(folder, path.name), keep=False) as log:
        with log.transaction():
            entries = exports.entries(notes.name, restoring.sealed_lines(notes, has_seals), log)
            for each in entries if has_seals else _stamped_from(ours, entries):
                log.append_stored(each.header, each.events)
        yield log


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
