"""Running a notes file: all of it, or none."""

import os
import stat
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any

import click

from ledger.book.restoring import require_same_rules
from ledger.commands.core import grammar, params
from ledger.commands.core.command import Call, command
from ledger.commands.core.understanding import carry_out
from ledger.commands.core.workspace import Workspace
from ledger.commands.files import repeats, restoring
from ledger.commands.starting.new import first_entry, starting_rules
from ledger.errors import Refusal, Unreadable, and_more, excerpt, nearest
from ledger.parsing import textfile
from ledger.parsing.notes import UNCLEAR, Notes, Passage
from ledger.progress import tracked
from ledger.store import files, runs
from ledger.store.runs import Line
from ledger.views.answer import Answer
from ledger.views.prose.wording import counted
from ledger.views.receipts import Amendment, NotesRun, draw_amendment, draw_run
from ledger.views.terminal.screen import Held, Screen
from projections.engine.events import Started
from projections.rulebook.rulebook import Rulebook

MOST_NARRATED = 500
MOST_FAULTS = 100
AMENDING = ("amend ", "ledger amend ")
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


@command(
    "tool",
    "run",
    "run last-night.txt",
    "run last-night.txt --amend",
    "run diary.md --dry-run",
    "-c copy.db run export.txt",
)
@click.argument("file", metavar="NOTES", type=params.FILE)
@click.option("--amend", is_flag=True, help="Record what has been edited since the file was run.")
@click.option("--again", is_flag=True, help="Run a file that this campaign has had before.")
@click.option("--only-new", is_flag=True, help="Skip an opening that was run under another name.")
@click.option("--dry-run", is_flag=True, help="Show what would happen; record nothing.")
@click.option("--quiet", is_flag=True, help="Print only the total.")
def run(
    workspace: Workspace, file: Path, amend: bool, again: bool, only_new: bool, dry_run: bool, quiet: bool
) -> Answer[NotesRun]:
    """Record a file of commands, one a line: all of it, or none.

    NOTES may be - for standard input. From Markdown, only code blocks marked ledger are read.
    An export is restored. Of a file that was run before and has grown, only the new lines are recorded.
    One that has been edited is refused, with what differs, and --amend records that as corrections.
    """
    if again and (only_new or amend):
        other = "--amend" if amend else "--only-new"
        raise Refusal(f"--again runs every line, and {other} does not", "Give one of them.")
    if str(file) != "-":
        return run_notes(workspace, read_notes(file), again, dry_run, quiet, only_new, amend)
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
    return run_notes(
        workspace, notes, again or not (is_file or only_new or amend), dry_run, quiet, only_new, amend
    )


def run_notes(
    workspace: Workspace,
    notes: Notes,
    again: bool = False,
    dry_run: bool = False,
    quiet: bool = False,
    only_new: bool = False,
    amend: bool = False,
) -> Answer[NotesRun]:
    """Creates the campaign first, if it is missing and the notes open with `new`."""
    _, opening = next(notes.lines(), (0, ""))
    missing = workspace.named if workspace.named and not os.path.lexists(workspace.named) else None
    if missing and (_command(opening) == "new" or restoring.is_export(notes)):
        with workspace.creating(missing, keep=not dry_run) as fresh:
            return record_notes(fresh, notes, again, dry_run, quiet, amend=amend)
    return record_notes(workspace, notes, again, dry_run, quiet, only_new, amend)


def record_notes(
    workspace: Workspace,
    notes: Notes,
    again: bool = False,
    dry_run: bool = False,
    quiet: bool = False,
    only_new: bool = False,
    amend: bool = False,
) -> Answer[NotesRun]:
    _require_commands(notes)
    book = workspace.book
    book.folder = Path(notes.name).parent
    runner, amended, remarks = _Runner(workspace, notes), None, notes.remarks()
    try:
        with suppress(_DryRun), book.writing():
            first = book.head + 1
            restored = restoring.restore(book, notes)
            skipped, remarks = restored.known, [*remarks, *restored.remarks]
            if restored.lines and book.head >= first:
                runs.remember_restored(book.log, notes.name, first, book.head)
            # An export of release 1.1 may have had notes added to its end.
            passages = [] if restored.has_seals else list(islice(notes.passages(), restored.lines, None))
            if passages:
                lines = [
                    Line(text, tuple(each for _, each in said), (), number) for number, text, said in passages
                ]
                known = repeats.recognise(book, notes.name, lines, again, amend, only_new)
                if known.is_edited:
                    amended = runner.amend(known)
                elif known.start:
                    remarks.append(
                        f"Only the new lines were read: {counted(known.start, 'line')} had been run already, "
                        f"up to entry {max(known.earlier.entries())}."
                    )
                skipped += known.start
                runner.narrating = len(lines) - known.start <= MOST_NARRATED and not quiet
                runner.run(passages[known.start :], lines[known.start :])
                known.remember(book)
            elif book.head < first:
                raise Refusal(f"{notes.name} has already been run: the campaign has all of its entries")
            last = book.head
            if dry_run:
                raise _DryRun
    finally:
        book.folder = Path()

    def draw(screen: Screen, result: NotesRun) -> None:
        if amended and not quiet:
            draw_amendment(screen, amended)
        screen.stream.write(runner.told.getvalue())
        draw_run(screen, result)

    result = NotesRun(last, last - first + 1, not dry_run, skipped, tuple(remarks), notes.name)
    if amend:
        result.corrections, result.story, result.changes, result.findings = [], [], [], []
    if amended:
        result.corrections, result.remarks = amended.corrections, (*remarks, *amended.remarks)
        amended.remarks = []
        if changed := amended.consequences:
            result.story, result.changes, result.findings = changed.story, changed.changes, changed.findings
    return Answer(result, draw)


