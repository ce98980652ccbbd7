"""`status`, and the options that the reading commands share."""

from collections.abc import Sequence

import click

from ledger.book import names
from ledger.book.book import Book
from ledger.commands.core import params
from ledger.commands.core.command import command
from ledger.commands.core.workspace import Workspace
from ledger.errors import UnknownName
from ledger.parsing.values import GameTime
from ledger.queries import as_of
from ledger.queries.player_view import PlayerView
from ledger.views.terminal import status as status_view
from ledger.views.terminal.screen import Report
from projections.queries.standing import standing

AT = click.option("--at", type=params.MOMENT, help='After entry N, or at a time: "day 3 14:00".')
AS_RECORDED = click.option("--as-recorded", is_flag=True, help="With --at: as the table believed then.")
PLAYER = click.option(
    "--player",
    type=params.NAME,
    is_flag=False,
    flag_value="",
    metavar="[NAME]",
    help="The players' view, or one character's: hidden HP stay hidden.",
)


def player_view_for(book: Book, player: str | None) -> PlayerView | None:
    if player is None:
        return None
    today = book.today()
    found = names.ever_named(book.history(), today, player) if player else [None]
    if len(found) > 1:
        raise UnknownName("--player takes one character", "Give a single name, or none for the whole party.")
    return PlayerView.over(today, found[0])


@command("reading", "status", "status", "status Bran --at 12", 'status --at "day 3 14:00"', "status --player")
@click.argument("named", nargs=-1, metavar="[NAME]...", type=params.NAME)
@AT
@AS_RECORDED
@PLAYER
def status(
    workspace: Workspace,
    named: Sequence[str],
    at: int | GameTime | None,
    as_recorded: bool,
    player: str | None,
) -> Report:
    """Show how everyone stands."""
    book = workspace.current()
    entry, state = (book.head, book.today()) if at is None else as_of.find(book, at, as_recorded).state()
    shown = [
        standing(state, each) for each in (names.several(state, named) if named else state.creatures.values())
    ]
    players = player_view_for(book, player)
    return status_view.report(
        entry, state, players.standings(shown) if players else shown, for_players=bool(players)
    )
