"""Creatures in Markdown or plain prose: tables, Obsidian's stat blocks, and a module's lines."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from ledger.errors import Refusal, quoted
from ledger.parsing import documents
from ledger.parsing.rosters import nested, stat_lines
from ledger.parsing.rosters.cells import (
    USUAL_KIND,
    VITAL,
    Cells,
    RawRoster,
    RawRow,
    cell,
    field_of,
    fields_of,
    key_of,
    score,
)
from ledger.parsing.rosters.tables import under_header

if TYPE_CHECKING:
    from markdown_it.token import Token

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(.*?\n)(?:---|\.\.\.)[ \t]*(?:\n|$)", re.DOTALL)
_LABELLED = re.compile(r"(?i)(hit dice|hit points|hd|hp)\b[:.]?\s*([0-9½¼][^;:]*)")
_MONSTER = (USUAL_KIND, "monster")
_NO_TABLE = "Put the creature on one line, like 4 gnolls: HD 2; hp 11, 9, 7, 6."


def read(text: str, name: str) -> RawRoster:
    """A row's number is its line's. The file names a creature that nothing in the text does."""
    front: Cells = []
    if found := _FRONT_MATTER.match(text):
        front = _front_matter(found[1])
        text = "\n" * found[0].count("\n") + text[found.end() :]
    page = _Page(next((text for header, text in front if field_of(header) == "name"), ""), Path(name).stem)
    page.read(documents.markdown_blocks(text, tables=True), text.split("\n"))
    if not page.rows and _is_vital(front):
        page.add(1, front)
    return RawRoster(sorted(page.rows, key=lambda row: row.number), page.remarks)


def _front_matter(text: str) -> Cells:
    try:
        document = documents.from_yaml(text)
    except ValueError:
        # Two rules with prose between them look the same.
        return []
    return nested.cells_of(document) if isinstance(document, dict) else []


def _is_vital(cells: Cells) -> bool:
    return any(field_of(header) in VITAL for header, _ in cells)


def _plain(text: str) -> str:
    return cell(documents.without_markup(text))


@dataclass
class _Page:
    name: str
    title: str
    heading: str = ""
    rows: list[RawRow] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    # Lines such as "Hit Dice: 2" under the present heading.
    labelled: RawRow | None = None

    def read(self, tokens: Sequence["Token"], lines: list[str]) -> None:
        grid: list[tuple[int, list[str]]] | None = None
        for at, token in enumerate(tokens):
            line = token.map[0] + 1 if token.map else 0
            if token.type == "table_open":
                grid = []
            elif grid is not None:
                if token.type == "tr_open":
                    grid.append((line, []))
                elif token.type == "inline":
                    grid[-1][1].append(_plain(token.content))
                elif token.type == "table_close":
                    self._table([(number, row + _beyond(lines[number - 1], row)) for number, row in grid])
                    grid = None
            elif token.type == "inline" and tokens[at - 1].type == "heading_open":
                self.heading, self.labelled = _plain(token.content), None
                self._prose(line, token.content)
            elif token.type == "fence" and token.info.lower().split()[:1] in (["statblock"], ["yaml"]):
                self._stat_block(line, token.content, certain="statblock" in token.info.lower())
            elif token.type in ("inline", "fence", "code_block"):
                self._prose(line + (token.type == "fence"), token.content)

    def add(self, line: int, cells: Cells) -> RawRow:
        if not score(header for header, text in cells if text):
            cells = [("name", self.heading or self.name or self.title), *cells]
        self.rows.append(RawRow(line, [*cells, _MONSTER]))
        return self.rows[-1]

    def _table(self, grid: list[tuple[int, list[str]]]) -> None:
        labels = [row[0] for _, row in grid]
        line, top = grid[0]
        if fields_of(labels[1:]) & VITAL or (field_of(top[0]) in VITAL and not score(top)):
            self._upright(line, [row for _, row in grid])
        elif table := under_header(grid):
            self.rows += table.rows
        elif fields_of(top) & VITAL and len(grid) == 2:
            self.add(line, list(zip(top, grid[1][1], strict=False)))
        elif fields_of(top) & VITAL:
            self.remarks.append(f"Ignored the table at line {line}, which has no name column.")

    def _upright(self, line: int, rows: list[list[str]]) -> None:
        """Stats down the side, and a creature in each column."""
        top = rows[0]
        has_name_row = bool(score(row[0] for row in rows))
        is_headed_by_names = not has_name_row and (
            not top[0] or (len(top) > 2 and key_of(top[0]) in ("stat", "stats", "statistic"))
        )
        if any(len(row) > len(top) for row in rows) or (
            len(top) > 2 and not (has_name_row or is_headed_by_names)
        ):
            fault = Refusal("its table has a column with no name", "Name each, in a row headed Name.")
            self.rows.append(RawRow(line, [], fault))
            return
        for column in range(1, len(top)):
            cells = [(row[0], row[column]) for row in rows]
            self.add(line + column - 1, [("name", top[column]), *cells[1:]] if is_headed_by_names else cells)

    def _stat_block(self, line: int, text: str, certain: bool) -> None:
        try:
            document = documents.from_yaml(text)
        except ValueError as error:
            if certain:
                self.rows.append(RawRow(line, [], Refusal(f"its stat block has {error}", "Mend that place.")))
            return
        cells = nested.cells_of(document) if isinstance(document, dict) else []
        if _is_vital(cells) or (certain and cells):
            self.add(line, cells)
        else:
            self.rows += [row._replace(number=line + row.number) for row in nested.table(document).rows]

    def _prose(self, first: int, text: str) -> None:
        for line, said in _unwrapped(first, text):
            try:
                cells = stat_lines.cells(said)
            except Refusal as fault:
                self.rows.append(RawRow(line, [], fault))
                continue
            if cells and _is_vital(cells):
                self.rows.append(RawRow(line, cells))
            elif labelled := _LABELLED.fullmatch(said):
                self.labelled = self.labelled or self.add(line, [])
                self.labelled.cells.append((labelled[1], labelled[2]))
            elif cells or stat_lines.has_stats(said):
                lacking = Refusal(f"{quoted(said)} lacks a name, or its HD and hp", _NO_TABLE)
                self.rows.append(RawRow(line, [], lacking))


def _beyond(line: str, row: list[str]) -> list[str]:
    """The parser drops the cells that a row has too many."""
    written = re.split(r"(?<!\\)\|", line.strip(" \t>").removeprefix("|"))
    return [text for each in written[len(row) :] if (text := cell(each))]


def _unwrapped(first: int, text: str) -> Iterator[tuple[int, str]]:
    start, held = first, ""
    for number, line in enumerate(map(_plain, text.split("\n")), first):
        if held and stat_lines.goes_on(held, line):
            held += f" {line}"
            continue
        yield start, held
        start, held = number, line
    yield start, held
