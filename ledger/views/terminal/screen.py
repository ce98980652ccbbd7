"""The terminal. All text goes through `plain`, so that nothing a user typed can act on it."""

import io
import json
import os
import shutil
import sys
import textwrap
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, TextIO

from ledger.errors import Refusal
from ledger.views.medium import Medium
from ledger.views.prose.plain_text import plain
from ledger.views.terminal import escape_codes
from projections.queries.standing import Standing

if TYPE_CHECKING:
    from ledger.views.terminal.tables import Tables

_CODES = {"bold": "1", "dim": "2", "italic": "3", "red": "31", "green": "32", "yellow": "33", "cyan": "36"}


class Screen(Medium):
    """Sentences are written directly, since loading rich would double the time of a `hit`."""

    def __init__(self, stream: TextIO | None = None) -> None:
        self.stream = stream or sys.stdout
        self.is_terminal = self.stream.isatty()
        self._prints_codes = self.is_terminal and not escape_codes.switch_on(self.stream)
        wanted = (self.is_terminal and not self._prints_codes) or bool(os.environ.get("FORCE_COLOR"))
        self.colour = wanted and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
        self.unicode = (self.stream.encoding or "utf-8").lower().startswith("utf")

    def say(self, text: str = "", style: str = "", lead: str = "", wrap: bool = True) -> None:
        lines = [plain(text)]
        if self.is_terminal and wrap:
            width = max(20, shutil.get_terminal_size().columns - len(lead))
            lines = textwrap.wrap(lines[0], width, break_on_hyphens=False) or [""]
        for line in lines:
            self.stream.write(f"{self._styled(lead, 'dim')}{self._styled(line, style)}\n")
            lead = " " * len(lead)

    def caption(self, text: str) -> None:
        self._tables.caption(text)

    def rows(self, headers: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
        self._tables.rows(headers, rows)

    def roster(self, standings: Sequence[Standing], brief: bool = False) -> None:
        self._tables.roster(standings, brief)

    def as_a_file(self) -> None:
        """Output that is meant to be kept is UTF-8, whatever the terminal's own encoding."""
        if isinstance(self.stream, io.TextIOWrapper):
            self.stream.reconfigure(encoding="utf-8", write_through=False)

    def write_file(self, text: str) -> None:
        self.as_a_file()
        self.stream.write(text)

    def write_json(self, data: object, one_line: bool = False) -> None:
        # In batches, since all the pieces of a long log together take several times its size.
        pieces = json.JSONEncoder(indent=None if one_line else 2).iterencode(data)
        while batch := "".join(islice(pieces, 10_000)):
            self.stream.write(batch)
        self.stream.write("\n")

    def refuse(self, refusal: Refusal) -> None:
        first, *rest = refusal.lines()
        self.say(f"Refused: {first}", "red")
        self.say_each(rest)

    def _styled(self, text: str, style: str) -> str:
        if not (self.colour and style and text.strip()):
            return text
        return f"\x1b[{';'.join(_CODES[word] for word in style.split())}m{text}\x1b[0m"

    @cached_property
    def _tables(self) -> "Tables":
        from ledger.views.terminal.tables import Tables

        return Tables(self, self.stream, self._prints_codes)


class Held(io.StringIO):
    """Output that is drawn now for standard output's terminal, and shown only if all goes well."""

    @property
    def encoding(self) -> str:  # type: ignore[override]
        return sys.stdout.encoding

    def isatty(self) -> bool:
        return sys.stdout.isatty()

    def fileno(self) -> int:
        return sys.stdout.fileno()
