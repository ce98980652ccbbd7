"""The Jinja environment of every page."""

import re
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from ledger.views.html.chart import initials
from ledger.views.html.colours import colour_of, colours_of
from ledger.views.prose import in_words, summary
from ledger.views.prose.plain_text import pieces, plain
from ledger.views.prose.wording import counted, modifier, part
from projections.rules.cards import band

TEMPLATES = Path(__file__).parent / "templates"
ENTRY = re.compile(r"\b([Ee]ntry [1-9][0-9]*)\b")


def text(words: object) -> Markup:
    """For an element's content, never an attribute: escaped, with right-to-left text isolated."""
    return Markup("").join(
        Markup("<bdi>{}</bdi>").format(piece) if is_rtl else escape(piece)
        for piece, is_rtl in pieces(plain(str(words)))
    )


def linked(words: str, base: str, entry: int = 0) -> Markup:
    """Each entry that the words name leads to that entry, and the rest of them to `entry`, if given."""
    if not base:
        return text(words)

    def link(piece: Markup, number: int | str, kind: str) -> Markup:
        return Markup('<a class="{}" href="{}{}">{}</a>').format(kind, base, number, piece)

    drawn = []
    for index, piece in enumerate(ENTRY.split(words)):
        if index % 2:
            drawn.append(link(text(piece), piece.split()[1], "named"))
        elif piece:
            drawn.append(link(text(piece), entry, "line") if entry else text(piece))
    return Markup("").join(drawn)


@cache
def environment(*folders: Path) -> Environment:
    """Templates are sought in `folders` first, and may include or import those of the pages."""
    made = Environment(
        loader=FileSystemLoader([*folders, TEMPLATES]),
        autoescape=True,
        auto_reload=False,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: plain(value) if type(value) is str else value,
    )
    made.filters.update(text=text, linked=linked)
    made.globals.update(
        band=band,
        colour_of=colour_of,
        colours_of=colours_of,
        counted=counted,
        in_words=in_words,
        initials=initials,
        modifier=modifier,
        part=part,
        summary=summary,
    )
    return made
