"""Tables and HP bars. rich is loaded only when one is drawn."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Literal, TextIO

from ledger.views.medium import Medium
from ledger.views.prose import summary
from ledger.views.prose.plain_text import plain
from ledger.views.prose.wording import modifier
from projections.queries.standing import Standing
from projections.rules.cards import band

if TYPE_CHECKING:
    from rich.console import Console, RenderableType
    from rich.table import Table
    from rich.text import Text

BAR = 10
MOST_WRAPPED_ROWS = 150
LONGEST_UNFOLDED = 12
_STYLE = re.compile(r"\x1b\[[\d;]*m")
BAND_COLOURS = ("green", "green", "yellow", "red", "red")
STATE_COLOURS = {"up": "", "unconscious": "bold red", "dead": "dim"}


class Tables:
    def __init__(self, medium: Medium, stream: TextIO, prints_codes: bool) -> None:
        self._medium, self._stream, self._prints_codes = medium, stream, prints_codes

    def caption(self, words: str) -> None:
        self._write(self._lines_of(_text(words, "bold")))

    def rows(self, headers: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
        listed = list(rows)
        if len(listed) > MOST_WRAPPED_ROWS:
            self._unwrapped(headers, listed)
            return
        self._whole(_table(*headers), [list(map(_text, row)) for row in listed])

    def roster(self, standings: Sequence[Standing], brief: bool = False) -> None:
        """Columns that would be empty are left out."""
        rows = [
            [
                _text(each.name, "dim" if each.state == "dead" else "bold" if each.kind == "pc" else ""),
                _bar(each, self._medium.unicode),
                _text(summary.hp_text(each)),
                _cards(each),
                _text(modifier(each.penalty) if each.penalty else ""),
                _state(each, brief),
            ]
            for each in standings
        ]
        headers = ("Name", "=", ">HP", "=Card", ">Rolls", "State")
        used = [index for index in range(len(headers)) if any(row[index].plain for row in rows)]
        drawn = _table(*(headers[index] for index in used), headed=not brief)
        if drawn.columns:
            drawn.columns[0].max_width = 24
        self._whole(drawn, [[row[index] for index in used] for row in rows])

    def _whole(self, drawn: "Table", rows: Sequence[Sequence["Text"]]) -> None:
        """On a screen too narrow for it, rich crops and drops cells. Each row is then told as a line."""
        for row in rows:
            drawn.add_row(*row)
        lines = self._lines_of(drawn)
        shown = _pieces(_STYLE.sub("", "\n".join(lines)))
        if not _pieces(" ".join(cell.plain for row in rows for cell in row)) - shown:
            self._write(lines)
            return
        for row in rows:
            cells = [
                (f"{column.header} " if column.no_wrap else "") + cell.plain.replace("\n", ", ")
                for column, cell in zip(drawn.columns, row, strict=True)
                if column.header and cell.plain
            ]
            self._medium.say("; ".join(cells), lead="- ")

    def _unwrapped(self, headers: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
        """rich takes a millisecond a row, which is too long for ten years of a creature's history."""
        cells = [[header.lstrip(">=") for header in headers], *(list(map(str, row)) for row in rows)]
        widths = [min(60, max(map(len, column))) for column in zip(*cells, strict=True)]
        formats = [
            f"{'>' if header.startswith('>') else '<'}{width}"
            for header, width in zip(headers, widths, strict=True)
        ]
        for row in cells:
            self._medium.say("  ".join(map(format, row, formats)).rstrip(), wrap=False)

    @cached_property
    def _console(self) -> "Console":
        from rich.console import Console

        return Console(
            file=self._stream,
            color_system=None if self._prints_codes else "auto",
            # Left to guess, rich takes every pipe on Windows for an old console, and drops a column.
            legacy_windows=self._prints_codes,
            markup=False,
            emoji=False,
            highlight=False,
        )

    def _lines_of(self, renderable: "RenderableType") -> list[str]:
        with self._console.capture() as capture:
            self._console.print(renderable)
        return [line.rstrip() for line in capture.get().splitlines()]

    def _write(self, lines: Iterable[str]) -> None:
        self._stream.write("".join(f"{line}\n" for line in lines))


def _text(words: object, style: str = "") -> "Text":
    from rich.text import Text

    return Text(plain("" if words is None else str(words)), style)


def _table(*headers: str, headed: bool = True) -> "Table":
    from rich import box
    from rich.table import Table

    drawn = Table(
        box=box.SIMPLE_HEAD if headed else None,
        show_header=headed,
        show_edge=False,
        pad_edge=False,
        padding=(0, 1, 0, 0) if headed else (0, 2, 0, 0),
    )
    for header in headers:
        justify: Literal["left", "right"] = "right" if header.startswith(">") else "left"
        drawn.add_column(
            header.lstrip(">="), justify=justify, no_wrap=header.startswith((">", "=")), overflow="fold"
        )
    return drawn


def _pieces(words: str) -> Counter[str]:
    """Every letter, and every short word whole. A long one may fairly be folded."""
    # Without Unicode, a bar divides the columns.
    words = words.replace("|", " ")
    return Counter(
        [*"".join(words.split()), *(f" {each}" for each in words.split() if len(each) <= LONGEST_UNFOLDED)]
    )


def _bar(standing: Standing, unicode: bool) -> "Text":
    """Full only when whole, and empty only at 0 or below. Drained HP have a shade of their own."""
    if standing.hp is None or standing.max_hp is None:
        return _text("")
    full, drained, empty = "█▒·" if unicode else "#~."

    def cells(hp: int, most: int) -> int:
        return 0 if hp <= 0 else BAR if hp >= most else min(BAR - 1, max(1, round(BAR * hp / most)))

    held = 0 if standing.state == "dead" else cells(standing.hp, standing.max_hp)
    due = cells(standing.hp + standing.drained, standing.max_hp) - held if standing.drained else 0
    drawn = _text(full * held, BAND_COLOURS[band(standing.hp, standing.max_hp)])
    return drawn.append(drained * due, "cyan").append(empty * (BAR - held - due), "dim")


def _stacked(lines: Iterable["Text"]) -> "Text":
    from rich.text import Text

    return Text("\n").join(lines)


def _cards(standing: Standing) -> "Text":
    return _stacked(_text(each) for each in summary.cards_text(standing).split(", "))


def _state(standing: Standing, brief: bool) -> "Text":
    state = _text(standing.state, STATE_COLOURS[standing.state])
    if brief:
        held = [name + " (secret)" * (name in standing.secret_conditions) for name in standing.conditions]
        marks = ["bleeding"] * standing.bleeding + held + summary.disguises(standing)
        return state.append_text(_text(", ".join(["", *marks])))
    notes = [*summary.notes(standing), (summary.supplies(standing), "dim")]
    return _stacked([state, *(_text(note, colour) for note, colour in notes if note)])
