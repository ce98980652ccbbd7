"""What `run` does with an export."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ledger import limits
from ledger.book import restoring
from ledger.book.book import Book
from ledger.parsing.notes import Notes
from ledger.progress import tracked
from ledger.store import exports
from ledger.store.chain import SEAL_DIGITS

TELLING_BYTES = 16


class Restored(NamedTuple):
    """Of the `lines` that were an export's, the campaign had `known` already."""

    lines: int = 0
    known: int = 0
    remarks: tuple[str, ...] = ()
    has_seals: bool = False


def most_bytes(opening: bytes) -> int:
    """An export is several times the size of the notes that made it."""
    return limits.EXPORT_BYTES if re.match(rb"[^ -~]*1\0? \0? ", opening) else limits.NOTES_BYTES


def is_export(notes: Notes) -> bool:
    """By any line, so that one which has been edited is not taken for commands."""
    return '"seal":' in notes.text and any(exports.ENDING.search(line) for _, line in notes.lines())


def is_old_export(notes: Notes) -> bool:
    return bool(re.fullmatch(r"(?i)new\b.*\s# 1", next(notes.lines(), (0, ""))[1]))


def sealed_lines(notes: Notes, has_seals: bool) -> Iterator[tuple[int, str]]:
    """Of an export of any release, as today's has them."""
    if has_seals:
        return notes.lines()
    from ledger.format1.exports import upgraded

    return upgraded(notes.name, notes.lines())


def restore(book: Book, notes: Notes) -> Restored:
    """Does nothing with notes that are no export."""
    if not ((has_seals := is_export(notes)) or is_old_export(notes)):
        return Restored()
    entries = exports.entries(notes.name, sealed_lines(notes, has_seals), book.log)
    before = book.head
    count, last = restoring.restore(book, tracked(entries, "Restoring", notes.text.count("\n")))
    known = count - (book.head - before)
    remarks = [f"The campaign had the export up to entry {before} already."] if known > 1 else []
    if has_seals and last.hash == book.head_hash:
        remarks.append(f"Every entry is as it was exported. Seal: {last.hash[:SEAL_DIGITS]}")
    elif has_seals:
        remarks.append(
            "The seals differ from the export's, since this file began by itself. A new file keeps them."
        )
    return Restored(count, known, tuple(remarks), has_seals)
