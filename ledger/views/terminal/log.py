"""The log, for the referee or the players."""

from collections.abc import Sequence
from typing import Any

from ledger.queries.journal import Page, Remark
from ledger.views.prose.narration import Line, narrate
from ledger.views.prose.wording import clock_data, opening
from ledger.views.terminal.screen import Report, Screen
from projections.engine.clock import moment


def page_data(page: Page, lines: Sequence[Line]) -> dict[str, Any]:
    data = {
        "entry": page.entry,
        "clock": clock_data(page.clock),
        "status": page.status,
        "told": [line.text for line in lines],
    }
    if header := page.header:
        data |= {"line": header.line, "recorded_at": header.recorded_at, "hash": header.hash}
        data |= {"corrects": page.corrects, "corrections": [vars(remark) for remark in page.remarks]}
    return data


def remark_text(remark: Remark) -> str:
    text = f"{remark.action} by entry {remark.entry}" + (f" to: {remark.line}" if remark.line else "")
    return text + f" ({remark.why})" * bool(remark.why) + ", which was taken back" * (not remark.in_force)


def report(pages: Sequence[Page]) -> Report:
    told = [narrate(page.steps) for page in pages]

    def show(screen: Screen) -> None:
        width = len(str(pages[-1].entry)) if pages else 0
        clock = None
        for page, lines in zip(pages, told, strict=True):
            if page.clock != clock:
                clock = page.clock
                screen.say(opening(moment(clock)), "bold")
            mark = "" if page.status == "in force" else f"  [{page.status}]"
            rows = [(line.text, line.tone) for line in lines]
            if page.header:
                typed = (page.header.line + mark, "dim" if page.status in ("voided", "undone") else "bold")
                rows = [typed, *((remark_text(remark), "yellow") for remark in page.remarks), *rows]
            elif rows:
                rows[0] = (rows[0][0] + mark, rows[0][1])
            lead = f"  {page.entry:>{width}}  "
            for text, tone in rows:
                screen.say(text, tone, lead)
                lead = " " * (width + (6 if page.header else 4))
        if not pages:
            screen.say("No entries match.")

    return Report(
        {"entries": [page_data(page, lines) for page, lines in zip(pages, told, strict=True)]}, show
    )
