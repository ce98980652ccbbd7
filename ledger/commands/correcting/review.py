"""`review`."""

from ledger.commands.core.command import command
from ledger.commands.core.workspace import Workspace
from ledger.queries.review import review as review_items
from ledger.views.terminal import changes
from ledger.views.terminal.screen import Report


@command("reading", "review", "review")
def review(workspace: Workspace) -> Report:
    """List what is owed, stranded or no longer true. Exits 1 if anything is."""
    book = workspace.current()
    return changes.review_report(review_items(book.history(), book.today()))
