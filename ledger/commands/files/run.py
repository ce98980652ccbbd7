"""Running a notes file: all of it, or none."""

import os
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path

import click

from ledger.book.restoring import require_same_rules
from ledger.commands.core import grammar, params
from ledger.commands.core.command import Call, command
from ledger.commands.core.understanding import carry_out
from ledger.commands.core.workspace import Workspace
from ledger.commands.files import restoring
from ledger.commands.files.repeats import Start, start_of_the_new
from ledger.commands.starting.new import first_entry, starting_rules
from ledger.errors import Refusal, Unreadable, and_more, excerpt, nearest
from ledger.parsing import textfile
from ledger.parsing.notes import Notes
from ledger.progress import tracked
from ledger.store import files
from ledger.views.answer import Answer
from ledger.views.prose.wording import counted
from ledger.views.receipts import NotesRun, draw_run
from ledger.views.terminal.screen import Held, Screen

MOST_NARRATED = 500
MOST_FAULTS = 100
# After one of these fails, later lines would blame names that are in truth right.
NAMING = ("add", "import", "set", "amend", "insert", "restore", "undo", "void", "new", "fight")


class _DryRun(Exception):
    pass


def read_notes(path: Path) -> Notes:
    files.require_no_campaign(path)
    opening = b""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                opening = file.read(restoring.TELLING_BYTES)
    return Notes.decoded(str(path), textfile.read_bytes(path, restoring.most_bytes(opening)))


@command("tool", "run", "run last-night.txt", "run diary.md --dry-run", "-c copy.db run export.txt")
@click.argument("file", metavar="NOTES", type=params.FILE)
@click.option("--again", is_flag=True, help="Run a file that this campaign has had before.")
@click.option("--only-new", is_flag=True, help="Skip an opening that was run under another name.")
@click.option("--dry-run", is_flag=True, help="Show what would happen; record nothing.")
@click.option("--quiet", is_flag=True, help="Print only the total.")
def run(
    workspace: Workspace, file: Path, again: bool, only_new: bool, dry_run: bool, quiet: bool
) -> Answer[NotesRun]:
    """Record a file of commands, one a line: all of it, or none.

    NOTES may be - for standard input. From Markdown, only code blocks marked ledger are read.
    An export is restored. Of a file that was run before and has grown, only the new lines are recorded.
    """
    if again and only_new:
        raise Refusal("--again runs every line, and --only-new does not", "Give one of them.")
    if str(file) != "-":
        return run_notes(workspace, read_notes(file), again, dry_run, quiet, only_new)
    name = "standard input"
    opening = sys.stdin.buffer.read(restoring.TELLING_BYTES)
    # A terminal that has ended once would wait to be ended again.
    is_whole = len(opening) < restoring.TELLING_BYTES
    rest = b"" if is_whole else textfile.read_stream(sys.stdin.buffer, name, restoring.most_bytes(opening))
    notes = Notes.decoded(name, opening + rest)
    # A pipe is no file, and a script may well send `round` twice.
    is_file = False
    with suppress(OSError):
        is_file = stat.S_ISREG(os.fstat(sys.stdin.fileno()).st_mode)
    return run_notes(workspace, notes, again or not (is_file or only_new), dry_run, quiet, only_new)


def run_notes(
    workspace: Workspace,
    notes: Notes,
    again: bool = False,
    dry_run: bool = False,
    quiet: bool = False,
    only_new: bool = False,
) -> Answer[NotesRun]:
    """Creates the campaign first, if it is missing and the notes open with `new`."""
    _, opening = next(notes.lines(), (0, ""))
    begins = _command(opening) == "new" or restoring.is_export(notes)
    if workspace.named and not os.path.lexists(workspace.named) and begins:
        with workspace.creating(workspace.named, keep=not dry_run) as fresh:
            return record_notes(fresh, notes, again, dry_run, quiet)
    return record_notes(workspace, notes, again, dry_run, quiet, only_new)


def record_notes(
    workspace: Workspace,
    notes: Notes,
    again: bool = False,
    dry_run: bool = False,
    quiet: bool = False,
    only_new: bool = False,
) -> Answer[NotesRun]:
    total, digest = notes.survey()
    if not total:
        raise Refusal(f"{notes.name} holds no commands", "Write one a line, such as: hit Bran 7")
    book = workspace.book
    book.folder = Path(notes.name).parent
    try:
        with suppress(_DryRun), book.writing():
            first = book.head + 1
            restored = restoring.restore(book, notes)
            start = (
                Start()
                if again or restored.lines == total
                else start_of_the_new(book.log, notes, total, only_new)
            )
            left = total - max(start.skipped, restored.lines)
            runner = _Runner(workspace, notes, narrating=left <= MOST_NARRATED and not quiet)
            if left:
                runner.run(iter(tracked(notes.lines(total - left), "Recording", left)))
            elif book.head < first:
                raise Refusal(f"{notes.name} has already been run: the campaign has all of its entries")
            last = book.head
            if dry_run:
                raise _DryRun
            if last >= first:
                book.log.remember_run(digest, notes.name, first, last)
    finally:
        book.folder = Path()

    def draw(screen: Screen, result: NotesRun) -> None:
        screen.stream.write(runner.told.getvalue())
        draw_run(screen, result)

    remarks = (*notes.remarks(), *_passed_over(start), *restored.remarks)
    skipped = max(start.skipped, restored.known)
    return Answer(NotesRun(last, last - first + 1, not dry_run, skipped, remarks, notes.name), draw)


