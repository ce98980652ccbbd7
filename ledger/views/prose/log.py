"""The log in words."""

import re
import unicodedata
from itertools import filterfalse

from ledger.queries.journal import Page, Remark
from ledger.store.chain import Header
from ledger.views.prose.narration import texts
from ledger.views.prose.typed_lines import abridged
from projections.engine.calendar import Calendar
from projections.engine.state import name_key


def remark_text(remark: Remark) -> str:
    text = f"{remark.action} by entry {remark.entry}"
    if remark.line:
        text += f" to: {abridged(remark.line)}"
    if remark.why:
        text += f" ({remark.why})"
    return text if remark.in_force else f"{text}, which was taken back"


def mentions(page: Page, sought: str, calendar: Calendar | None) -> bool:
    """Whether every word is in what this reader is shown of the entry, so a search betrays nothing more."""
    shown = [
        page.header.line if page.header else "",
        *map(remark_text, page.remarks),
        *texts(page.steps, calendar),
    ]
    text = _loosely("\n".join(shown))
    return all(word in text for word in _loosely(sought).split())


def _loosely(text: str) -> str:
    decomposed = unicodedata.normalize("NFKD", name_key(text))
    return decomposed if decomposed.isascii() else "".join(filterfalse(unicodedata.combining, decomposed))


def read_as(header: Header) -> str | None:
    """The strict line, where it is more than the typed one with the ledger's rolls added."""
    strict = re.split(" --(?:rolled|names|buys|row|contents)\\b", header.spelled or "")[0]
    return abridged(strict) if strict and not header.line.startswith(strict) else None
