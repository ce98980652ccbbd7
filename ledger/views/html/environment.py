"""The Jinja environment of every page."""

from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from ledger.views.html.chart import colour_of, initials
from ledger.views.prose import in_words, summary
from ledger.views.prose.plain_text import pieces, plain
from ledger.views.prose.wording import counted, modifier, part
from projections.rules.cards import band

TEMPLATES = Path(__file__).parent / "templates"


def text(words: object) -> Markup:
    """For an element's content, never an attribute: escaped, with right-to-left text isolated."""
    return Markup("").join(
        Markup("<bdi>{}</bdi>").format(piece) if is_rtl else escape(piece)
        for piece, is_rtl in pieces(plain(str(words)))
    )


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
    made.filters["text"] = text
    made.globals.update(
        band=band,
        colour_of=colour_of,
        counted=counted,
        in_words=in_words,
        initials=initials,
        modifier=modifier,
        part=part,
        summary=summary,
    )
    return made
