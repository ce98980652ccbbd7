"""The log in words."""

import unicodedata
from itertools import filterfalse

from ledger.queries.journal import LogEntry, PlayersEntry, Remark
from ledger.queries.typed_lines import abridged
from ledger.views.prose.narration import texts
from projections.engine.calendar import Calendar
from projections.engine.state import name_key


def remark_text(remark: Remark) -> str:
    text = f"{remark.action} by entry {remark.entry}"
    if remark.line:
        text += f" to: {abridged(remark.line)}"
    if remark.why:
        text += f" ({remark.why})"
    return text if remark.in_force else f"{text}, which was taken back"


def mentions(page: PlayersEntry, sought: str, calendar: Calendar | None) -> bool:
    """Whether every word is in what this reader is shown of the entry, so a search betrays nothing more."""
    shown = texts(page.steps, calendar)
    if isinstance(page, LogEntry):
        shown += [page.line, *map(remark_text, page.corrections)]
    text = _loosely("\n".join(shown))
    return all(word in text for word in _loosely(sought).split())


def _loosely(text: str) -> str:
    decomposed = unicodedata.normalize("NFKD", name_key(text))
    return decomposed if decomposed.isascii() else "".join(filterfalse(unicodedata.combining, decomposed))
