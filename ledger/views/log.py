"""The log, for the referee or the players."""

import unicodedata
from itertools import filterfalse

from ledger.dates import moment
from ledger.queries.journal import Group, Journal, LogEntry, PlayersEntry, PlayersJournal, Remark, Shown
from ledger.queries.typed_lines import abridged
from ledger.views.medium import Medium
from ledger.views.prose.narration import narrate, texts
from ledger.views.prose.wording import opening
from projections.engine.calendar import Calendar
from projections.engine.state import name_key


def draw(out: Medium, journal: Journal | PlayersJournal) -> None:
    width = len(str(journal.last))
    place, above = None, None
    for page in journal.entries:
        if (page.party, page.clock) != place:
            place = (page.party, page.clock)
            out.say(
                (f"{page.party}: " if page.party else "") + opening(moment(page.clock, out.calendar)),
                "bold",
            )
        group, deeper = (page.group, 2) if isinstance(page, LogEntry) else (None, 0)
        if group and group.page and not (above and above.first == group.first):
            out.say(f"Written up from {group.page}, as {span_of(group)}", "cyan")
        out.hanging(f"  {page.entry:>{width}}  ", _rows(page, out.calendar, above), deeper)
        above = group
    if not journal.last:
        out.say("No entries match.")


def span_of(group: Group) -> str:
    return f"entries {group.first}-{group.last}" if group.last > group.first else f"entry {group.first}"


def wording(page: LogEntry, above: Group | None) -> tuple[str, str | None]:
    """Its line, and any strict one. A line of several actions is given only for the first that is shown."""
    if page.group and page.group == above and page.read_as:
        return f"and: {page.read_as}", None
    if page.group and page.group.page:
        # Its own step repeats a note.
        is_note = (page.read_as or "").startswith("note ")
        return f"line {page.group.line}: {page.line}", None if is_note else page.read_as
    return abridged(page.line), page.read_as


def _rows(page: PlayersEntry, calendar: Calendar | None, above: Group | None) -> list[tuple[str, str]]:
    mark = "" if page.status == "in force" else f"  [{page.status}]"
    rows = [(line.text, line.tone) for line in narrate(page.steps, calendar)]
    if isinstance(page, LogEntry):
        line, read_as = wording(page, above)
        typed = (line + mark, "dim" if page.status in ("voided", "undone") else "bold")
        strict = [(f"read as: {read_as}", "dim")] if read_as else []
        if page.merged_from and page.corrects:
            strict.append(
                (f"numbered as in {page.merged_from.copy}; here it is of entry {page.corrects}", "dim")
            )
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
        shown += [page.line, page.read_as or "", *map(remark_text, page.corrections)]
        shown += [page.group.page] if page.group and page.group.page else []
    text = _loosely("\n".join(shown))
    return all(word in text for word in _loosely(sought).split())


def _loosely(text: str) -> str:
    decomposed = unicodedata.normalize("NFKD", name_key(text))
    return decomposed if decomposed.isascii() else "".join(filterfalse(unicodedata.combining, decomposed))
