"""`writeup`."""

import sys
from pathlib import Path

import click

from ledger import limits
from ledger.commands.core import params
from ledger.commands.core.command import command
from ledger.commands.core.workspace import Workspace
from ledger.commands.writeup.proof import Proof, prove
from ledger.commands.writeup.unfinished import Unfinished
from ledger.errors import Refusal, WrongCall
from ledger.parsing import documents, textfile
from ledger.parsing.page import Page
from ledger.store import files, output
from ledger.views import status
from ledger.views import writeup as views
from ledger.views.answer import Answer
from ledger.views.prose.wording import counted
from ledger.views.terminal.screen import Screen
from ledger.views.writeup import WrittenUp

STANDARD = Path("-")


@command(
    "tool",
    "writeup",
    "writeup last-night.txt",
    "writeup chat.log --yes",
    "writeup page.md --output notes.txt",
)
@click.argument("file", metavar="FILE", type=params.FILE)
@click.option("--yes", is_flag=True, help="Record without asking, if nothing is unclear.")
@click.option(
    "--output", "path", metavar="NOTES", type=params.FILE, help="Write notes for `run`; record nothing."
)
def writeup(workspace: Workspace, file: Path, yes: bool, path: Path | None) -> Answer[WrittenUp]:
    """Record an evening from your page of notes, as you wrote it.

    It asks about each line that is unclear, shows the whole, and records all of it or none.
    FILE may be - for standard input. With no terminal it only prints the readings.
    """
    if yes and path:
        raise WrongCall("--yes records the page, and --output does not", "Give one of them.")
    book = workspace.current()
    page = _read(file)
    book.folder = file.parent
    try:
        # A program that uses the Python API is never stopped by a question.
        if workspace.typed and not (yes or path) and _has_a_terminal(file):
            from ledger.commands.writeup.dialogue import Dialogue

            Screen().say_each(page.doubts)
            dialogue = Dialogue(book, page)
            recorded = dialogue.hold()
            return Answer(
                WrittenUp(recorded, dialogue.proof.lines, None, page.doubts),
                lambda out, _: out.say(
                    views.receipt(dialogue.proof.entries) if recorded else "Nothing was recorded."
                ),
            )
        proof = prove(book, Unfinished(page))
    finally:
        book.folder = Path()
    if path:
        return _as_notes(proof, path)
    if yes:
        _require_clear(proof)
        proof.record(book)

    def draw(out: Screen, found: WrittenUp) -> None:
        views.draw_lines(out, found.lines)
        if not proof.unclear:
            out.section("How everyone stands" if yes else "How everyone would stand")
            status.draw(out, proof.standing)
        out.section(views.tally(found.lines), "")
        out.say_each(found.remarks)
        how = "Answer at a terminal, or mend the page." if proof.unclear else "Add --yes to record it."
        out.say(views.receipt(proof.entries) if yes else f"Nothing was recorded. {how}")

    return Answer(WrittenUp(yes, proof.lines, None, page.doubts), draw, calendar=proof.calendar)


def _read(file: Path) -> Page:
    if file != STANDARD:
        files.require_no_campaign(file)
        return Page.decoded(str(file), textfile.read_bytes(file, limits.PAGE_BYTES))
    if sys.stdin.isatty():
        end = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"
        Screen(sys.stderr).say(f"Paste the page, and then press {end} on a line of its own.", "dim")
    name = "standard input"
    return Page.decoded(name, textfile.read_stream(sys.stdin.buffer, name, limits.PAGE_BYTES))


def _has_a_terminal(file: Path) -> bool:
    """When the page is piped in, the answers come from the terminal that shows the questions."""
    return sys.stdout.isatty() and (sys.stdin.isatty() or file == STANDARD)


def _require_clear(proof: Proof) -> None:
    if unclear := proof.unclear:
        raise Refusal(
            f"{proof.page.name} has {counted(len(unclear), 'unclear line')}:",
            "Nothing was recorded. Leave out --yes to be asked, or mend the page.",
            views.faults(proof.page.name, unclear),
        )


def _as_notes(proof: Proof, path: Path) -> Answer[WrittenUp]:
    text = views.as_notes(proof.lines, path.name.lower().endswith(documents.MARKDOWN_SUFFIXES))
    if path == STANDARD:
        return Answer(
            WrittenUp(False, proof.lines, None, proof.page.doubts), lambda out, _: out.write_file(text)
        )
    # Earlier notes may hold the referee's own answers, so only the very same are replaced.
    with output.writing(path, lambda old, new: old.read_bytes() == new.read_bytes()) as draft:
        draft.write_text(text, encoding="utf-8")

    def draw(out: Screen, found: WrittenUp) -> None:
        out.say_each([views.tally(found.lines), *found.remarks])
        mend = "Replace each line that begins ??, and then" if proof.unclear else "Look it over, and then"
        out.say(f"Wrote {path}, and recorded nothing. {mend} `run` it.")

    return Answer(WrittenUp(False, proof.lines, path, proof.page.doubts), draw)
