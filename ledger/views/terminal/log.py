"""The log, for the referee or the players."""

from ledger.queries.journal import Journal, Page
from ledger.views.prose.log import remark_text
from ledger.views.prose.narration import narrate
from ledger.views.prose.wording import opening
from ledger.views.terminal.screen import Screen
from projections.engine.clock import moment


def draw(screen: Screen, journal: Journal) -> None:
    pages = journal.pages
    width = len(str(pages[-1].entry)) if pages else 0
    clock = None
    for page in pages:
        if page.clock != clock:
            clock = page.clock
            screen.say(opening(moment(clock)), "bold")
        lead = f"  {page.entry:>{width}}  "
        for text, tone in _rows(page):
            screen.say(text, tone, lead)
            lead = " " * (width + (6 if page.header else 4))
    if not pages:
        screen.say("No entries match.")


def _rows(page: Page) -> list[tuple[str, str]]:
    mark = "" if page.status == "in force" else f"  [{page.status}]"
    rows = [(line.text, line.tone) for line in narrate(page.steps)]
    if page.header:
        typed = (page.header.line + mark, "dim" if page.status in ("voided", "undone") else "bold")
        return [typed, *((remark_text(remark), "yellow") for remark in page.remarks), *rows]
    return [(text + mark * (index == 0), tone) for index, (text, tone) in enumerate(rows)]
