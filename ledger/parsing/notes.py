"""Finding the command lines in a referee's notes."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import NamedTuple

from ledger.errors import Refusal
from ledger.parsing import documents, textfile

_BULLET = re.compile(r"(?:(?:[-*+–—]|[0-9]{1,6}[.)])\s+|[•◦▪‣·●○]\s*)(?:\[[ xX]\]\s+)?")
_LEDGER_FENCE = re.compile(r"(?im)^(?:[ \t>]|[-*+] |[0-9]{1,9}[.)] )*+(?:`{3,}+|~{3,}+)[ \t]*ledger\b")
_BLANK = " \t\xa0\u200b\u2060\f"
# In notes that were written from a page: a line of the page, and one that has yet to be given a reading.
PAGE_LINE = "#> "
UNCLEAR = "??"


class Passage(NamedTuple):
    number: int
    text: str
    commands: list[tuple[int, str]]


def without_bullet(line: str) -> str:
    bullet = _BULLET.match(line)
    return line[bullet.end() :] if bullet else line


def _command(raw: str) -> str:
    line = without_bullet(raw)
    return line if line and line[0] != "#" and line.strip("-*=_") else ""


def digests(lines: Iterable[str]) -> Iterator[str]:
    """Of the first line, the first two, and so on, by which releases 1.0 and 1.1 knew a file."""
    digest = sha256()
    for line in lines:
        digest.update(f"{line}\n".encode(errors="replace"))
        yield digest.hexdigest()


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

    def lines(self) -> Iterator[tuple[int, str]]:
        """Each line that may hold a command, with its number in the file."""
        return ((number, line) for number, raw in self._lines() if (line := _command(raw)))

    def passages(self) -> Iterator[Passage]:
        """A line of a page has the commands beneath it, as far as a blank line. Any other stands alone."""
        quoted = None
        for number, raw in self._lines():
            if quoted and (not raw or raw.startswith(PAGE_LINE)):
                yield quoted
                quoted = None
            if raw.startswith(PAGE_LINE):
                quoted = Passage(number, raw.removeprefix(PAGE_LINE), [])
            elif (line := _command(raw)) and quoted:
                quoted.commands.append((number, line))
            elif line:
                yield Passage(number, line, [(number, line)])
        if quoted:
            yield quoted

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
        return ((number, raw.strip().strip(_BLANK)) for number, raw in lines)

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
