"""`forecast`."""

from collections.abc import Sequence

import click

from ledger.commands.core import params
from ledger.commands.core.command import command
from ledger.commands.core.workspace import Workspace
from ledger.queries import forecast as query
from ledger.views import forecast as forecast_view
from ledger.views.answer import Answer


@command("reading", "forecast", "forecast", "forecast Bran")
@click.argument("named", nargs=-1, metavar="[NAME]...", type=params.NAME)
def forecast(workspace: Workspace, named: Sequence[str]) -> Answer[query.Forecast]:
    """Show when the wounded will mend, resting and not."""
    return Answer(query.forecast(workspace.current().today(), named), forecast_view.draw)
