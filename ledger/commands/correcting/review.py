"""Looking before correcting: `review` and `whatif`."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import reduce

import click

from ledger.book import differences
from ledger.book.book import refuse_if_impossible, story_entries
from ledger.book.draft import Draft, Request
from ledger.book.history import History
from ledger.book.roller import Roller
from ledger.commands.core import grammar, params
from ledger.commands.core.command import command
from ledger.commands.core.workspace import Workspace
from ledger.commands.starting.rules import read_change
from ledger.errors import Refusal, quoted
from ledger.parsing import words
from ledger.queries import mends
from ledger.queries.review import Review
from ledger.views.answer import Answer
from ledger.views.corrections import WhatIf, draw_review, draw_whatif, what_if
from projections.engine.events import Grouped, Noted
from projections.engine.state import State
from projections.fold import play
from projections.rulebook.rulebook import Rulebook


@command("reading", "review", "review")
def review(workspace: Workspace) -> Answer[Review]:
    """List the loose ends, with the ways to settle each.

    It exits 1 if there is anything but doubts.
    """
    found = reviewed(workspace)
    return Answer(found, draw_review, exit_code=1 if found.must_be_settled else 0)


def reviewed(workspace: Workspace) -> Review:
    book = workspace.current()
    history = book.history()

    def trial(typed: Sequence[str]) -> History | None:
        with suppress(Refusal):
            return _suppose(workspace, history, words.join(typed), may_roll=True)
        return None

    return mends.review(history, book.today(), trial)


@command(
    "reading",
    "whatif",
    "whatif 'amend 6 \"hit Bran 7\"'",
    'whatif "rules death=hit-die"',
    'whatif "void 6" "void 9"',
)
@click.argument("lines", nargs=-1, required=True, metavar='"LINE"...', type=params.LINE)
def whatif(workspace: Workspace, lines: Sequence[str]) -> Answer[WhatIf]:
    """Try void, amend, insert or rules lines, and record nothing.

    A rules line holds from the campaign's start. No card is drawn and no die rolled.
    """
    real = tried = workspace.current().history()
    is_unquoted = len(lines) > 1 and lines[0].lower() in ("void", "amend", "insert", "rules")
    for line in [words.join(lines)] if is_unquoted else lines:
        try:
            tried = _suppose(workspace, tried, line)
        except Refusal as refusal:
            raise refusal.within(quoted(line)) from None
    found = differences.between(real, tried)
    return Answer(what_if(found), draw_whatif, calendar=found.after.calendar, is_dated=True)


def _suppose(workspace: Workspace, history: History, line: str, may_roll: bool = False) -> History:
    typed = grammar.command_words(line)
    name = typed[0].lower() if typed else ""
    is_whole = len(typed) <= 3 or " " in typed[2] or {"--why", "--after", "--before"}.intersection(typed)
    if name in ("amend", "insert") and not is_whole:
        typed = [*typed[:2], words.join(typed[2:])]
    # Nothing is kept, so no reason is needed.
    call = grammar.parse_words(
        [name, "--why", "what if", *typed[1:]] if name in ("void", "amend", "insert") else typed
    )
    if not call.request or (call.command.role != "correction" and name != "rules"):
        raise Refusal(
            "whatif takes void, amend, insert and rules lines", "To try a new entry, give it --dry-run."
        )
    draft = _draft(workspace, history, call.request)
    if name == "rules":
        supposing = replace(
            draft, state=State(reduce(Rulebook.changed, history.timeline.pinned, draft.state.rules))
        )
        return history.with_rules(
            read_change(supposing, call.params["typed"], call.params["file"], keep_echoes=True)
        )
    return _with_entries(workspace, history, call.request, may_roll)


def _draft(workspace: Workspace, history: History, request: Request) -> Draft:
    entry, book = history.head + 1, workspace.book
    return Draft(lambda: history, book.today(), entry, Roller(None, entry, request.rolled), book.files)


def _with_entries(
    workspace: Workspace, history: History, request: Request, may_roll: bool, group: Grouped | None = None
) -> History:
    draft = _draft(workspace, history, request)
    events = request.write(draft)
    for part in draft.parts:
        history = _with_entries(workspace, history, part, may_roll, group or Grouped(draft.entry))
    if draft.parts or not events or isinstance(events[0], Noted):
        return history
    if draft.roller.fresh and not may_roll:
        raise Refusal(
            f"whatif rolls no dice, and this needs {draft.roller.fresh[0][0]}",
            "Type the result that you want to try.",
        )
    supposed = history.with_correction([*events, group] if group else events)
    for told in story_entries(draft.entry, events):
        fold, scenes = supposed.before(told)
        fold.typed = told
        play(fold, (next(scenes),))
        refuse_if_impossible(fold.findings, told, draft)
    return supposed
