"""States kept in memory while notes are recorded, so that a correction refolds only the last few lines."""

from collections import deque

from ledger.store import snapshots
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

    def latest(self, place: int) -> tuple[int, State] | None:
        """The last one at or before that place, unless a snapshot belongs between them."""
        for entry, stored in reversed(self._kept):
            if entry <= place:
                state = entry >= place - place % snapshots.EVERY and snapshots.decode(stored)
                return (entry, state) if state else None
        return None
