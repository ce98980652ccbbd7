"""`serve`."""

import click

from ledger.commands.core import params
from ledger.commands.core.command import command
from ledger.commands.core.workspace import Workspace
from ledger.views.answer import Answer
from ledger.views.receipts import Serving, draw_serving


@command("tool", "serve", "serve", "serve --share", "serve --port 8080 --no-open", "serve --renew Bran")
@click.option(
    "--port", type=params.number("a port", 0, 65_535), help="Otherwise the one last used, or any free one."
)
@click.option("--share", is_flag=True, help="Let other devices on the network in, for the players' phones.")
@click.option("--address", help="With --share, the address or adapter that the links lead to.")
@click.option("--no-open", is_flag=True, help="Do not open the browser.")
@click.option(
    "--renew",
    type=params.NAME,
    is_flag=False,
    flag_value="",
    metavar="[WHOSE]",
    help="First make new links: all, or the referee's, the table's or a character's.",
)
def serve(
    workspace: Workspace, port: int | None, share: bool, address: str | None, no_open: bool, renew: str | None
) -> Answer[Serving]:
    """Open the referee's screen, with a link for each player."""
    from ledger.web import server

    serving, run = server.prepare(workspace.current(), port, share, address, renew, opens=not no_open)
    return Answer(serving, draw_serving, then=run)
