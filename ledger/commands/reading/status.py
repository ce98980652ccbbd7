"""`status`."""

from collections.abc import Sequence

import click

from ledger.commands.core import params
from ledger.commands.core.command import command
from ledger.commands.core.workspace import Workspace
from ledger.commands.reading.options import AS_RECORDED, AT, PLAYER, player_view_for
from ledger.parsing.values import GameTime
from ledger.queries import status as query
from ledger.views import status as status_view
from ledger.views.answer import Answer


@command("reading", "status", "status", "status Bran --at 12", 'status --at "day 3 14:00"', "status --player")
@click.argument("named", nargs=-1, metavar="[NAME]...", type=params.NAME)
@click.option("--all", "everyone", is_flag=True, help="Every party, and not only the one at the table.")
@AT
@AS_RECORDED
@PLAYER
def status(
    workspace: Workspace,
    named: Sequence[str],
    at: int | GameTime | None,
    as_recorded: bool,
    player: str | None,
    everyone: bool,
) -> Answer[query.Status]:
    """Show how everyone stands."""
    book = workspace.current()
    found = query.status(book, named, at, as_recorded, player_view_for(book, player), everyone)
    return Answer(found, status_view.draw)
