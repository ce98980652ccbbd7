"""States kept in memory while notes are recorded, so that a correction refolds only the last few lines."""

from collections import deque

from ledger.book.history import History
from ledger.store import snapshots
from projections.engine.context import Fold
from projections.engine.state import State

MOST_KEPT = 32


class Waypoints:
    """They hold for one transaction, in which every correction must pass through `forget_from`."""

    def __init__(self) -> None:
        self._kept: deque[tuple[int, bytes]] = deque(maxlen=MOST_KEPT)

    def keep(self, entry: int, state: State) -> None:
        self._kept.append((entry, snapshots.encode(state)))

    def forget_from(self, place: int) -> None:
        while self._kept and self._kept[-1][0] >= place:
            self._kept.pop()

    def before(self, history: History, place: int) -> tuple[int, Fold]:
        """The nearer of the last one kept and the last snapshot."""
        if self._kept:
            entry, stored = self._kept[-1]
            is_near = history.cache is None or entry >= place - 1 - (place - 1) % snapshots.EVERY
            if is_near and entry < place and (state := snapshots.decode(stored)):
                return entry, Fold(state)
        return history.checkpoint(place - 1)
