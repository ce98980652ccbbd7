"""What is being tried. The server keeps its events, and a page holds only a key to it."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from ledger.book.previews import Preview
from ledger.errors import Refusal
from ledger.queries.review import Review
from ledger.views.corrections import Consequences
from ledger.views.prose.narration import Line

T = TypeVar("T")
MOST_KEPT = 50


@dataclass(frozen=True)
class Trial:
    """`headings` and `told` have some lines for each entry. `back` is the page where the referee was,
    and `earlier` the key of the trial that this adds one to.
    """

    preview: Preview
    headings: list[list[Line]]
    told: list[list[Line]]
    consequences: Consequences
    review: Review
    back: str
    earlier: str | None

    @property
    def entries(self) -> range:
        first = self.preview.seen.entry + 1
        return range(first, first + len(self.told))


class Trials(Generic[T]):
    def __init__(self) -> None:
        self._kept: dict[str, T] = {}
        self._recorded: set[str] = set()

    def keep(self, trial: T) -> str:
        self._kept[key := secrets.token_urlsafe(9)] = trial
        if len(self._kept) > MOST_KEPT:
            oldest = next(iter(self._kept))
            del self._kept[oldest]
            self._recorded.discard(oldest)
        return key

    def __getitem__(self, key: str) -> T:
        if key not in self._kept:
            raise Refusal(
                "that preview is no longer kept: it is an old one, or the ledger has been started again",
                "The Log shows what was recorded. If this was not, try it again.",
            )
        return self._kept[key]

    def recorded(self, key: str) -> T | None:
        return self._kept.get(key) if key in self._recorded else None

    def record(self, key: str, accept: Callable[[T], None]) -> None:
        """A second tap does nothing more."""
        if key not in self._recorded:
            accept(self[key])
            self._recorded.add(key)
