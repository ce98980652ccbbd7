"""Finding the command lines in a referee's notes."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from hashlib import sha256

from ledger.errors import Refusal

MARKDOWN_SUFFIXES = (".md", ".markdown", ".mdown", ".mkd")

_BULLET = re.compile(r"(?:(?:[-*+–—]|[0-9]{1,6}[.)])\s+|[•◦▪‣·●○]\s*)(?:\[[ xX]\]\s+)?")
_FENCE = re.compile(r"([\s>]*)(?:[-*+]\s+)?(`{3,}|~{3,})\s*([^`]*)")
_LEDGER_FENCE = re.compile(r"^[ \t>]*(?:```|~~~)+[ \t]*ledger\b", re.MULTILINE | re.IGNORECASE)
_BLANK = " \t\xa0\u200b\u2060\f"


@dataclass(frozen=True)
class Notes:
    name: str
    text: str

    def lines(self) -> Iterator[tuple[int, str]]:
        """Each line that may hold a command, with its number in the file."""
        lines: Iterable[tuple[int, str]] = enumerate(
            (found[0] for found in re.finditer(".*\n?", self.text)), 1
        )
        if self.name.lower().endswith(MARKDOWN_SUFFIXES) or _LEDGER_FENCE.search(self.text):
            if not _LEDGER_FENCE.search(self.text):
                raise Refusal(
                    f"{self.name} has no code block marked ledger",
                    "Put the commands between ```ledger and ```.",
                )
            lines = _in_ledger_blocks(lines)
        for number, raw in lines:
            line = raw.strip().strip(_BLANK)
            if bullet := _BULLET.match(line):
                line = line[bullet.end() :]
            if line and line[0] != "#" and line.strip("-*=_"):
                yield number, line

    def survey(self) -> tuple[int, str]:
        """How many lines there are, and a digest that is the same however the file was saved."""
        count, digest = 0, sha256()
        for _, line in self.lines():
            count += 1
            digest.update(f"{line}\n".encode(errors="replace"))
        return count, digest.hexdigest()


def _in_ledger_blocks(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    opened, ours, quoted = "", False, False
    for number, line in lines:
        fence = _FENCE.fullmatch(line.rstrip())
        if not opened:
            if fence:
                opened, quoted = fence[2], ">" in fence[1]
                ours = fence[3].lower().split()[:1] == ["ledger"]
        elif fence and fence[2].startswith(opened) and not fence[3]:
            opened = ""
        elif ours:
            yield number, line.lstrip("> \t") if quoted else line
