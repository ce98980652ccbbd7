"""Carrying out a line that came from a page."""

import io
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from ledger.book.book import Book
from ledger.book.draft import Request
from ledger.commands.core import grammar
from ledger.commands.core.command import Call
from ledger.commands.core.helping import help_asked_in
from ledger.commands.core.understanding import carry_out
from ledger.commands.core.workspace import Workspace
from ledger.errors import Refusal, no_files
from ledger.queries.recorded import Recorded
from ledger.views.answer import Answer
from ledger.views.prose.changes import MOST_FINDINGS
from ledger.views.prose.narration import Line
from ledger.views.prose.recorded import told
from ledger.views.prose.wording import opening
from ledger.views.terminal.screen import Screen

# They mean "the last" or "the oldest", or were previewed, so they are right only for the log that was seen.
NEED_A_FRESH_SCREEN = ("save", "draw")
MOST_BEHIND = 50
EVERY_FINDING = 10_000


@dataclass
class Outcome:
    """`anyway` is the line that would go on past a guard."""

    lines: list[Line] = field(default_factory=list)
    printed: str = ""
    refused: bool = False
    anyway: str | None = None
    by_chance: bool = False


def order(workspace: Workspace, line: str, seen: int) -> Outcome:
    """`seen` is the last entry that the screen knew of."""

    def act(call: Call) -> Outcome:
        _keep_off_files(call)
        if not call.request or call.request.dry_run:
            return _outcome(workspace.perform(call))
        book = workspace.book
        with book.writing():
            if (entry := _recorded_since(book, call.request, seen)) is not None:
                return Outcome([Line(entry, f"That was recorded already, as entry {entry}.", "dim")])
            if seen != book.head and (
                call.command.role == "correction" or call.command.name in NEED_A_FRESH_SCREEN
            ):
                raise Refusal(
                    f"this screen was showing entry {seen}, and the log has reached {book.head}",
                    "Nothing was recorded. Look at what has happened since, and try again.",
                )
            return _outcome(workspace.perform(call))

    if page := help_asked_in(grammar.command_words(line)):
        return Outcome(printed=page)
    return carry_out(line, workspace.draft, act)


def try_correction(workspace: Workspace, line: str) -> Outcome:
    def act(call: Call) -> Outcome:
        _keep_off_files(call)
        if not call.request:
            raise Refusal("that line records nothing, so there is nothing to preview")
        return _outcome(
            workspace.perform(replace(call, request=replace(call.request, dry_run=True))), EVERY_FINDING
        )

    return carry_out(line, workspace.draft, act)


def refused(refusal: Refusal, line: str | None) -> Outcome:
    lines = [Line(0, opening(text), "" if index else "red") for index, text in enumerate(refusal.lines())]
    return Outcome(
        lines, refused=True, anyway=f"{line} --anyway" if line and "--anyway" in refusal.hint else None
    )


def _keep_off_files(call: Call) -> None:
    """A line inside another, as in `amend`, is stopped by the book having no folder."""
    is_a_tool = call.command.role == "tool" and call.command.name != "verify"
    if is_a_tool or any(isinstance(each, Path) for each in call.params.values()):
        raise no_files()
    if call.params.get("step"):
        raise Refusal("--step waits for a terminal", "The Stories page steps through a fight.")


def _recorded_since(book: Book, request: Request, seen: int) -> int | None:
    """A second tap brings the same line from the same screen, so the log itself shows that it is one."""
    since = book.log.headers(max(seen, book.head - MOST_BEHIND), book.head)
    return next((each.id for each in since if each.line == (request.said or request.line)), None)


def _outcome(answer: Answer[Any], most_findings: int = MOST_FINDINGS) -> Outcome:
    if not isinstance(answer.result, Recorded):
        printed = io.StringIO()
        screen = Screen(printed)
        screen.colour = False
        answer.show(screen)
        return Outcome(printed=printed.getvalue())
    lines = told(answer.result, answer.calendar, most_findings)
    if answer.read_as:
        lines.insert(0, Line(answer.result.outcome.entry, f"Read as: {answer.read_as}", "dim"))
    return Outcome(lines, by_chance=answer.result.outcome.by_chance)
