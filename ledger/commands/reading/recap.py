"""`recap`."""

from collections.abc import Sequence
from pathlib import Path

import click

from ledger.commands.core import params
from ledger.commands.core.command import command
from ledger.commands.core.workspace import Workspace
from ledger.commands.reading.options import HTML, LIST, PLAYER, player_view_for, write_page
from ledger.queries import chapters
from ledger.queries.evening import evening
from ledger.views import recap as recap_view
from ledger.views import replay as replay_view
from ledger.views.answer import Answer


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
) -> Answer[recap_view.Recap] | Answer[chapters.Sessions]:
    """Sum up an evening: the last, or one by number or title."""
    book = workspace.current()
    history = book.history()
    if listing:
        return Answer(chapters.Sessions(chapters.listed(history, "session")), replay_view.draw_contents)
    whole = chapters.WHOLE_CAMPAIGN
    chapter = (
        chapters.find(history, "session", " ".join(session)) if session or book.today().sessions else whole
    )
    played, calendar = evening(history, chapter, player_view_for(book, player)), history.calendar()
    found = recap_view.recap(played, calendar)
    if markdown:
        found.markdown = recap_view.markdown(played, calendar)
    if html is None:
        return Answer(found, recap_view.draw)
    from ledger.views.html.pages import recap_page

    wrote = write_page(html, recap_page(played, calendar))
    return Answer(found, recap_view.draw if markdown else wrote)
