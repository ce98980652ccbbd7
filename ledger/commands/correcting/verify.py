"""`verify`."""

import click

from ledger.commands.core import params
from ledger.commands.core.command import command
from ledger.commands.core.workspace import Workspace
from ledger.queries import audit
from ledger.views import audit as audit_view
from ledger.views.answer import Answer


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
