"""Taking in an export's entries as they were stored. No line is read, and no die rolled."""

from collections.abc import Iterable

from msgspec.structs import replace

from ledger.book.book import Book
from ledger.errors import Refusal, excerpt
from ledger.store.chain import Header
from ledger.store.exports import Carried
from ledger.store.log import decoded
from projections.engine.events import Event, NewerRulesUsed, Started
from projections.rulebook.rulebook import Rulebook


def restore(book: Book, entries: Iterable[Carried]) -> tuple[int, Header]:
    """Those that the campaign has already must be the same there. Gives the count, and the last."""
    count = 0
    with book.writing():
        for carried in entries:
            count += 1
            events = decoded(carried.events, carried.where)
            if carried.header.id <= book.head:
                _require_same(book, carried, events)
            else:
                book.log.append_stored(carried.header, carried.events)
        book.catch_up()
        # It checks what was written, and leaves the snapshots.
        book.today()
    return count, carried.header


def _require_same(book: Book, carried: Carried, events: list[Event]) -> None:
    entry = carried.header.id
    own = book.log.events(entry)
    if isinstance(own[0], Started) and isinstance(events[0], Started):
        rules, wanted = Rulebook().changed(own[0]), Rulebook().changed(events[0])
        if replace(rules, preset=wanted.preset) != wanted:
            raise Refusal(
                f"this campaign's rules are {rules.spelled()}, not {wanted.spelled()} as in {carried.where}",
                "Name a file that does not exist yet with -c, and the export will create it.",
            )
    elif _told(own) != _told(events):
        raise Refusal(
            f"{carried.where} is not this campaign's entry {entry}: {excerpt(book.log.header(entry).line)}",
            "The two have gone different ways. Name a file that does not exist yet with -c.",
        )


def _told(events: list[Event]) -> list[Event]:
    return [event for event in events if not isinstance(event, NewerRulesUsed)]
