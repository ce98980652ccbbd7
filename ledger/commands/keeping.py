"""Exports, backups and the cache."""

from pathlib import Path

import click

from ledger.commands import kinds
from ledger.commands.desk import Desk
from ledger.commands.verb import verb
from ledger.views import export as exporting
from ledger.views.prose.wording import counted
from ledger.views.terminal.screen import Report, Screen


@verb("tool", "export", "export > marsh.txt", "export --format csv > events.csv")
@click.option(
    "--format",
    "form",
    type=kinds.choice("format", ("notes", "jsonl", "csv")),
    default="notes",
    help="notes by default.",
)
def export(desk: Desk, form: str) -> Report:
    """Print the whole history: as notes that `run` takes, or as events."""
    book = desk.current()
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


@verb("tool", "backup", "backup backups/marsh-december.db")
@click.argument("file", type=kinds.FILE)
def backup(desk: Desk, file: Path) -> Report:
    """Copy the campaign to a new file. It is safe while others use it."""
    last = desk.book.log.back_up(file)
    return Report.saying(
        {"entry": last, "file": str(file)}, f"Copied {counted(last, 'entry', 'entries')} to {file}."
    )


@verb("tool", "rebuild", "rebuild")
def rebuild(desk: Desk) -> Report:
    """Renew the snapshots that keep a long campaign quick."""
    made = desk.book.rebuild()
    return Report.saying(
        {"snapshots": made}, f"Made {counted(made, 'snapshot')}. The log itself is unchanged."
    )
