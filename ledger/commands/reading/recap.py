"""`recap`."""

from collections.abc import Sequence
from pathlib import Path

import click

from ledger.commands.core import params
from ledger.commands.core.command import command
from ledger.commands.core.workspace import Workspace
from ledger.commands.reading.options import HTML, LIST, PLAYER, player_view_for, write_page
from ledger.queries import chapters
from ledger.queries import recap as recapping
from ledger.views.terminal import recap as recap_view
from ledger.views.terminal import replay as replay_view
from ledger.views.terminal.screen import Report


@command("reading", "recap", "recap", "recap 2 --player --markdown", "recap --html evening.html")
@click.argument("session", nargs=-1, metavar="[SESSION]", type=params.TEXT)
@click.option("--markdown", is_flag=True, help="For the players' chat.")
@HTML
@LIST
@PLAYER
def recap(
    workspace: Workspace,
    session: Sequence[str],
    markdown: bool,
    html: Path | None,
    listing: bool,
    player: str | None,
) -> Report:
    """Sum up an evening: the last, or one by number or title."""
    book = workspace.current()
    history = book.history()
    if listing:
        return replay_view.list_report("session", chapters.listed(history, "session"))
    whole = chapters.Chapter("session", 0, "", 1)
    chapter = (
        chapters.find(history, "session", " ".join(session)) if session or book.today().sessions else whole
    )
    found = recapping.recap(history, chapter, player_view_for(book, player))
    report = recap_view.markdown_report(found) if markdown else recap_view.report(found)
    if html is None:
        return report
    from ledger.views.html.pages import recap_page

    written = write_page(html, recap_page(found), report)
    return report if markdown else written
