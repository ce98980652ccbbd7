"""`recap`."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click

from ledger.commands.core import params
from ledger.commands.core.command import command
from ledger.commands.core.workspace import Workspace
from ledger.commands.reading.options import HTML, LIST, PLAYER, player_view_for, write_page
from ledger.queries import chapters
from ledger.queries import recap as recapping
from ledger.views.answer import Answer
from ledger.views.prose.markdown import ForChat
from ledger.views.terminal import recap as recap_view
from ledger.views.terminal import replay as replay_view
from ledger.views.terminal.screen import Screen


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
) -> Answer[Any]:
    """Sum up an evening: the last, or one by number or title."""
    book = workspace.current()
    history = book.history()
    if listing:
        return Answer(chapters.contents(history, "session"), replay_view.draw_contents)
    whole = chapters.WHOLE_CAMPAIGN
    chapter = (
        chapters.find(history, "session", " ".join(session)) if session or book.today().sessions else whole
    )
    found = recapping.recap(history, chapter, player_view_for(book, player))
    draw: Callable[[Screen, recapping.Recap], None] = recap_view.draw
    if html is not None:
        from ledger.views.html.pages import recap_page

        draw = write_page(html, recap_page(found, history.calendar()))
    return Answer(ForChat(found), recap_view.draw_markdown) if markdown else Answer(found, draw)
