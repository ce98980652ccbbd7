"""Proving the log untouched, and the snapshots true to it."""

from dataclasses import replace
from hashlib import sha256
from itertools import takewhile
from typing import TYPE_CHECKING

from msgspec import Struct

from ledger.book.book import Book
from ledger.book.history import History
from ledger.errors import Refusal, quoted
from ledger.queries.result import Internal
from ledger.store import integrity, snapshots
from ledger.store.chain import SEAL_DIGITS
from projections.engine.context import Fold
from projections.engine.state import State

if TYPE_CHECKING:
    from ledger.store.kept import Kept

SHORTEST_SEAL = 8


class Audit(Struct):
    ok: bool
    entries: int
    seal: str | None
    broken_at: int | None
    fault: str | None
    sealed_entry: int | None
    snapshots_checked: int
    snapshots_ignored: int
    wrong_snapshot: int | None
    sought_seal: Internal[str | None]
    seal_lost: Internal[bool]


def read_seal(text: str) -> str:
    seal = "".join(text.lower().replace("-", " ").split())
    if not SHORTEST_SEAL <= len(seal) <= 64 or seal.strip("0123456789abcdef"):
        raise Refusal(
            f"{quoted(text)} is not a seal",
            f"A seal is the {SEAL_DIGITS} letters and digits that `verify` prints.",
        )
    return seal


def audit(book: Book, seal: str | None, proofs: "Kept | None" = None) -> Audit:
    """With `proofs`, it replays only from the first snapshot that it has not found true before."""
    chain = integrity.check(book.log, seal)
    checked, ignored, wrong = (0, 0, None) if chain.fault else _check_snapshots(book, proofs)
    seal_lost = seal is not None and chain.sealed_entry is None
    return Audit(
        ok=not (chain.fault or seal_lost or wrong),
        **vars(chain),
        snapshots_checked=checked,
        snapshots_ignored=ignored,
        wrong_snapshot=wrong,
        sought_seal=seal,
        seal_lost=seal_lost,
    )


def _check_snapshots(book: Book, proofs: "Kept | None") -> tuple[int, int, int | None]:
    """How many were checked and how many ignored, and the first that is wrong."""
    book.sync()
    cache, history = snapshots.Snapshots(book.log), replace(book.history(), cache=None)
    agrees: dict[int, bool] = {}

    def compare(entry: int, state: State) -> None:
        if stored := cache.stored(history.timeline, entry):
            agrees[entry] = snapshots.decode(stored) == state

    marks = _marks(history, cache) if proofs else {}
    proved = (proofs and proofs.load(set[bytes])) or set()
    agrees |= dict.fromkeys(takewhile(lambda entry: marks[entry] in proved, marks), True)
    after, state = cache.latest(history.timeline, max(agrees, default=0))
    history.finish(Fold(state), after, compare)
    wrong = next((entry for entry in agrees if not agrees[entry]), None)
    if proofs and not wrong:
        proofs.save({mark for entry, mark in marks.items() if entry in agrees})
    return len(agrees), max(0, cache.count() - len(agrees)), wrong


def _marks(history: History, cache: snapshots.Snapshots) -> dict[int, bytes]:
    """Each snapshot in use, with a hash of it and of the story that it sums up."""
    log, timeline = history.log, history.timeline
    return {
        entry: sha256(log.header(entry).hash.encode() + timeline.fingerprint(entry) + stored).digest()
        for entry in range(snapshots.EVERY, history.head + 1, snapshots.EVERY)
        if (stored := cache.stored(timeline, entry))
    }
