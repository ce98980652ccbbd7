"""Finding the command lines in a referee's notes."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from itertools import islice

from ledger.errors import Refusal
from ledger.parsing import documents, textfile

_BULLET = re.compile(r"(?:(?:[-*+–—]|[0-9]{1,6}[.)])\s+|[•◦▪‣·●○]\s*)(?:\[[ xX]\]\s+)?")
_LEDGER_FENCE = re.compile(r"(?im)^(?:[ \t>]|[-*+] |[0-9]{1,9}[.)] )*+(?:`{3,}+|~{3,}+)[ \t]*ledger\b")
_BLANK = " \t\xa0\u200b\u2060\f"


@dataclass(frozen=True)
class Notes:
    name: str
    text: str
    doubts: tuple[str, ...] = ()

    @classmethod
    def decoded(cls, name: str, data: bytes) -> "Notes":
        doubts: list[str] = []
        text = textfile.decode(data, name, doubts)
        return cls(name, text, tuple(doubts))

    def lines(self, after: int = 0) -> Iterator[tuple[int, str]]:
        """Each line that may hold a command, but for the first `after` of them, with its number in the
        file.
        """
        return islice(self._lines(), after, None)

    def _lines(self) -> Iterator[tuple[int, str]]:
        lines: Iterable[tuple[int, str]]
        if self._fences is None:
            lines = enumerate((found[0] for found in re.finditer(".*\n?", self.text)), 1)
        else:
            ours = [(first, text) for first, is_ours, text in self._fences if is_ours]
            if not ours:
                raise Refusal(
                    f"{self.name} has no code block marked ledger",
                    "Put the commands between ```ledger and ```.",
                    self._passed_over(),
                )
            lines = (each for first, text in ours for each in enumerate(text.split("\n"), first + 1))
        for number, raw in lines:
            line = raw.strip().strip(_BLANK)
            if bullet := _BULLET.match(line):
                line = line[bullet.end() :]
            if line and line[0] != "#" and line.strip("-*=_"):
                yield number, line

    @cached_property
    def _fences(self) -> list[tuple[int, bool, str]] | None:
        """Each fence's line, whether it is marked ledger, and its text. None if this is no Markdown."""
        is_named = self.name.lower().endswith(documents.MARKDOWN_SUFFIXES)
        if not (is_named or (("```" in self.text or "~~~" in self.text) and _LEDGER_FENCE.search(self.text))):
            return None
        return [
            (token.map[0] + 1, token.info.lower().split()[:1] == ["ledger"], token.content)
            for token in documents.markdown_blocks(self.text)
            if token.type == "fence" and token.map
        ]

    def _passed_over(self) -> list[str]:
        if self._fences is None:
            return []
        fenced = {first + at for first, _, text in self._fences for at in range(text.count("\n") + 1)}
        return [
            f"The ledger block at line {number} was not read: it is indented, or within a comment or HTML."
            for number, line in enumerate(self.text.split("\n"), 1)
            if number not in fenced and _LEDGER_FENCE.match(line)
        ]

    def remarks(self) -> list[str]:
        return [*self.doubts, *self._passed_over()]

    def digests(self) -> Iterator[str]:
        """Of the first line, the first two, and so on. They are the same however the file was saved."""
        digest = sha256()
        for _, line in self.lines():
            digest.update(f"{line}\n".encode(errors="replace"))
            yield digest.hexdigest()

    def survey(self) -> tuple[int, str]:
        """How many lines there are, and the digest of them all."""
        last = deque(enumerate(self.digests(), 1), maxlen=1)
        return last[0] if last else (0, "")
