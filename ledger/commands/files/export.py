"""`export`."""

from typing import Any

import click

from ledger.commands.core import params
from ledger.commands.core.command import command
from ledger.commands.core.workspace import Workspace
from ledger.queries.receipts import Export
from ledger.views.answer import Answer
from ledger.views.terminal.receipts import draw_export


@command("tool", "export", "export > marsh.txt", "export --format csv > events.csv")
@click.option(
    "--format",
    "form",
    type=params.choice("format", ("notes", "jsonl", "csv")),
    default="notes",
    help="notes by default.",
)
def export(workspace: Workspace, form: str) -> Answer[Any]:
    """Print the whole history: as notes that `run` takes, or as events."""
    book = workspace.current()
    return Answer(Export(book.log, book.head, form), draw_export)
