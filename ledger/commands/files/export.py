"""`export`."""

import sqlite3
from collections import deque
from contextlib import closing
from functools import partial
from pathlib import Path

import click

from ledger import limits
from ledger.book.history import History
from ledger.commands.core import params
from ledger.commands.core.command import command
from ledger.commands.core.workspace import Workspace
from ledger.errors import Refusal, WrongCall
from ledger.store import exports, files, integrity, lineage, output
from ledger.store.log import Log
from ledger.store.schema import EXPORT_ID
from ledger.views import export as text_export
from ledger.views.answer import Answer
from ledger.views.export import ExportedEvents, ExportedNotes
from ledger.views.receipts import Copied, draw_copied
from ledger.views.terminal.screen import Screen


@command(
    "tool",
    "export",
    "export --output marsh.txt",
    "export --format csv --output events.csv",
    "export --format sqlite --output story.sqlite",
)
@click.option(
    "--format",
    "form",
    type=params.choice("format", ("notes", "jsonl", "csv", "sqlite")),
    default="notes",
    help="notes by default.",
)
@click.option("--output", "path", type=params.FILE, help="Write this file, and print nothing of it.")
def export(
    workspace: Workspace, form: str, path: Path | None
) -> Answer[ExportedNotes | ExportedEvents] | Answer[Copied]:
    """Give the whole history: as lines that `run` restores, as events, or as tables."""
    book = workspace.current()
    if path is None and form == "sqlite":
        raise WrongCall("a database cannot be printed", "Name a file for it: --output story.sqlite")
    integrity.require_sound(book.log)

    def draw(screen: Screen, _: object) -> None:
        screen.as_a_file()
        text_export.write(book.log, book.head, form, screen.stream)

    if path is None:
        return Answer(text_export.exported(book.log, book.head, form), draw)
    if form == "sqlite":
        _write_tables(book.history(), path)
    else:
        # Excel takes a CSV for UTF-8 only if it opens with the mark.
        encoding = "utf-8-sig" if form == "csv" else "utf-8"
        with (
            output.writing(path, partial(_is_earlier_export, book.log, form)) as draft,
            draft.open("w", encoding=encoding, newline="") as file,
        ):
            text_export.write(book.log, book.head, form, file)
    return Answer(Copied(book.head, path), draw_copied)


def _is_earlier_export(log: Log, form: str, old: Path, new: Path) -> bool:
    from ledger.format1.exports import is_beginning_of

    return output.is_continued(old, new) or (
        form == "notes" and (is_beginning_of(log, old) or _is_merged(log, old))
    )


def _is_merged(log: Log, path: Path) -> bool:
    """Whether it is an export, of this copy or another, of which every entry is here."""
    if path.stat().st_size > limits.EXPORT_BYTES:
        return False
    try:
        versions = exports.versions(path.read_text("utf-8-sig").splitlines())
        for version in versions:
            deque(exports.entries(path.name, version, log), 0)
    except (Refusal, UnicodeError):
        return False
    return all(lineage.has_seal(log, exports.last_seal(each)) for each in versions)


def _write_tables(history: History, path: Path) -> None:
    from ledger.queries.chronicle import chronicle
    from ledger.views import sqlite

    with (
        output.writing(path, lambda old, _: files.application_id(old) == EXPORT_ID) as draft,
        closing(sqlite3.connect(draft, isolation_level=None)) as connection,
    ):
        sqlite.write(connection, chronicle(history), history.calendar())
