"""`stats`."""

from collections.abc import Sequence
from pathlib import Path

import click

from ledger.commands.core import params
from ledger.commands.core.command import command
from ledger.commands.core.workspace import Workspace
from ledger.commands.reading.options import MARKDOWN, PLAYER, REFEREE, reader_of
from ledger.commands.reading.page_file import HTML, write_page
from ledger.queries import stats as counting
from ledger.queries.scoring import Scope
from ledger.views import stats as stats_view
from ledger.views.answer import Answer

PARTY = params.Value("NAME", params.TEXT.read, lambda ctx: params.today(ctx).parties)


@command(
    "reading",
    "stats",
    "stats",
    "stats Bran Oda --session 3-7",
    "stats --by party --html season.html",
    "stats --party Tuesday --by session --markdown",
)
@click.argument("named", nargs=-1, metavar="[NAME]...", type=params.NAME)
@click.option("--party", type=PARTY, help="Only what happened in that party.")
@click.option("--session", type=params.TEXT, metavar="N|A-B", help="One evening, or a range of them.")
@click.option(
    "--by",
    type=params.choice("way to count", counting.ROWS_BY),
    default="character",
    help="What each row is. A character, if left out.",
)
@MARKDOWN
@HTML
@PLAYER
@REFEREE
def stats(
    workspace: Workspace,
    named: Sequence[str],
    party: str | None,
    session: str | None,
    by: str,
    markdown: bool,
    html: Path | None,
    player: str | None,
    referee: bool,
) -> Answer[counting.Stats]:
    """Count a season: damage, falls, luck, saves and healing."""
    book = workspace.current()
    history = book.history()
    scope = Scope(
        by,
        counting.characters_named(history, book.today(), named) if named else (),
        None if party is None else counting.party_named(book.today(), party),
        None if session is None else counting.evenings(history, session),
    )
    players = reader_of(book, player, referee, markdown or html is not None)
    found = counting.stats(history, scope, players)
    if markdown:
        found.markdown = stats_view.markdown(found)
    if html is None:
        return Answer(found, stats_view.draw)
    from ledger.views.html.pages import stats_page

    wrote = write_page(html, stats_page(found), players)
    return Answer(found, stats_view.draw if markdown else wrote)
