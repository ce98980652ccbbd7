"""`export`."""

import click

from ledger.commands.core import params
from ledger.commands.core.command import command
from ledger.commands.core.workspace import Workspace
from ledger.views import export as exporting
from ledger.views.terminal.screen import Report, Screen


@command("tool", "export", "export > marsh.txt", "export --format csv > events.csv")
@click.option(
    "--format",
    "form",
    type=params.choice("format", ("notes", "jsonl", "csv")),
    default="notes",
    help="notes by default.",
)
def export(workspace: Workspace, form: str) -> Report:
    """Print the whole history: as notes that `run` takes, or as events."""
    book = workspace.current()
    log, last = book.log, book.head

    def show(screen: Screen) -> None:
        screen.as_a_file()
        exporting.write(log, last, form, screen.stream)

    rows = (
        {"lines": exporting.notes(log, last)}
        if form == "notes"
        else {"events": exporting.decoded_events(log, last)}
    )
    return Report({"entry": last, **rows}, show)