def _passed_over(start: Start) -> Iterator[str]:
    if start.earlier:
        yield (
            f"Only the new lines were read: {counted(start.skipped, 'line')} had been run already, "
            f"up to entry {start.earlier.last}."
        )


def _command(line: str) -> str:
    return next((word for word in line.lower().split()[:2] if word not in grammar.PROGRAM_NAMES), "")


@dataclass
class _Runner:
    workspace: Workspace
    notes: Notes
    narrating: bool
    # Each answer is drawn at once, since the next line changes the state that it speaks of.
    told: Held = field(default_factory=Held)

    def run(self, lines: Iterator[tuple[int, str]]) -> None:
        number, line = next(lines)
        try:
            if _command(line) == "new":
                self._begin(line)
            else:
                lines = chain([(number, line)], lines)
            for number, line in lines:  # noqa: B007 - the handler below names the line
                self._take(line, self._perform)
        except Refusal as refusal:
            raise self._all_faults((number, line, refusal), lines) from None

    def _begin(self, line: str) -> None:
        typed = grammar.command_words(line)[1:]
        names_a_file = typed and "." in typed[0] and "=" not in typed[0]
        given = grammar.parse_words(["new", "campaign.db", *typed[bool(names_a_file) :]]).params
        book, wanted = self.workspace.book, starting_rules(given["typed"])
        if not book.head:
            book.record(first_entry(wanted, given["seed"], given["note"]))
        elif book.head > 1:
            raise Refusal(
                "`new` begins a campaign, and this one has begun",
                "Name a new file with -c, or take the line out.",
            )
        else:
            own, names_hp = book.today().rules, any(word.lower().startswith("hp=") for word in typed)
            require_same_rules(own, wanted, "this line", class_or_dice=own.hp == "dice" and not names_hp)

    def _take(self, line: str, act: Callable[[Call], None]) -> None:
        carry_out(line, self.workspace.draft, lambda call: act(self._for_notes(call)))

    def _for_notes(self, call: Call) -> Call:
        if (
            call.command.role == "tool"
            or call.params.get("html")
            or str(call.params.get("export") or "-") != "-"
        ):
            hint = (
                "It can only be the first line."
                if call.command.name == "new"
                else "Type it by itself, afterwards."
            )
            raise Refusal(f"`{call.command.name}` works with files, and has no place here in notes", hint)
        return call

    def _perform(self, call: Call) -> None:
        if call.request and not (call.request.dry_run or self.narrating):
            self.workspace.book.record(call.request, traced=False)
        else:
            self.workspace.perform(call).show(Screen(self.told), call.as_json)

    def _all_faults(self, first: tuple[int, str, Refusal], lines: Iterator[tuple[int, str]]) -> Refusal:
        """Reads on after the first fault, for lines that cannot be parsed and names that nobody has."""
        faults, trying = [first], _spares_names(first[1])
        parsed: list[Call] = []

        def try_quietly(call: Call) -> None:
            parsed.append(call)
            if trying and call.request:
                self.workspace.book.record(call.request, traced=False)

        for number, line in lines:
            parsed.clear()
            try:
                self._take(line, try_quietly)
            except Refusal as refusal:
                if not parsed or isinstance(refusal, Unreadable):
                    faults.append((number, line, refusal))
                trying = trying and _spares_names(line) and len(faults) < MOST_FAULTS
        details = [
            text
            for number, line, refusal in faults[:MOST_FAULTS]
            for text in (
                f"{self.notes.name}:{number}: {excerpt(line, 200)}",
                *(f"    {each}" for each in refusal.lines()),
            )
        ]
        details += and_more(len(faults), MOST_FAULTS)
        where = f"line {first[0]}" if len(faults) == 1 else counted(len(faults), "line")
        return Refusal(
            f"{where} of {self.notes.name} cannot be recorded:",
            "Nothing from the file was recorded.",
            details,
        )


def _spares_names(line: str) -> bool:
    return nearest(_command(line), grammar.MODULES) not in NAMING
