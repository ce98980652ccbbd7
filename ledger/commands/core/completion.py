"""What a line could go on with. It asks the click tree, so the shell, the prompt and the screen agree."""

import re
from typing import NamedTuple

from click.shell_completion import CompletionItem, ShellComplete

from ledger.commands.core import grammar
from ledger.commands.core.root import root
from ledger.commands.core.workspace import Workspace
from ledger.errors import Refusal

# A word, perhaps with its quote still open, or the empty one after a last space.
_WORD = re.compile(r""""[^"]*"?|'[^']*'?|\S+|(?<!\S)$""")


class Completions(NamedTuple):
    """Each item would replace `partial`, the end of the line."""

    partial: str
    items: list[CompletionItem]


def completions(workspace: Workspace, line: str) -> Completions:
    partial = _WORD.findall(line)[-1]
    try:
        typed = grammar.command_words(line[: len(line) - len(partial)])
        tree = ShellComplete(root, {"obj": workspace}, "ledger", "")
        return Completions(
            partial, tree.get_completions(typed, partial.lstrip("\"'") if typed else partial.lower())
        )
    except Refusal:
        return Completions(partial, [])
