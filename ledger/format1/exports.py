"""Turning an export of format 1 into one of today."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from ledger.book.book import Book
from ledger.book.draft import Draft, Request
from ledger.errors import Refusal, excerpt
from ledger.format1.commands import events_of
from ledger.format1.line import OldLine
from ledger.progress import tracked
from ledger.store import exports
from ledger.store.log import Log
from projections.engine.events import Event

NUMBERED = re.compile(r"(.*\S)\s+# ([0-9]{1,9})")


def upgraded(name: str, lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """The numbered lines, replayed into a campaign of their own and exported from there."""
    numbered = [
        (place, number, found)
        for place, (number, line) in enumerate(lines, 1)
        if (found := NUMBERED.fullmatch(line))
    ]
    with TemporaryDirectory() as folder, Log.create(Path(folder, "export.db"), keep=False) as log:
        book = Book(log)
        with book.writing():
            for place, number, found in tracked(numbered, "Reading the export", len(numbered)):
                try:
                    if not place == int(found[2]) == book.head + 1:
                        raise Refusal(
                            f"it should be entry {book.head + 1}: a line was added, moved or taken out"
                        )
                    _record(book, found[1])
                except Refusal as refusal:
                    raise Refusal(
                        f"line {number} of {name} cannot be restored: {excerpt(found[0], 200)}",
                        "Nothing was recorded. If this is no export, take the `# 1` off its first line.",
                        [f"    {refusal.lines()[0]}"],
                    ) from None
        yield from zip((number for _, number, _ in numbered), exports.lines(log, book.head), strict=True)


def _record(book: Book, text: str) -> None:
    def write(draft: Draft) -> list[Event]:
        draft.roller.may_roll = False
        return events_of(OldLine(text, draft))

    book.record(Request(text, write, was_accepted=True), traced=False)


def is_beginning_of(log: Log, path: Path) -> bool:
    """Whether the file is an export of this campaign's first entries, and so may give way to a later one."""
    written = (
        f"{each.spelled or each.line}  # {each.id}\n".encode()
        for each, _ in log.walk(log.last_entry(), "Comparing")
    )
    with path.open("rb") as file:
        return all(line == next(written, None) for line in file)
