"""`backup` and `rebuild`."""

from pathlib import Path
from typing import Any

import click

from ledger.commands.core import params
from ledger.commands.core.command import command
from ledger.commands.core.workspace import Workspace
from ledger.queries.receipts import Copied, Rebuilt
from ledger.store import backups
from ledger.views.answer import Answer
from ledger.views.terminal.receipts import draw_copied, draw_rebuilt


@command("tool", "backup", "backup backups/marsh-december.db")
@click.argument("file", type=params.FILE)
def backup(workspace: Workspace, file: Path) -> Answer[Any]:
    """Copy the campaign to a new file. It is safe while others use it."""
    return Answer(Copied(backups.back_up(workspace.book.log, file), file), draw_copied)


@command("tool", "rebuild", "rebuild")
def rebuild(workspace: Workspace) -> Answer[Any]:
    """Renew the snapshots that keep a long campaign quick."""
    return Answer(Rebuilt(workspace.book.rebuild()), draw_rebuilt)
