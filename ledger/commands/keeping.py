"""Exports, backups and the cache."""

from pathlib import Path

import click

from ledger.commands.core import params
from ledger.commands.core.command import command
from ledger.commands.core.workspace import Workspace
from ledger.views import export as exporting
from ledger.views.prose.wording import counted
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


@command("tool", "backup", "backup backups/marsh-december.db")
@click.argument("file", type=params.FILE)
def backup(workspace: Workspace, file: Path) -> Report:
    """Copy the campaign to a new file. It is safe while others use it."""
    last = workspace.book.log.back_up(file)
    return Report.saying(
        {"entry": last, "file": str(file)}, f"Copied {counted(last, 'entry', 'entries')} to {file}."
    )


@command("tool", "rebuild", "rebuild")
def rebuild(workspace: Workspace) -> Report:
    """Renew the snapshots that keep a long campaign quick."""
    made = workspace.book.rebuild()
    return Report.saying(
        {"snapshots": made}, f"Made {counted(made, 'snapshot')}. The log itself is unchanged."
    )
