"""The terminal. All text goes through `plain`, so that nothing a user typed can act on it."""

import io
import json
import os
import shutil
import sys
import textwrap
from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, TextIO

from ledger.errors import Refusal
from ledger.views.prose.plain_text import plain
from ledger.views.terminal import escape_codes
from projections.engine.calendar import Calendar

if TYPE_CHECKING:
    from rich.console import Console, RenderableType

_CODES = {"bold": "1", "dim": "2", "italic": "3", "red": "31", "green": "32", "yellow": "33", "cyan": "36"}


class Screen:
    """Sentences are written directly, since loading rich would double the time of a `hit`."""

    def __init__(self, stream: TextIO | None = None) -> None:
        self.stream = stream or sys.stdout
        # It names the days in whatever is drawn next.
        self.calendar: Calendar | None = None
        self.is_terminal = self.stream.isatty()
        self._prints_codes = self.is_terminal and not escape_codes.switch_on(self.stream)
        wanted = (self.is_terminal and not self._prints_codes) or bool(os.environ.get("FORCE_COLOR"))
        self.colour = wanted and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
        self.unicode = (self.stream.encoding or "utf-8").lower().startswith("utf")

    def say(self, text: str = "", style: str = "", lead: str = "", wrap: bool = True) -> None:
        """`lead` opens the first line, and the rest are indented to match."""
        lines = [plain(text)]
        if self.is_terminal and wrap:
            width = max(20, shutil.get_terminal_size().columns - len(lead))
            lines = textwrap.wrap(lines[0], width, break_on_hyphens=False) or [""]
        for line in lines:
            self.stream.write(f"{self._styled(lead, 'dim')}{self._styled(line, style)}\n")
            lead = " " * len(lead)

    def as_a_file(self) -> None:
        """Output that is meant to be kept is UTF-8, whatever the terminal's own encoding."""
        if isinstance(self.stream, io.TextIOWrapper):
            self.stream.reconfigure(encoding="utf-8", write_through=False)

    def write_file(self, text: str) -> None:
        self.as_a_file()
        self.stream.write(text)

    def write_json(self, data: object, one_line: bool = False) -> None:
        self.stream.write(json.dumps(data, indent=None if one_line else 2) + "\n")

    def say_each(self, lines: Iterable[str]) -> None:
        for line in lines:
            self.say(line)

    def refuse(self, refusal: Refusal) -> None:
        first, *rest = refusal.lines()
        self.say(f"Refused: {first}", "red")
        for line in rest:
            self.say(line)

    def _styled(self, text: str, style: str) -> str:
        if not (self.colour and style and text.strip()):
            return text
        return f"\x1b[{';'.join(_CODES[word] for word in style.split())}m{text}\x1b[0m"

    @cached_property
    def _console(self) -> "Console":
        from rich.console import Console

        return Console(
            file=self.stream,
            color_system=None if self._prints_codes else "auto",
            # Left to guess, rich takes every pipe on Windows for an old console, and drops a column.
            legacy_windows=self._prints_codes,
            markup=False,
            emoji=False,
            highlight=False,
        )

    def lines_of(self, renderable: "RenderableType") -> list[str]:
        with self._console.capture() as capture:
            self._console.print(renderable)
        return [line.rstrip() for line in capture.get().splitlines()]

    def write_lines(self, lines: Iterable[str]) -> None:
        self.stream.write("".join(f"{line}\n" for line in lines))
