"""Proving the log untouched, and the snapshots true to it."""

from dataclasses import dataclass, replace

from ledger.book.book import Book
from ledger.errors import Refusal, quoted
from ledger.store import integrity, snapshots
from ledger.store.chain import SEAL_DIGITS
from ledger.store.integrity import Verdict
from projections.engine.state import State

SHORTEST_SEAL = 8


@dataclass
class Audit(Verdict):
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


def audit(book: Book, seal: str | None) -> Audit:
    found = Audit(**vars(integrity.check(book.log, seal)), sought_seal=seal)
    if not found.fault:
        book.sync()
        _check_snapshots(book, found)
    return found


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
