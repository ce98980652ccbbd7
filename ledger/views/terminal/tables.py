"""Tables and HP bars. rich is loaded only when one is drawn."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Literal

from ledger.views.prose import summary
from ledger.views.prose.plain_text import plain
from ledger.views.prose.wording import modifier
from ledger.views.terminal.screen import Screen
from projections.queries.standing import Standing
from projections.rules.cards import band

if TYPE_CHECKING:
    from rich.table import Table
    from rich.text import Text

BAR = 10
MOST_WRAPPED_ROWS = 150
LONGEST_UNFOLDED = 12
_STYLE = re.compile(r"\x1b\[[\d;]*m")
BAND_COLOURS = ("green", "green", "yellow", "red", "red")
STATE_COLOURS = {"up": "", "unconscious": "bold red", "dead": "dim"}


def text(words: object, style: str = "") -> "Text":
    from rich.text import Text

    return Text(plain("" if words is None else str(words)), style)


def table(*headers: str, headed: bool = True) -> "Table":
    """A header that starts with > is a right-aligned number, and one with = is never wrapped."""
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


def draw_rows(screen: Screen, headers: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    listed = list(rows)
    if len(listed) > MOST_WRAPPED_ROWS:
        _draw_unwrapped(screen, headers, listed)
        return
    _draw_whole(screen, table(*headers), [list(map(text, row)) for row in listed])


def _draw_whole(screen: Screen, drawn: "Table", rows: Sequence[Sequence["Text"]]) -> None:
    """On a screen too narrow for it, rich crops and drops cells. Each row is then told as a line."""
    for row in rows:
        drawn.add_row(*row)
    lines = screen.lines_of(drawn)
    shown = _pieces(_STYLE.sub("", "\n".join(lines)))
    if not _pieces(" ".join(cell.plain for row in rows for cell in row)) - shown:
        screen.write_lines(lines)
        return
    for row in rows:
        cells = [
            (f"{column.header} " if column.no_wrap else "") + cell.plain.replace("\n", ", ")
            for column, cell in zip(drawn.columns, row, strict=True)
            if column.header and cell.plain
        ]
        screen.say("; ".join(cells), lead="- ")


def _pieces(words: str) -> Counter[str]:
    """Every letter, and every short word whole. A long one may fairly be folded."""
    # Without Unicode, a bar divides the columns.
    words = words.replace("|", " ")
    return Counter(
        [*"".join(words.split()), *(f" {each}" for each in words.split() if len(each) <= LONGEST_UNFOLDED)]
    )


def _draw_unwrapped(screen: Screen, headers: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    """rich takes a millisecond a row, which is too long for ten years of a creature's history."""
    cells = [[header.lstrip(">=") for header in headers], *(list(map(str, row)) for row in rows)]
    widths = [min(60, max(map(len, column))) for column in zip(*cells, strict=True)]
    formats = [
        f"{'>' if header.startswith('>') else '<'}{width}"
        for header, width in zip(headers, widths, strict=True)
    ]
    for row in cells:
        screen.say("  ".join(map(format, row, formats)).rstrip(), wrap=False)


def bar(standing: Standing, screen: Screen) -> "Text":
    """Full only when whole, and empty only at 0 or below. Drained HP have a shade of their own."""
    if standing.hp is None or standing.max_hp is None:
        return text("")
    full, drained, empty = "█▒·" if screen.unicode else "#~."

    def cells(hp: int, most: int) -> int:
        return 0 if hp <= 0 else BAR if hp >= most else min(BAR - 1, max(1, round(BAR * hp / most)))

    held = 0 if standing.state == "dead" else cells(standing.hp, standing.max_hp)
    due = cells(standing.hp + standing.drained, standing.max_hp) - held if standing.drained else 0
    drawn = text(full * held, BAND_COLOURS[band(standing.hp, standing.max_hp)])
    return drawn.append(drained * due, "cyan").append(empty * (BAR - held - due), "dim")


def draw_standings(screen: Screen, standings: Sequence[Standing], brief: bool = False) -> None:
    """Columns that would be empty are left out."""
    rows = [
        [
            text(each.name, "dim" if each.state == "dead" else "bold" if each.kind == "pc" else ""),
            bar(each, screen),
            text(summary.hp_text(each)),
            _cards(each),
            text(modifier(each.penalty) if each.penalty else ""),
            _state(each, brief),
        ]
        for each in standings
    ]
    headers = ("Name", "=", ">HP", "=Card", ">Rolls", "State")
    used = [index for index in range(len(headers)) if any(row[index].plain for row in rows)]
    drawn = table(*(headers[index] for index in used), headed=not brief)
    if drawn.columns:
        drawn.columns[0].max_width = 24
    _draw_whole(screen, drawn, [[row[index] for index in used] for row in rows])


def _stacked(lines: Iterable["Text"]) -> "Text":
    from rich.text import Text

    return Text("\n").join(lines)


def _cards(standing: Standing) -> "Text":
    return _stacked(text(each) for each in summary.cards_text(standing).split(", "))


def _state(standing: Standing, brief: bool) -> "Text":
    state = text(standing.state, STATE_COLOURS[standing.state])
    if brief:
        return state.append_text(
            text(", ".join(["", *(["bleeding"] if standing.bleeding else []), *standing.conditions]))
        )
    return _stacked([state, *(text(note, colour) for note, colour in summary.notes(standing))])
