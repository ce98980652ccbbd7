"""`forecast`."""

from collections.abc import Sequence

import click

from ledger.book import names
from ledger.commands.core import params
from ledger.commands.core.command import command
from ledger.commands.core.workspace import Workspace
from ledger.views.terminal import forecast as forecast_view
from ledger.views.terminal.screen import Report
from projections.queries.forecast import is_mending


@command("reading", "forecast", "forecast", "forecast Bran")
@click.argument("named", nargs=-1, metavar="[NAME]...", type=params.NAME)
def forecast(workspace: Workspace, named: Sequence[str]) -> Report:
    """Show when the wounded will mend, resting and not."""
    state = workspace.current().today()
    wounded = [each for each in state.creatures.values() if is_mending(each)]
    return forecast_view.report(state, names.several(state, named) if named else wounded)
