"""What `run` does with an export."""

import re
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


def most_bytes(opening: bytes) -> int:
    """An export is several times the size of the notes that made it."""
    return limits.EXPORT_BYTES if re.match(rb"[^ -~]*1\0? \0? ", opening) else limits.NOTES_BYTES


def is_export(notes: Notes) -> bool:
    """By any line, so that one which has been edited is not taken for commands."""
    return '"seal":' in notes.text and any(exports.ENDING.search(line) for _, line in notes.lines())


def restore(book: Book, notes: Notes) -> Restored:
    """Does nothing with notes that are no export."""
    lines = notes.lines()
    if not (has_seals := is_export(notes)):
        if not re.fullmatch(r"(?i)new\b.*\s# 1", next(notes.lines())[1]):
            return Restored()
        from ledger.format1.exports import upgraded

        lines = upgraded(notes.name, lines)
    entries = exports.entries(notes.name, lines, book.log)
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
    return Restored(count, known, tuple(remarks))
