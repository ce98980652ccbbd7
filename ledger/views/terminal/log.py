"""The log, for the referee or the players."""

from ledger.dates import moment
from ledger.queries.journal import Journal, LogEntry, PlayersEntry, PlayersJournal
from ledger.queries.typed_lines import abridged
from ledger.views.medium import Medium
from ledger.views.prose.log import remark_text
from ledger.views.prose.narration import narrate
from ledger.views.prose.wording import opening
from projections.engine.calendar import Calendar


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
