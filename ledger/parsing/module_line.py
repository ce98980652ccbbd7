"""A module's stat line, typed after `add`."""

import re

from ledger.errors import Refusal, quoted
from ledger.parsing import words
from ledger.parsing.recruit import Recruit


def recruit(text: str) -> Recruit | None:
    """None if it is no such line. One that is unsound is refused."""
    if not re.search(r"(?i)\b(?:h\.?[dp]s?|a\.?c|mv|hit|armou?r)(?![a-z])", text):
        return None
    from ledger.parsing.rosters import columns, stat_lines

    cells = stat_lines.cells(text) if stat_lines.is_a_monsters(text) else None
    if cells and (left_over := stat_lines.of_a_sheet(text)):
        raise Refusal(
            f"a module's line adds a monster, and has no use for {', '.join(map(quoted, left_over))}",
            "Take that out, or give options in place of the line: add NAME --hp 24 --con 12 --level 3",
        )
    return columns.row_of("the line", cells).recruit("monster", needs_hp=False) if cells else None


def strict_words(text: str) -> list[str] | None:
    """The whole strict line, `add` included. Options that follow the stats are passed on."""
    stats, *options = re.split(r"\s(?=--[A-Za-z])", text, maxsplit=1)
    new = recruit(stats)
    return ["add", new.name, "--monster", *_options(new), *words.split("".join(options))] if new else None


def _options(new: Recruit) -> list[str]:
    said = {
        "--hp": new.hp,
        "--current": new.current,
        "--hd": new.hd,
        "--save": new.save,
        "--count": new.count,
        "--hp-each": ",".join(map(str, new.hp_each)) if new.hp_each else None,
    }
    return [word for option, value in said.items() if value is not None for word in (option, str(value))]
