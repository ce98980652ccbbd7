"""The log, for the referee or the players."""

from ledger.dates import moment
from ledger.queries.journal import Journal, Page
from ledger.views.prose.log import read_as, remark_text
from ledger.views.prose.narration import narrate
from ledger.views.prose.typed_lines import abridged
from ledger.views.prose.wording import opening
from ledger.views.terminal.screen import Screen
from projections.engine.calendar import Calendar


def draw(screen: Screen, journal: Journal) -> None:
    width = len(str(journal.last))
    place = None
    for page in journal.pages:
        if (page.party, page.clock) != place:
            place = (page.party, page.clock)
            screen.say(
                (f"{page.party}: " if page.party else "") + opening(moment(page.clock, screen.calendar)),
                "bold",
            )
        lead = f"  {page.entry:>{width}}  "
        for text, tone in _rows(page, screen.calendar):
            screen.say(text, tone, lead)
            lead = " " * (width + (6 if page.header else 4))
    if not journal.last:
        screen.say("No entries match.")


def _rows(page: Page, calendar: Calendar | None) -> list[tuple[str, str]]:
    mark = "" if page.status == "in force" else f"  [{page.status}]"
    rows = [(line.text, line.tone) for line in narrate(page.steps, calendar)]
    if page.header:
        typed = (abridged(page.header.line) + mark, "dim" if page.status in ("voided", "undone") else "bold")
        strict = [(f"read as: {line}", "dim")] if (line := read_as(page.header)) else []
        return [typed, *strict, *((remark_text(remark), "yellow") for remark in page.remarks), *rows]
    return [(text + mark * (index == 0), tone) for index, (text, tone) in enumerate(rows)]
