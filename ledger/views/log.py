"""The log, for the referee or the players."""

import unicodedata
from itertools import filterfalse

from ledger.dates import moment
from ledger.queries.journal import Journal, LogEntry, PlayersEntry, PlayersJournal, Remark, Shown
from ledger.queries.typed_lines import abridged
from ledger.views.medium import Medium
from ledger.views.prose.narration import narrate, texts
from ledger.views.prose.wording import opening
from projections.engine.calendar import Calendar
from projections.engine.state import name_key


def draw(out: Medium, journal: Journal | PlayersJournal) -> None:
    width = len(str(journal.last))
    place = None
    for page in journal.entries:
        if (page.party, page.clock) != place:
            place = (page.party, page.clock)
            out.say(
                (f"{page.party}: " if page.party else "") + opening(moment(page.clock, out.calendar)),
                "bold",
            )
        deeper = 2 if isinstance(page, LogEntry) else 0
        out.hanging(f"  {page.entry:>{width}}  ", _rows(page, out.calendar), deeper)
    if not journal.last:
        out.say("No entries match.")


def _rows(page: PlayersEntry, calendar: Calendar | None) -> list[tuple[str, str]]:
    mark = "" if page.status == "in force" else f"  [{page.status}]"
    rows = [(line.text, line.tone) for line in narrate(page.steps, calendar)]
    if isinstance(page, LogEntry):
        typed = (abridged(page.line) + mark, "dim" if page.status in ("voided", "undone") else "bold")
        strict = [(f"read as: {page.read_as}", "dim")] if page.read_as else []
        return [typed, *strict, *((remark_text(remark), "yellow") for remark in page.corrections), *rows]
    return [(text if index else text + mark, tone) for index, (text, tone) in enumerate(rows)]


def remark_text(remark: Remark) -> str:
    text = f"{remark.action} by entry {remark.entry}"
    if remark.line:
        text += f" to: {abridged(remark.line)}"
    if remark.after or remark.before:
        text += f" to come {'after' if remark.after else 'before'} entry {remark.after or remark.before}"
    if remark.why:
        text += f" ({remark.why})"
    return text if remark.in_force else f"{text}, which was taken back"


def mentioning(sought: str | None, calendar: Calendar | None, pages: list[Shown]) -> list[Shown]:
    return [page for page in pages if _mentions(page, sought, calendar)] if sought else pages


def _mentions(page: PlayersEntry, sought: str, calendar: Calendar | None) -> bool:
    """Whether every word is in what this reader is shown of the entry, so a search betrays nothing more."""
    shown = texts(page.steps, calendar)
    if isinstance(page, LogEntry):
        shown += [page.line, *map(remark_text, page.corrections)]
    text = _loosely("\n".join(shown))
    return all(word in text for word in _loosely(sought).split())


def _loosely(text: str) -> str:
    decomposed = unicodedata.normalize("NFKD", name_key(text))
    return decomposed if decomposed.isascii() else "".join(filterfalse(unicodedata.combining, decomposed))
