"""Carrying out what a page asks for. Only a typed line may be table talk: a button is strict."""

import io
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from starlette.datastructures import QueryParams

from ledger.book.book import Book
from ledger.book.draft import Request
from ledger.book.previews import LOOK_AGAIN, Seen
from ledger.commands.core import grammar
from ledger.commands.core.command import Call
from ledger.commands.core.hints import help_asked_in
from ledger.commands.core.understanding import carry_out
from ledger.commands.core.workspace import Workspace
from ledger.errors import Refusal, no_files
from ledger.parsing import values, words
from ledger.views import recorded
from ledger.views.prose.narration import Line
from ledger.views.prose.wording import opening
from ledger.views.terminal.screen import Screen
from ledger.web import forms
from ledger.web.refusals import in_screen_words

# They mean "the last", "the oldest" or "as previewed", so they are right only for the log that was seen.
NEED_A_FRESH_SCREEN = ("save", "draw", "downtime")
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
        return _unless_stale(workspace, call, fields)

    try:
        with workspace.explained():
            book, line = workspace.current(), fields.get("line", "")
            if "seen" in fields:
                forms.seen_by(fields).require_in(book)
            if forms.is_a_button(fields):
                return act(_call_of(fields, book))
            if page := help_asked_in(grammar.command_words(line)):
                return Reply(printed=page)
            return carry_out(line, workspace.draft, act)
    except Refusal as refusal:
        said = map(in_screen_words, refusal.lines()) if forms.is_a_button(fields) else refusal.lines()
        lines = [Line(0, opening(text), "" if index else "red") for index, text in enumerate(said)]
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
    call = _call_of(fields, book)
    _keep_off_files(call)
    if not call.request or call.request.dry_run:
        raise Refusal("that line records nothing, so there is nothing to preview")
    return call.request


def _call_of(fields: QueryParams, book: Book) -> Call:
    said = forms.words_of(fields, book.today())
    if said[:1] == ["insert"] and "blow" in fields:
        # A late save stands beside its blow, where the saver may have had another name.
        then = book.draft().after(int(said[1])).state.creatures.get(fields.get("who", ""))
        save, name, *rest = words.split(said[2])
        said[2] = words.join([save, then.name if then else name, *rest])
    return grammar.parse_words(said)


def _unless_stale(workspace: Workspace, call: Call, fields: QueryParams) -> Reply:
    _keep_off_files(call)
    if not call.request or call.request.dry_run:
        return _perform(workspace, call)
    book, seen = workspace.book, forms.seen_by(fields)
    # An order that waited its turn is no repeat of those that the same screen sent before it.
    after = values.entry_number(fields.get("after", "").partition(":")[0] or str(seen.entry))
    with book.writing():
        seen.require_in(book)
        if (entry := _recorded_since(book, call.request, after)) is not None:
            return Reply([Line(entry, f"That was recorded already, as entry {entry}.", "dim")])
        if any(map(_needs_a_fresh_screen, call.parts or [call])):
            seen.require_last_in(book)
        _require_the_same_party(book, seen)
        return _perform(workspace, call)


def _needs_a_fresh_screen(call: Call) -> bool:
    command = call.command
    return (
        command.role == "correction" or command.name in NEED_A_FRESH_SCREEN or bool(call.params.get("anyway"))
    )


def _require_the_same_party(book: Book, seen: Seen) -> None:
    if seen.entry == book.head:
        return
    then, now = book.history().as_of(seen.entry).today().party.name, book.today().party.name
    if then != now:
        raise Refusal(f"this page was showing {then}, and {now} is at the table now", LOOK_AGAIN)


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
