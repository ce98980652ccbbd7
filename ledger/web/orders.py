"""Carrying out what a page asks for. Only a typed line may be table talk: a button is strict."""

import io
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from starlette.datastructures import QueryParams

from ledger.book.book import Book
from ledger.book.draft import Request
from ledger.book.previews import Seen
from ledger.commands.core import grammar
from ledger.commands.core.command import Call
from ledger.commands.core.hints import help_asked_in
from ledger.commands.core.understanding import carry_out
from ledger.commands.core.workspace import Workspace
from ledger.errors import Refusal, no_files
from ledger.views import recorded
from ledger.views.prose.narration import Line
from ledger.views.prose.wording import opening
from ledger.views.terminal.screen import Screen
from ledger.web import forms

# They mean "the last" or "the oldest", so they are right only for the log that was seen.
NEED_A_FRESH_SCREEN = ("save", "draw")
MOST_BEHIND = 50


@dataclass
class Reply:
    """`anyway` holds the words that would go on past a guard, or the line, if it had several actions."""

    lines: list[Line] = field(default_factory=list)
    printed: str = ""
    refused: bool = False
    anyway: list[str] | str | None = None


def order(workspace: Workspace, fields: QueryParams) -> Reply:
    tried: list[str] | str | None = None

    def act(call: Call) -> Reply:
        nonlocal tried
        tried = _past_the_guard(call)
        return _unless_stale(workspace, call, forms.seen_by(fields))

    try:
        with workspace.explained():
            today, line = workspace.current().today(), fields.get("line", "")
            if forms.is_a_button(fields):
                return act(grammar.parse_words(forms.words_of(fields, today)))
            if page := help_asked_in(grammar.command_words(line)):
                return Reply(printed=page)
            return carry_out(line, workspace.draft, act)
    except Refusal as refusal:
        lines = [Line(0, opening(text), "" if index else "red") for index, text in enumerate(refusal.lines())]
        if "--anyway" not in refusal.hint:
            return Reply(lines, refused=True)
        if not tried:
            # Table talk meets the guard while it is still being read.
            with suppress(Refusal):
                tried = carry_out(f"{fields.get('line', '')} --anyway", workspace.draft, _past_the_guard)
        return Reply(lines, refused=True, anyway=tried)


def _past_the_guard(call: Call) -> list[str] | str | None:
    if not call.request:
        return None
    line = f"{call.request.line.removesuffix(' --anyway')} --anyway"
    return grammar.command_words(line) if call.parts is None else line


def request_of(fields: QueryParams, book: Book) -> Request:
    """What a button asks to have tried."""
    call = grammar.parse_words(forms.words_of(fields, book.today()))
    _keep_off_files(call)
    if not call.request or call.request.dry_run:
        raise Refusal("that line records nothing, so there is nothing to preview")
    return call.request


def _unless_stale(workspace: Workspace, call: Call, seen: Seen) -> Reply:
    _keep_off_files(call)
    if not call.request or call.request.dry_run:
        return _perform(workspace, call)
    book = workspace.book
    with book.writing():
        if (entry := _recorded_since(book, call.request, seen.entry)) is not None:
            return Reply([Line(entry, f"That was recorded already, as entry {entry}.", "dim")])
        commands = [each.command for each in call.parts or [call]]
        if any(each.role == "correction" or each.name in NEED_A_FRESH_SCREEN for each in commands):
            seen.require_last_in(book)
        return _perform(workspace, call)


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


def _perform(workspace: Workspace, call: Call) -> Reply:
    answer = workspace.perform(call)
    if not isinstance(answer.result, recorded.Recorded):
        printed = io.StringIO()
        screen = Screen(printed)
        screen.colour = False
        answer.show(screen)
        return Reply(printed=printed.getvalue())
    read_as = [Line(answer.result.entry, f"Read as: {answer.read_as}", "dim")] if answer.read_as else []
    return Reply(read_as + answer.result.told)
