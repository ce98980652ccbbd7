"""Creatures in Markdown or plain prose: tables, Obsidian's stat blocks, and a module's lines."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ledger.errors import Refusal, quoted
from ledger.parsing import documents
from ledger.parsing.rosters import nested, obsidian, stat_lines
from ledger.parsing.rosters.cells import (
    USUAL_KIND,
    VITAL,
    Cells,
    RawRoster,
    RawRow,
    cell,
    field_of,
    fields_of,
    filled,
    is_vital,
    key_of,
    score,
)
from ledger.parsing.rosters.tables import under_header
from projections.engine.state import name_key

if TYPE_CHECKING:
    from markdown_it.token import Token

DEEPEST_BOX = 3
# Headings that name no creature.
PARTS_OF_A_NOTE = frozenset(
    ("stats", "statistics", "statblock", "gamestatistics", "combat", "description", "appearance", "lore")
)

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(.*?\n)(?:---|\.\.\.)[ \t]*(?:\n|$)", re.DOTALL)
_LABELLED = re.compile(r"(?i)(hit dice|hit points|hd|hp)\b[:.]?\s*([0-9½¼][^;:]*)")
_INNER_BLOCK = re.compile(r"(?m)^[ >]*(?:```|~~~)statblock")
_MONSTER = (USUAL_KIND, "monster")
_NO_TABLE = "Put the creature on one line, like 4 gnolls: HD 2; hp 11, 9, 7, 6."


def read(text: str, name: str) -> RawRoster:
    """A row's number is its line's. The file names a creature that nothing in the text does."""
    front = RawRow(1, [])
    if found := _FRONT_MATTER.match(text):
        # Two rules with prose between them look the same, and are no YAML.
        with suppress(ValueError):
            front = obsidian.block(1, obsidian.load(found[1]))
        text = "\n" * found[0].count("\n") + text[found.end() :]
    page = _Page()
    page.read(text)
    rows = sorted([*page.rows, *_once_each(_named(page, front, Path(name).stem))], key=lambda row: row.number)
    return RawRoster(rows, page.remarks, page.headers)


class _Told(NamedTuple):
    """One telling of a creature, of which a note may have several: its front matter, a block, a line."""

    form: str
    heading: str
    row: RawRow


def _named(page: "_Page", front: RawRow, title: str) -> Iterator[tuple[str, RawRow]]:
    own = filled(front.cells).get("name", "")
    is_alone = not page.rows and len({each.heading for each in page.told}) <= 1
    names = [
        filled(row.cells).get("name") or (is_alone and own) or heading or own or title
        for _, heading, row in page.told
    ]
    for (form, heading, row), name in zip(page.told, names, strict=True):
        if form == "lines" and page.rows and not heading and not own:
            yield form, row._replace(fault=Refusal("its stats have no name or heading", _NO_TABLE))
        else:
            yield form, _with_name(row, name)
    # Front matter with no name may be a character's, above a table of their foes.
    is_of_the_page = not page.rows and len(set(names)) <= 1
    is_listed = any(filled(row.cells).get("name") == own for row in page.rows)
    if (is_vital(front.cells) or front.bases) and (own or is_of_the_page) and not is_listed:
        yield "front", _with_name(front, own or next(iter(names), page.title or title))


def _with_name(row: RawRow, name: str) -> RawRow:
    lacking = [] if "name" in filled(row.cells) else [("name", name)]
    return row._replace(cells=[*lacking, *row.cells, _MONSTER])


def _once_each(told: Iterable[tuple[str, RawRow]]) -> list[RawRow]:
    """Tellings of one name in different forms are one creature, unless they disagree."""
    rows: list[RawRow] = []
    latest: dict[str, tuple[int, set[str]]] = {}
    for form, row in told:
        name = name_key(filled(row.cells).get("name", ""))
        at, forms = latest.get(name, (0, {form}))
        if form not in forms and (both := _joined(rows[at], row)):
            rows[at] = both
            forms.add(form)
        else:
            latest[name] = (len(rows), {form})
            rows.append(row)
    return rows


def _joined(one: RawRow, other: RawRow) -> RawRow | None:
    first, second = filled(one.cells), filled(other.cells)
    if one.fault or other.fault or one.bases != other.bases:
        return None
    for stat in first.keys() & second.keys() - {"name"}:
        shorter, longer = sorted((each[stat].replace(" ", "") for each in (first, second)), key=len)
        if shorter != longer and not longer.startswith(f"{shorter}("):
            return None
    fuller = {stat for stat, text in second.items() if len(text) > len(first.get(stat, ""))}
    cells = [each for each in one.cells if field_of(each[0]) not in fuller]
    return one._replace(cells=cells + [each for each in other.cells if field_of(each[0]) in fuller])


def _plain(text: str) -> str:
    return cell(documents.without_markup(text))


@dataclass
class _Page:
    # Its first top heading, and the latest of any rank.
    title: str = ""
    heading: str = ""
    rows: list[RawRow] = field(default_factory=list)
    told: list[_Told] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    headers: list[str] = field(default_factory=list)
    # Lines such as "Hit Dice: 2" under the present heading.
    labelled: RawRow | None = None
    # Where the paragraph began that gave it a line of several stats, or that named a creature of its own.
    claimed: int | None = None

    def read(self, text: str, above: int = 0, depth: int = 0) -> None:
        tokens, lines = documents.markdown_blocks(text, tables=True), text.split("\n")
        grid: list[tuple[int, list[str]]] | None = None
        for at, token in enumerate(tokens):
            line = above + token.map[0] + 1 if token.map else 0
            if token.type == "table_open":
                grid = []
            elif grid is not None:
                if token.type == "tr_open":
                    grid.append((line, []))
                elif token.type == "inline":
                    grid[-1][1].append(_plain(token.content))
                elif token.type == "table_close":
                    self._table(
                        [(number, row + _beyond(lines[number - above - 1], row)) for number, row in grid]
                    )
                    grid = None
            elif token.type == "inline" and tokens[at - 1].type == "heading_open":
                if key_of(heading := _plain(token.content)) not in PARTS_OF_A_NOTE:
                    self.title = self.title or (heading if tokens[at - 1].tag == "h1" else "")
                    self.heading, self.labelled, self.claimed = heading, None, None
                self._prose(line, token.content)
            elif token.type == "fence" and depth < DEEPEST_BOX and _is_a_box(token):
                self.read(token.content, line, depth + 1)
            elif token.type == "fence" and token.info.lower().split()[:1] in (["statblock"], ["yaml"]):
                self._stat_block(line, token.content, certain="statblock" in token.info.lower())
            elif token.type in ("inline", "fence", "code_block"):
                self._prose(line + (token.type == "fence"), token.content)

    def add(self, form: str, row: RawRow) -> RawRow:
        self.told.append(_Told(form, self.heading, row))
        return row

    def _table(self, grid: list[tuple[int, list[str]]]) -> None:
        labels = [row[0] for _, row in grid]
        line, top = grid[0]
        if fields_of(labels[1:]) & VITAL or (field_of(top[0]) in VITAL and not score(top)):
            self._upright(line, [row for _, row in grid])
        elif table := under_header(grid):
            self.rows += table.rows
        elif fields_of(top) & VITAL and len(grid) == 2:
            self.add("table", RawRow(line, list(zip(top, grid[1][1], strict=False))))
        elif fields_of(top) & VITAL:
            self.remarks.append(f"Ignored the table at line {line}, which has no name column.")
        elif score(top):
            self.headers = top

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
            named = [("name", top[column]), *cells[1:]] if is_headed_by_names else cells
            self.add("table", RawRow(line + column - 1, named))

    def _stat_block(self, line: int, text: str, certain: bool) -> None:
        try:
            document = obsidian.load(text)
        except ValueError as error:
            if certain:
                fault = Refusal(f"its stat block is not YAML: {error}", "Mend that line of the block.")
                self.rows.append(RawRow(line, [], fault))
            return
        block = obsidian.block(line, document)
        if is_vital(block.cells) or (certain and block.cells):
            self.add("block", block)
        else:
            listed = nested.table(document).rows
            self.rows += [RawRow(line + row.number, obsidian.shown(row.cells), row.fault) for row in listed]

    def _prose(self, first: int, text: str) -> None:
        for line, said in _unwrapped(first, text):
            try:
                self._line(first, line, said)
            except Refusal as fault:
                self.rows.append(RawRow(line, [], fault))

    def _line(self, paragraph: int, line: int, said: str) -> None:
        if (stats := stat_lines.nameless(said)) is not None:
            if self.claimed not in (None, paragraph):
                raise Refusal(f"{quoted(said)} has no name or heading of its own", _NO_TABLE)
            self.claimed = paragraph
            self._label(line, stats)
        elif (cells := stat_lines.cells(said)) and is_vital(cells):
            self.rows.append(RawRow(line, cells))
            self.claimed = 0
        elif labelled := _LABELLED.fullmatch(said):
            self._label(line, [(labelled[1], labelled[2])])
        elif cells or stat_lines.has_stats(said):
            raise Refusal(f"{quoted(said)} lacks a name, or its HD and hp", _NO_TABLE)

    def _label(self, line: int, cells: Cells) -> None:
        self.labelled = self.labelled or self.add("lines", RawRow(line, []))
        self.labelled.cells.extend(cells)


def _is_a_box(fence: "Token") -> bool:
    """Obsidian's admonitions and columns are fences that hold Markdown."""
    return fence.info.strip().lower().startswith("ad-") or bool(_INNER_BLOCK.search(fence.content))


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
