"""Proving the log untouched, and the snapshots true to it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from ledger.book.book import Book
from ledger.errors import Refusal, quoted
from ledger.progress import tracked
from ledger.store import snapshots
from ledger.store.chain import SEAL_DIGITS, Header, StoredEvent, link
from ledger.store.log import Log
from projections.engine.state import State

STRETCH = 2_000
SHORTEST_SEAL = 8
SLIPPED_IN = "was added by something other than the ledger"


@dataclass
class Audit:
    entries: int = 0
    seal: str | None = None
    broken_at: int | None = None
    fault: str | None = None
    sealed_entry: int | None = None
    snapshots_checked: int = 0
    snapshots_ignored: int = 0
    wrong_snapshot: int | None = None
    sought_seal: str | None = None

    @property
    def seal_lost(self) -> bool:
        return self.sought_seal is not None and self.sealed_entry is None

    @property
    def ok(self) -> bool:
        return not (self.fault or self.seal_lost or self.wrong_snapshot)


def read_seal(text: str) -> str:
    seal = "".join(text.lower().replace("-", " ").split())
    if not SHORTEST_SEAL <= len(seal) <= 64 or seal.strip("0123456789abcdef"):
        raise Refusal(
            f"{quoted(text)} is not a seal",
            f"A seal is the {SEAL_DIGITS} letters and digits that `verify` prints.",
        )
    return seal


def stretches(last: int, label: str) -> Iterator[tuple[int, int]]:
    """The whole log as (after, upto) pieces, with progress shown."""
    for after in tracked(range(0, last, STRETCH), label, last // STRETCH + 1):
        yield after, min(last, after + STRETCH)


def walk(log: Log, last: int, label: str) -> Iterator[tuple[Header, list[StoredEvent]]]:
    for after, upto in stretches(last, label):
        events = defaultdict(list)
        for event in log.stored_events(after, upto):
            events[event.entry].append(event)
        for header in log.headers(after, upto):
            yield header, events[header.id]


def audit(book: Book, seal: str | None) -> Audit:
    book.log.refresh()
    with book.log.any_bytes():
        found = _check_chain(book.log, seal)
    if not found.fault:
        book.sync()
        _check_snapshots(book, found)
    return found


def _check_chain(log: Log, seal: str | None) -> Audit:
    found, before = Audit(sought_seal=seal), ""
    last, noted, noted_hash, last_event = log.ends()
    if (first := log.first_entry()) < 1:
        return replace(found, broken_at=first, fault=SLIPPED_IN)
    # No further than there can be entries, whatever number a forged row bears.
    for header, events in walk(log, min(last, log.count() + 1), "Checking the chain"):
        if header.id != found.entries + 1:
            break
        if link(before, header, events) != header.hash:
            return replace(found, broken_at=header.id, fault="was changed or reordered")
        before, found.entries = header.hash, header.id
        if seal and before.startswith(seal):
            found.sealed_entry = header.id
    if found.entries < max(last, noted, last_event, 1):
        return replace(found, broken_at=found.entries + 1, fault="was removed")
    if (stray := log.stray_event()) is not None:
        return replace(found, broken_at=stray, fault="was changed: an event has been slipped in beside it")
    if not log.has_sound_head():
        return replace(
            found, broken_at=last, fault="may not be the last: the record of the log's end was changed"
        )
    if noted < last:
        return replace(found, broken_at=noted + 1, fault=SLIPPED_IN)
    if noted_hash != before:
        return replace(found, broken_at=last, fault="was changed, or one before it was")
    return replace(found, seal=before[:SEAL_DIGITS])


def _check_snapshots(book: Book, found: Audit) -> None:
    cache = snapshots.Snapshots(book.log)
    history = replace(book.history(), cache=None)

    def compare(entry: int, state: State) -> None:
        if stored := cache.stored(history.timeline, entry):
            found.snapshots_checked += 1
            if snapshots.decode(stored) != state:
                found.wrong_snapshot = found.wrong_snapshot or entry

    history.today(compare)
    found.snapshots_ignored = max(0, cache.count() - found.snapshots_checked)
