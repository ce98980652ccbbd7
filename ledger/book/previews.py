"""Entries that are tried now and recorded later, as the very events that were tried."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import NamedTuple

from ledger.book.book import Book, Outcome
from ledger.book.draft import Draft, Request
from ledger.errors import Refusal
from projections.engine.events import Event

LOOK_AGAIN = "Nothing was recorded. Look at how things stand now, and try again."


class Seen(NamedTuple):
    """The last entry that a view knew of. Its hash stands for all before it."""

    entry: int
    hash: str

    @classmethod
    def now(cls, book: Book) -> "Seen":
        return cls(book.head, book.head_hash)

    def require_in(self, book: Book) -> None:
        """The log may have grown since, but must be the one that was seen."""
        if [each.hash for each in book.log.headers(self.entry - 1, self.entry)] != [self.hash]:
            raise Refusal(
                f"this page was showing entry {self.entry} of a log that has since been replaced by another",
                LOOK_AGAIN,
            )

    def require_last_in(self, book: Book) -> None:
        self.require_in(book)
        if self.entry != book.head:
            raise Refusal(
                f"this page was showing entry {self.entry}, and the log has reached {book.head}", LOOK_AGAIN
            )


@dataclass(frozen=True)
class Tried:
    """An entry with all its dice and cards. Its line is only for the log to show."""

    line: str
    spelled: str | None
    events: Sequence[Event]

    def request(self) -> Request:
        def write(draft: Draft) -> list[Event]:
            draft.roller.may_roll = False
            return list(self.events)

        return Request(self.spelled or self.line, write, said=self.line if self.spelled else None)


@dataclass(frozen=True)
class Preview:
    seen: Seen
    entries: tuple[Tried, ...] = ()

    def accept(self, book: Book) -> None:
        """Records all its entries, or none."""
        with book.writing():
            self.seen.require_last_in(book)
            for each in self.entries:
                book.record(each.request(), traced=False)

    @contextmanager
    def supposed(self, book: Book) -> Iterator[None]:
        """Inside, the book reads as it will once this is accepted."""
        with book.trying():
            self.accept(book)
            yield

    def including(self, book: Book, outcome: Outcome) -> "Preview":
        """With what one more line recorded while this was supposed."""
        made = ((book.log.header(each.entry), each.events) for each in outcome.each)
        more = (Tried(header.line, header.spelled, events) for header, events in made)
        return replace(self, entries=(*self.entries, *more))
