"""Finding the lines of notes that amend one entry after another, which can be recorded together."""

from collections.abc import Iterable

from ledger.book import in_one_walk
from ledger.book.book import Book
from ledger.book.draft import Request
from ledger.commands.core import grammar
from ledger.errors import Refusal

FEWEST = 3


def record_together(book: Book, lines: Iterable[str]) -> tuple[int, bool]:
    """How many of the first lines go together, and whether they have been recorded, as an entry each."""
    timeline, found = book.history().timeline, list[tuple[int, Request]]()
    for line in lines:
        amendment = _plain_amendment(line)
        if not (amendment and 1 < amendment[0] <= book.head):
            break
        if found and timeline.place(amendment[0]) <= timeline.place(found[-1][0]):
            break
        found.append(amendment)
    return len(found), len(found) >= FEWEST and in_one_walk.record(book, found)


def _plain_amendment(line: str) -> tuple[int, Request] | None:
    """One that gives one entry a new line, and leaves it in its place."""
    try:
        call = grammar.parse(line)
    except Refusal:
        return None
    if call.command.name != "amend" or not call.request or call.request.dry_run:
        return None
    given = call.params
    stays = given["after"] is None and given["before"] is None
    return (given["entry"], call.request) if stays and len(given["lines"]) == 1 else None