def _require_commands(notes: Notes) -> None:
    if not next(notes.lines(), None):
        raise Refusal(f"{notes.name} holds no commands", "Write one a line, such as: hit Bran 7")
    unclear = [each for each in notes.lines() if each[1].startswith(UNCLEAR)] if UNCLEAR in notes.text else []
    if unclear:
        raise Refusal(
            f"{notes.name} still has {counted(len(unclear), 'unclear line')}:",
            f"Put a command or a `note` in place of each {UNCLEAR}, or take it out. Nothing was recorded.",
            [
                *(f"{notes.name}:{number}: {excerpt(line, 200)}" for number, line in unclear[:MOST_FAULTS]),
                *and_more(len(unclear), MOST_FAULTS),
            ],
        )


def _command(line: str) -> str:
    return next((word for word in line.lower().split()[:2] if word not in grammar.PROGRAM_NAMES), "")


def _beginning(line: str) -> dict[str, Any]:
    typed = grammar.command_words(line)[1:]
    names_a_file = typed and "." in typed[0] and "=" not in typed[0]
    return grammar.parse_words(["new", "campaign.db", *typed[bool(names_a_file) :]]).params


@dataclass
class _Runner:
    workspace: Workspace
    notes: Notes
    narrating: bool = False
    # Each answer is drawn at once, since the next line changes the state that it speaks of.
    told: Held = field(default_factory=Held)

    def amend(self, known: repeats.Known) -> Amendment:
        from ledger.commands.files.amending import amend

        opening, book = known.lines[0].text, self.workspace.book
        if 0 in known.changed and _command(opening) == "new":
            own, wanted = book.history().wording(1)[0], _beginning(opening)
            assert isinstance(own, Started)
            if Rulebook().changed(own) != starting_rules(wanted["typed"]):
                raise Refusal(
                    f"the first line of {self.notes.name} gives other rules than the campaign began with",
                    'Change those first, with: amend 1 "new PRESET" --why TEXT',
                )
        return amend(book, known)

    def run(self, passages: Sequence[Passage], lines: Sequence[Line]) -> None:
        """Notes the entries that each line makes."""
        book = self.workspace.book
        commands = [
            (line, *each) for line, passage in zip(lines, passages, strict=True) for each in passage.commands
        ]
        rest = iter(tracked(commands, "Recording", len(lines)))
        # Amendments up to there have been tried together.
        tried, are_recorded = 0, False
        for at, (line, number, text) in enumerate(rest):
            before = book.head
            if at >= tried and not self.narrating and text.lower().startswith(AMENDING):
                from ledger.commands.files.amendments import record_together

                count, are_recorded = record_together(
                    book, (commands[i][2] for i in range(at, len(commands)))
                )
                tried = at + count
                for entry, (own, _, _) in enumerate(commands[at:tried] if are_recorded else (), before + 1):
                    own.entries += (entry,)
            if at < tried and are_recorded:
                continue
            try:
                if at == 0 and _command(text) == "new":
                    self._begin(text)
                else:
                    self._take(text, self._perform)
            except Refusal as refusal:
                raise self._all_faults((number, text, refusal), (each[1:] for each in rest)) from None
            line.entries += tuple(range(before + 1, book.head + 1))

    def _begin(self, line: str) -> None:
        given = _beginning(line)
        book, wanted = self.workspace.book, starting_rules(given["typed"])
        if not book.head:
            book.record(first_entry(wanted, given["seed"], given["note"]))
        elif book.head > 1:
            raise Refusal(
                "`new` begins a campaign, and this one has begun",
                "Name a new file with -c, or take the line out.",
            )
        else:
            own = book.today().rules
            names_hp = any(word.lower().startswith("hp=") for word in grammar.command_words(line))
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
