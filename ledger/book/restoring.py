"""Taking in an export's entries as they were stored. No line is read, and no die rolled."""

from collections.abc import Iterable

from msgspec.structs import replace

from ledger.book.book import Book
from ledger.book.draft import Request
from ledger.errors import Refusal, excerpt
from ledger.parsing import words
from ledger.store.chain import Header
from ledger.store.exports import Carried
from ledger.store.log import decoded
from projections.engine.events import Amended, Event, Levelled, LevelsLost, NewerRulesUsed, Started
from projections.rulebook.options import CLASS_OR_DICE
from projections.rulebook.rulebook import Rulebook


def restore(book: Book, entries: Iterable[Carried]) -> tuple[int, Header]:
    """Those that the campaign has already must be the same there. Gives the count, and the last."""
    count, beginning, has_levels = 0, None, False
    with book.writing():
        for carried in entries:
            count += 1
            events = decoded(carried.events, carried.where)
            if carried.header.id <= book.head:
                _require_same(book, carried, events)
                beginning = beginning or events[0]
            else:
                book.log.append_stored(carried.header, carried.events)
                has_levels |= any(isinstance(event, Levelled | LevelsLost) for event in events)
        book.catch_up()
        if has_levels and isinstance(beginning, Started):
            _keep_levels(book, beginning)
        # It checks what was written, and leaves the snapshots.
        book.today()
    return count, carried.header


def require_same_rules(own: Rulebook, wanted: Rulebook, source: str, class_or_dice: bool) -> None:
    """For a campaign that has begun by itself.

    One preset may have stored either `hp=dice` or `hp=class`, so `class_or_dice` lets that much differ.
    """
    hp = wanted.hp if class_or_dice and {own.hp, wanted.hp} == CLASS_OR_DICE else own.hp
    if replace(own, preset=wanted.preset, hp=hp) != wanted:
        raise Refusal(
            f"this campaign's rules are {own.spelled()}, not {wanted.spelled()} as in {source}",
            "Name a file that does not exist yet with -c, and it will be created.",
        )


def _keep_levels(book: Book, exported: Started) -> None:
    """Only levels gained and lost rest on `hp`. They keep their results if entry 1 takes the export's."""
    own, hp = book.log.events(1)[0], Rulebook().changed(exported).hp
    if not isinstance(own, Started) or own.options["hp"] == hp or 1 in book.history().timeline.amended_by:
        return
    line, why = f"rules hp={hp}", "as in the export, so that its levels keep their HP"
    events = [Amended(1, why, line), replace(own, options=own.options | {"hp": hp})]
    book.record(Request(words.join(["amend", "1", line, "--why", why]), lambda _: events), traced=False)


def _require_same(book: Book, carried: Carried, events: list[Event]) -> None:
    entry = carried.header.id
    own = book.log.events(entry)
    if isinstance(own[0], Started) and isinstance(events[0], Started):
        rules, wanted = Rulebook().changed(own[0]), Rulebook().changed(events[0])
        require_same_rules(rules, wanted, carried.where, class_or_dice=True)
    elif not tell_the_same(own, events):
        raise Refusal(
            f"{carried.where} is not this campaign's entry {entry}: {excerpt(book.log.header(entry).line)}",
            "The two have gone different ways. Name a file that does not exist yet with -c.",
        )


def tell_the_same(*versions: list[Event]) -> bool:
    one, other = ([each for each in events if not isinstance(each, NewerRulesUsed)] for events in versions)
    return one == other
