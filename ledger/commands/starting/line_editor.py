"""The prompt's line editor: completion, history and the bar at the bottom."""

import re
import shutil
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

import click
from click.shell_completion import ShellComplete
from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion, PathCompleter
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory, History, InMemoryHistory

from ledger.commands.core import grammar
from ledger.commands.core.root import root
from ledger.commands.core.workspace import Workspace
from ledger.errors import Refusal
from ledger.parsing import words
from ledger.views.prose.plain_text import plain
from ledger.views.terminal.status import bar_parts

# A word, perhaps with its quote still open, or the empty one after a last space.
_WORD = re.compile(r""""[^"]*"?|'[^']*'?|\S+|(?<!\S)$""")


class GrammarCompleter(Completer):
    """Asks the click tree, so the prompt and the shell complete alike."""

    def __init__(self, workspace: Workspace) -> None:
        self._tree = ShellComplete(root, {"obj": workspace}, "ledger", "")

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        line = document.text_before_cursor
        last = _WORD.findall(line)[-1]
        yield from self._complete(line[: len(line) - len(last)], last, complete_event)

    def _complete(self, before: str, partial: str, event: CompleteEvent) -> Iterator[Completion]:
        try:
            typed = grammar.command_words(before)
            items = self._tree.get_completions(typed, partial.lstrip("\"'") if typed else partial.lower())
        except Refusal:
            return
        for item in items:
            if item.type == "file":
                yield from PathCompleter().get_completions(Document(partial), event)
            else:
                yield Completion(words.quote(item.value), -len(partial), plain(item.value), item.help)


def _history() -> History:
    try:
        folder = Path(click.get_app_dir("campaign-ledger"))
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "history").touch(mode=0o600)
    except OSError:
        return InMemoryHistory()
    return FileHistory(folder / "history")


def line_reader(workspace: Workspace) -> Callable[[], str]:
    shown_at, parts = 0, list[str]()

    def bar() -> str:
        nonlocal shown_at, parts
        # While another process holds the lock, the last bar will do.
        with suppress(Refusal):
            state = workspace.peek()
            if shown_at != workspace.book.head:
                shown_at, parts = (
                    workspace.book.head,
                    [plain(each) for each in bar_parts(state, workspace.book.history().calendar())],
                )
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
