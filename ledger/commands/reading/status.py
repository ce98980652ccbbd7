"""`status`."""

from collections.abc import Sequence

import click

from ledger.book import names
from ledger.commands.core import params
from ledger.commands.core.command import command
from ledger.commands.core.workspace import Workspace
from ledger.commands.reading.options import AS_RECORDED, AT, PLAYER, player_view_for
from ledger.parsing.values import GameTime
from ledger.queries import as_of
from ledger.views.terminal import status as status_view
from ledger.views.terminal.screen import Report
from projections.queries.standing import standing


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
