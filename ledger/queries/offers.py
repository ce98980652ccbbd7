"""A way to settle a loose end, as a command that any medium can show and run."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from ledger.book.history import History
from ledger.parsing.words import join

ROLL = "ROLL"
# The story as a correction's words would leave it, or None if they would be refused.
Trial = Callable[[Sequence[str]], History | None]


class Offer(Struct):
    """`command` is `words` as one line. With a `die`, its result is to stand in place of the last ROLL."""

    label: str
    command: str
    words: list[str]
    die: str | None = None

    @classmethod
    def of(cls, label: str, *words: object, die: str | None = None) -> "Offer":
        spelled = list(map(str, words))
        return cls(label, join(spelled), spelled, die)

    def with_roll(self, roll: int) -> list[str]:
        at = max(index for index, word in enumerate(self.words) if ROLL in word)
        start, _, end = self.words[at].rpartition(ROLL)
        return [*self.words[:at], f"{start}{roll}{end}", *self.words[at + 1 :]]
