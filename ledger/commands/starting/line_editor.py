"""The prompt's line editor: completion, history and the bar at the bottom."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

import click
from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion, PathCompleter
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory, History, InMemoryHistory

from ledger.commands.core.hints import completions
from ledger.commands.core.workspace import Workspace
from ledger.errors import Refusal
from ledger.parsing import words
from ledger.queries.review import count_loose_ends
from ledger.store import files
from ledger.views.prose.plain_text import plain
from ledger.views.status import bar_parts


class GrammarCompleter(Completer):
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        partial, items = completions(self._workspace, document.text_before_cursor)
        for item in items:
            if item.type == "file":
                yield from PathCompleter().get_completions(Document(partial), complete_event)
            else:
                yield Completion(words.quote(item.value), -len(partial), plain(item.value), item.help)


def _history() -> History:
    try:
        folder = Path(click.get_app_dir("campaign-ledger"))
        files.require_unpublished(folder)
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "history").touch(mode=0o600)
    except (OSError, Refusal):
        return InMemoryHistory()
    return FileHistory(folder / "history")


def line_reader(workspace: Workspace) -> Callable[[], str]:
    shown_at, parts = 0, list[str]()

    def bar() -> str:
        nonlocal shown_at, parts
        # While another process holds the lock, the last bar will do.
        with suppress(Refusal):
            state = workspace.peek()
            book = workspace.book
            if shown_at != book.head:
                found = bar_parts(state, book.calendar(), count_loose_ends(book.history(), state))
                shown_at, parts = book.head, list(map(plain, found))
        line = " | ".join(parts)
        return line if len(line) < shutil.get_terminal_size().columns else "\n".join(parts)

    session: PromptSession[str] = PromptSession(
        "ledger> ",
        history=_history(),
        completer=GrammarCompleter(workspace),
        bottom_toolbar=bar,
        refresh_interval=1,
        complete_while_typing=False,
        reserve_space_for_menu=4,
    )
    return session.prompt
