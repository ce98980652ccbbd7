"""Creatures in Markdown or plain prose: tables, Obsidian's stat blocks, and a module's lines."""

import re
from collections import Counter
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
_OVER_STATS = re.compile(
    r"(?:game|combat|basic|core|base|vital)?(?:stats|statistics|statblock|info|information)"
    r"|combat|defen[cs]es?|attributes|creature[0-9]+"
)
_OVER_PROSE = re.compile("description|appearance|lore|overview|offen[cs]e|tactics|abilities|traits|actions")

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(.*?\n)(?:---|\.\.\.)[ \t]*(?:\n|$)", re.DOTALL)
_CAPTION = re.compile(r"(?:\*\*|__)([^*_:0-9\n]{2,60})(?:\*\*|__) *$|([A-Z][A-Z ,'’-]{1,60})$", re.MULTILINE)
# As of a door or a web, which has HP and is no creature.
_A_SENTENCE = re.compile(r" (?:can be|has|have) ")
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
    row: RawRow
    heading: str
    # Of a heading such as Stats.
    parent: str
    caption: str


def _headings(page: "_Page") -> list[str]:
    """What stands over each telling. A parent names no creature if it holds several."""
    held = Counter(parent for parent, _ in {(each.parent, each.heading) for each in page.told})
    return [
        (page.goes_by_captions and each.caption) or (held[each.parent] == 1 and each.parent) or each.heading
        for each in page.told
    ]


def _named(page: "_Page", front: RawRow, title: str) -> Iterator[tuple[str, RawRow]]:
    own, headings = filled(front.cells).get("name", ""), _headings(page)
    is_alone = not page.rows and len(set(headings)) <= 1
    names = [
        filled(each.row.cells).get("name") or (is_alone and own) or heading or own or title
        for each, heading in zip(page.told, headings, strict=True)
    ]
    for (form, row, *_), heading, name in zip(page.told, headings, names, strict=True):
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
    # The headings that are still open, by their tags.
    outline: dict[str, str] = field(default_factory=dict)
    parent: str = ""
    # The latest line in bold or capitals. Such lines are names once they part the creatures under a heading.
    caption: str = ""
    goes_by_captions: bool = False
    rows: list[RawRow] = field(default_factory=list)
    told: list[_Told] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    headers: list[str] = field(default_factory=list)
    # Lines such as "Hit Dice: 2" under the present heading.
    labelled: _Told | None = None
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
                self._heading(tokens[at - 1].tag, _plain(token.content))
                self._prose(line, token.content)
            elif token.type == "fence" and depth < DEEPEST_BOX and _is_a_box(token):
                self.read(token.content, line, depth + 1)
            elif token.type == "fence" and token.info.lower().split()[:1] in (["statblock"], ["yaml"]):
                self._stat_block(line, token.content, certain="statblock" in token.info.lower())
            elif token.type in ("inline", "fence", "code_block") or _is_shown_html(token):
                self._prose(line + (token.type == "fence"), token.content)

    def _heading(self, tag: str, heading: str) -> None:
        above = {rank: each for rank, each in self.outline.items() if rank < tag}
        if _OVER_STATS.fullmatch(key_of(heading)):
            self.parent = above[max(above)] if above else ""
        elif not _OVER_PROSE.fullmatch(key_of(heading)):
            self.title = self.title or (heading if tag == "h1" else "")
            self.heading, self.outline = heading, above | {tag: heading}
            self.parent, self.caption, self.labelled, self.claimed = "", "", None, None

    def add(self, form: str, row: RawRow) -> _Told:
        self.told.append(_Told(form, row, self.heading, self.parent, self.caption))
        return self.told[-1]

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
        if len(top) == 4 and not (has_name_row or is_headed_by_names) and all(map(_is_two_stats, rows)):
            self.add("table", RawRow(line, [(row[at], row[at + 1]) for row in rows for at in (0, 2)]))
            return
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
        if (found := _CAPTION.match(text)) and _is_a_name(caption := cell(found[1] or found[2])):
            self.caption = caption
        for line, said in _unwrapped(first, text) if stat_lines.may_have_stats(text) else ():
            try:
                self._line(first, line, stat_lines.labels_first(said))
            except Refusal as fault:
                self.rows.append(RawRow(line, [], fault))

    def _line(self, paragraph: int, line: int, said: str) -> None:
        if (stats := stat_lines.nameless(said)) is not None:
            self._follow_caption()
            if self.claimed not in (None, paragraph):
                raise Refusal(f"{quoted(said)} has no name or heading of its own", _NO_TABLE)
            self.claimed = paragraph
            self._label(line, stats)
        elif (cells := stat_lines.cells(said)) and is_vital(cells):
            if _A_SENTENCE.search(cells[0][1]):
                raise Refusal(f"{quoted(said)} has a sentence in place of a name", _NO_TABLE)
            self.rows.append(RawRow(line, cells))
            self.claimed = 0
        elif labelled := stat_lines.labelled(said):
            self._follow_caption()
            self._label(line, labelled)
        elif cells or stat_lines.has_stats(said):
            raise Refusal(f"{quoted(said)} lacks a name, or its HD and hp", _NO_TABLE)

    def _follow_caption(self) -> None:
        if self.labelled and self.labelled.caption not in ("", self.caption):
            self.goes_by_captions, self.labelled, self.claimed = True, None, None

    def _label(self, line: int, cells: Cells) -> None:
        self.labelled = self.labelled or self.add("lines", RawRow(line, []))
        self.labelled.row.cells.extend(cells)


def _is_a_name(caption: str) -> bool:
    is_a_size = re.match(r"(?i)(?:tiny|small|medium|large|huge|gargantuan) .*,", caption)
    return not (is_a_size or _OVER_STATS.fullmatch(key_of(caption)) or _OVER_PROSE.fullmatch(key_of(caption)))


def _is_two_stats(row: list[str]) -> bool:
    """As in `| Hit Dice | 1 | Morale | 8 |`."""
    return len(row) == 4 and (row[2][:1].isalpha() or not (row[2] or row[3]))


def _is_shown_html(token: "Token") -> bool:
    return token.type == "html_block" and not re.search("(?i)<(?:!--|script|style)", token.content)


def _is_a_box(fence: "Token") -> bool:
    """Obsidian's admonitions and columns are fences that hold Markdown."""
    kind = fence.info.strip().lower()
    return kind.startswith("ad-") or kind.endswith("-stats") or bool(_INNER_BLOCK.search(fence.content))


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
