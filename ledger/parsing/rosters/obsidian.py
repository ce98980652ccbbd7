"""What Obsidian's Fantasy Statblocks adds to YAML: bare links, and creatures that build on others."""

import re
from itertools import chain
from typing import Any

from ledger import limits
from ledger.errors import Refusal, quoted
from ledger.parsing import documents
from ledger.parsing.rosters import nested
from ledger.parsing.rosters.cells import Cells, RawRow, cell, field_of, filled, is_vital
from projections.engine.state import name_key

# Each outweighs those before it.
BASE_KEYS = ("extends", "creature", "monster")

_LINK = re.compile(r"!?\[\[([^][{}\n]+)\]\]|!?\[([^][\n]*)\]\((?:[^()\n]|\([^()\n]*\)){0,300}\)")
_HIDDEN = re.compile("\ue000((?:[0-9a-f]{2})*)\ue001")


def load(text: str) -> Any:
    """A link is no YAML, so its words pass through the parser in hexadecimal, for `shown` to restore."""
    return documents.from_yaml(_LINK.sub(lambda link: f"\ue000{_words(link).encode().hex()}\ue001", text))


def _words(link: re.Match[str]) -> str:
    if link[1] is None:
        return link[2]
    target, _, alias = link[1].partition("|")
    return alias or target.rpartition("/")[2].strip("#").partition("#")[0]


def shown(cells: Cells) -> Cells:
    return [(_restored(header), _restored(text)) for header, text in cells]


def _restored(text: str) -> str:
    return cell(_HIDDEN.sub(lambda hidden: bytes.fromhex(hidden[1]).decode(errors="replace"), text))


def block(line: int, document: Any) -> RawRow:
    if not isinstance(document, dict):
        return RawRow(line, [])
    listed = (value if isinstance(value := document.get(key), list) else [value] for key in BASE_KEYS)
    bases = tuple(_restored(each) for some in listed for each in some if each and isinstance(each, str))
    return RawRow(line, shown(nested.cells_of(document)), bases=bases)


def extended(rows: list[RawRow]) -> list[RawRow]:
    """Each with the stats that it leaves to its bases. One that only shows its base again is dropped."""
    if not any(row.bases for row in rows):
        return rows
    family = _Family(rows)
    return [family.whole(at) for at in range(len(rows)) if not family.is_shown_again(at)]


class _Family:
    def __init__(self, rows: list[RawRow]) -> None:
        self._rows = rows
        self._done: dict[int, RawRow] = {}
        # The first row of a name, and the first that differs from it.
        self._named: dict[str, list[int]] = {}
        self._stats: dict[int, dict[str, Cells]] = {}
        said = [(filled(row.cells), row.bases) for row in rows]
        for at, row in enumerate(rows):
            if _name(row) not in map(name_key, row.bases):
                places = self._named.setdefault(_name(row), [at])
                if len(places) == 1 and said[at] != said[places[0]]:
                    places.append(at)

    def is_shown_again(self, at: int) -> bool:
        row = self._rows[at]
        is_bare = filled(row.cells).keys() <= {"name", "usual_kind"}
        return is_bare and set(map(name_key, row.bases)) == {_name(row)} and _name(row) in self._named

    def whole(self, at: int, depth: int = 0) -> RawRow:
        row = self._rows[at]
        if at in self._done or not row.bases:
            return self._done.get(at, row)
        circle = Refusal("the creatures that it extends go round in a circle, or too deep", "Mend `extends`.")
        self._done[at] = row._replace(fault=circle)
        if depth < limits.NESTING:
            self._done[at] = self._built(row, depth)
        return self._done[at]

    def _built(self, row: RawRow, depth: int) -> RawRow:
        stats, missing = _by_field(row.cells), None
        for name in reversed(row.bases):
            places = self._named.get(name_key(name), [])
            if len(places) > 1:
                several = Refusal(f"it builds on {quoted(name)}, and several have that name", "Rename one.")
                return row._replace(fault=several)
            if not places:
                missing = name
                continue
            base = self.whole(places[0], depth + 1)
            if base.fault:
                return row._replace(fault=base.fault)
            if places[0] not in self._stats:
                self._stats[places[0]] = _by_field(base.cells)
            stats = self._stats[places[0]] | stats
        if missing and not is_vital([each for each in row.cells if each[1]]):
            hint = "Read the folder that holds both, or give it HP of its own."
            return row._replace(fault=Refusal(f"it builds on {quoted(missing)}, which is not here", hint))
        return row._replace(cells=list(dict.fromkeys([*row.cells, *chain(*stats.values())])))


def _by_field(cells: Cells) -> dict[str, Cells]:
    found: dict[str, Cells] = {}
    for header, text in cells:
        if text and (field := field_of(header)):
            found.setdefault(field, []).append((header, text))
    return found


def _name(row: RawRow) -> str:
    return name_key(filled(row.cells).get("name", ""))
