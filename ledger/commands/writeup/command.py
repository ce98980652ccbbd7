"""`writeup`."""

import sys
from pathlib import Path
from typing import get_args

import click

from ledger import limits
from ledger.book.book import Book
from ledger.commands.core import params
from ledger.commands.core.command import command
from ledger.commands.core.workspace import Workspace
from ledger.commands.writeup.proof import Proof, Repeat, prove
from ledger.commands.writeup.unfinished import Unfinished
from ledger.errors import Refusal, WrongCall
from ledger.parsing import documents, textfile
from ledger.parsing.page import Page
from ledger.store import files, output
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
@click.option("--amend", is_flag=True, help="Record what has been edited since it was written up.")
@click.option("--again", is_flag=True, help="Record a page that this campaign has had before.")
@click.option("--only-new", is_flag=True, help="Skip an opening that was recorded under another name.")
def writeup(
    workspace: Workspace, file: Path, yes: bool, path: Path | None, **flags: bool
) -> Answer[WrittenUp]:
    """Record an evening from your page of notes, as you wrote it.

    It asks about each line that is unclear, shows the whole, and records all of it or none.
    FILE may be - for standard input. With no terminal it only prints the readings.
    """
    if yes and path:
        raise WrongCall("--yes records the page, and --output does not", "Give one of them.")
    given = [each for each in get_args(Repeat) if flags[each.replace("-", "_")]]
    if len(given) > 1:
        raise WrongCall(f"--{given[0]} and --{given[1]} do not go together", "Give one of them.")
    repeat, book, page = next(iter(given), None), workspace.current(), _read(file)
    book.folder = file.parent
    try:
        # A program that uses the Python API is never stopped by a question.
        if workspace.typed and not (yes or path) and _has_a_terminal(file):
            return _by_asking(book, page, repeat)
        proof = prove(book, Unfinished(page), repeat)
    finally:
        book.folder = Path()
    if path:
        return _as_notes(proof, path)
    if yes:
        _require_clear(proof)
        proof.record(book)

    def draw(out: Screen, found: WrittenUp) -> None:
        proof.draw(out, "How everyone stands" if yes else "How everyone would stand")
        out.say()
        out.say_each([views.tally(found.lines), *found.remarks])
        how = "Answer at a terminal, or mend the page." if proof.unclear else "Add --yes to record it."
        out.say(views.receipt(proof.entries) if yes else f"Nothing was recorded. {how}")

    return Answer(_result(proof, yes), draw)


def _result(proof: Proof, recorded: bool, file: Path | None = None) -> WrittenUp:
    return WrittenUp(recorded, proof.lines, proof.known.start, file, proof.work.page.doubts)


def _read(file: Path) -> Page:
    if file != STANDARD:
        files.require_no_campaign(file)
        return Page.decoded(file.name, textfile.read_bytes(file, limits.PAGE_BYTES))
    if sys.stdin.isatty():
        end = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"
        Screen(sys.stderr).say(f"Paste the page, and then press {end} on a line of its own.", "dim")
    name = "standard input"
    return Page.decoded(name, textfile.read_stream(sys.stdin.buffer, name, limits.PAGE_BYTES))


def _has_a_terminal(file: Path) -> bool:
    """When the page is piped in, the answers come from the terminal that shows the questions."""
    return sys.stdout.isatty() and (sys.stdin.isatty() or file == STANDARD)


def _by_asking(book: Book, page: Page, repeat: Repeat | None) -> Answer[WrittenUp]:
    from ledger.commands.writeup.dialogue import Dialogue

    Screen().say_each(page.doubts)
    dialogue = Dialogue(book, page, repeat)
    recorded = dialogue.hold()
    said = views.receipt(dialogue.proof.entries) if recorded else "Nothing was recorded."
    return Answer(_result(dialogue.proof, recorded), lambda out, _: out.say(said))


def _require_clear(proof: Proof) -> None:
    if unclear := proof.unclear:
        raise Refusal(
            f"{proof.work.page.name} has {counted(len(unclear), 'unclear line')}:",
            "Nothing was recorded. Leave out --yes to be asked, or mend the page.",
            views.faults(proof.work.page.name, unclear),
        )


def _as_notes(proof: Proof, path: Path) -> Answer[WrittenUp]:
    text = views.as_notes(proof.lines, path.name.lower().endswith(documents.MARKDOWN_SUFFIXES))
    if path == STANDARD:
        return Answer(_result(proof, False), lambda out, _: out.write_file(text))
    # Earlier notes may hold the referee's own answers, so only the very same are replaced.
    with output.writing(path, lambda old, new: old.read_bytes() == new.read_bytes()) as draft:
        draft.write_text(text, encoding="utf-8")

    def draw(out: Screen, found: WrittenUp) -> None:
        out.say_each([views.tally(found.lines), *found.remarks])
        mend = "Replace each line that begins ??, and then" if proof.unclear else "Look it over, and then"
        out.say(f"Wrote {path}, and recorded nothing. {mend} `run` it.")

    return Answer(_result(proof, False, path), draw)
