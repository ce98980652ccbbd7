"""`backup` and `rebuild`."""

from pathlib import Path

import click

from ledger.commands.core import params
from ledger.commands.core.command import command
from ledger.commands.core.workspace import Workspace
from ledger.views.prose.wording import counted
from ledger.views.terminal.screen import Report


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
