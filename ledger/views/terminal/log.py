"""The log, for the referee or the players."""

from ledger.dates import moment
from ledger.queries.journal import Journal, LogEntry, PlayersEntry, PlayersJournal
from ledger.queries.typed_lines import abridged
from ledger.views.prose.log import remark_text
from ledger.views.prose.narration import narrate
from ledger.views.prose.wording import opening
from ledger.views.terminal.screen import Screen
from projections.engine.calendar import Calendar


def draw(screen: Screen, journal: Journal | PlayersJournal) -> None:
    width = len(str(journal.last))
    place = None
    for page in journal.entries:
        if (page.party, page.clock) != place:
            place = (page.party, page.clock)
            screen.say(
                (f"{page.party}: " if page.party else "") + opening(moment(page.clock, screen.calendar)),
                "bold",
            )
        lead = f"  {page.entry:>{width}}  "
        for text, tone in _rows(page, screen.calendar):
            screen.say(text, tone, lead)
            lead = " " * (width + (6 if isinstance(page, LogEntry) else 4))
    if not journal.last:
        screen.say("No entries match.")


def _rows(page: PlayersEntry, calendar: Calendar | None) -> list[tuple[str, str]]:
    mark = "" if page.status == "in force" else f"  [{page.status}]"
    rows = [(line.text, line.tone) for line in narrate(page.steps, calendar)]
    if isinstance(page, LogEntry):
        typed = (abridged(page.line) + mark, "dim" if page.status in ("voided", "undone") else "bold")
        strict = [(f"read as: {page.read_as}", "dim")] if page.read_as else []
        return [typed, *strict, *((remark_text(remark), "yellow") for remark in page.corrections), *rows]
    return [(text + mark * (index == 0), tone) for index, (text, tone) in enumerate(rows)]
