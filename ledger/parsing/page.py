"""A page of notes on an evening, as the referee wrote it."""

from typing import Self

from msgspec import Struct

from ledger import limits
from ledger.errors import Refusal
from ledger.parsing import textfile

_UNSEEN = " \t\xa0\u200b\u2060\f"


class Page(Struct):
    """`lines` are those that are not blank, by their numbers in the file."""

    name: str
    lines: dict[int, str]
    doubts: list[str] = []

    @classmethod
    def decoded(cls, name: str, data: bytes) -> Self:
        doubts: list[str] = []
        written = enumerate(textfile.decode(data, name, doubts).split("\n"), 1)
        lines = {number: text.rstrip() for number, text in written if text.strip().strip(_UNSEEN)}
        if not lines:
            raise Refusal(f"{name} is empty", "Write what happened, such as: Bran hits the troll for 7")
        if len(lines) > limits.PAGE_LINES:
            raise Refusal(
                f"{name} has {len(lines):,} lines, and the limit is {limits.PAGE_LINES:,}",
                "Write up one evening at a time.",
            )
        for number, text in lines.items():
            if len(text) > limits.TEXT_CHARACTERS:
                raise Refusal(
                    f"line {number} of {name} is longer than {limits.TEXT_CHARACTERS:,} characters",
                    "Split it up.",
                )
        return cls(name, lines, doubts)

    def text(self) -> str:
        return "".join(f"{self.lines.get(number, '')}\n" for number in range(1, max(self.lines) + 1))
