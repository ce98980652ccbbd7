"""`review`."""

from ledger.commands.core.command import command
from ledger.commands.core.workspace import Workspace
from ledger.queries.review import Review
from ledger.queries.review import review as review_items
from ledger.views.answer import Answer
from ledger.views.corrections import draw_review


@command("reading", "review", "review")
def review(workspace: Workspace) -> Answer[Review]:
    """List what is owed, stranded, untrue or doubtful.

    It exits 1 if there is anything but doubts.
    """
    book = workspace.current()
    found = review_items(book.history(), book.today())
    return Answer(found, draw_review, exit_code=1 if found.must_be_settled else 0)
