"""Keeping the campaign safe: `verify`, `backup` and `rebuild`."""

from pathlib import Path

import click

from ledger.commands.core import params
from ledger.commands.core.command import command
from ledger.commands.core.workspace import Workspace
from ledger.errors import WrongCall
from ledger.queries import audit
from ledger.store import backups, salvage
from ledger.views import audit as audit_view
from ledger.views.answer import Answer
from ledger.views.receipts import (
    Copied,
    LostEntry,
    PutBack,
    Rebuilt,
    Salvaged,
    draw_copied,
    draw_put_back,
    draw_rebuilt,
    draw_salvaged,
)


@command("tool", "verify", "verify", "verify --seal 9f2c41d07be3a655")
@click.option(
    "--seal",
    type=params.Value("HASH", audit.read_seal),
    help="Confirm that an older seal is part of this history.",
)
def verify(workspace: Workspace, seal: str | None) -> Answer[audit.Audit]:
    """Check that the log is untouched, and print its seal."""
    found = audit.audit(workspace.book, seal)
    return Answer(found, audit_view.draw, exit_code=0 if found.ok else 1)


@command(
    "tool",
    "backup",
    "backup backups/marsh-december.db",
    "backup --restore backups/marsh-december.db",
    "backup --salvage saved.db",
)
@click.argument("file", type=params.FILE)
@click.option("--restore", is_flag=True, help="Put FILE in the campaign's place, and keep what was there.")
@click.option("--salvage", "salvaging", is_flag=True, help="Copy what is still sound of a damaged campaign.")
def backup(
    workspace: Workspace, file: Path, restore: bool, salvaging: bool
) -> Answer[Copied] | Answer[PutBack] | Answer[Salvaged]:
    """Copy the campaign to a new file, or back from one. It is safe while others use it."""
    if restore and salvaging:
        raise WrongCall("--salvage writes FILE, and --restore reads it", "Give one, and then the other.")
    if not (restore or salvaging):
        return Answer(Copied(backups.back_up(workspace.book.log, file), file), draw_copied)
    # The campaign is not opened, since it may be too damaged for that.
    path = workspace.path(other_than=file)
    if restore:
        entry, kept, left_behind = backups.restore(file, path)
        return Answer(
            PutBack(entry, str(file), str(path), str(kept) if kept else None, left_behind), draw_put_back
        )
    found = salvage.salvage(path, file)
    lost = [LostEntry(*each) for each in found.lost.items()]
    return Answer(Salvaged(found.entry, str(file), lost, found.missing), draw_salvaged)


@command("tool", "rebuild", "rebuild")
def rebuild(workspace: Workspace) -> Answer[Rebuilt]:
    """Renew the snapshots that keep a long campaign quick."""
    return Answer(Rebuilt(workspace.book.rebuild()), draw_rebuilt)
