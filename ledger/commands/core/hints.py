"""Help and completion at a prompt. They ask the click tree, so the shell, the prompt and the screen agree."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import click
from click.shell_completion import CompletionItem, ShellComplete

from ledger.commands.core import grammar
from ledger.commands.core.root import SETTINGS, root
from ledger.commands.core.workspace import Workspace
from ledger.errors import Refusal

HELP = ("help", "?", "--help", "-h")
# A word, perhaps with its quote still open, or the empty one after a last space.
_WORD = re.compile(r""""[^"]*"?|'[^']*'?|\S+|(?<!\S)$""")


def help_asked_in(typed: Sequence[str]) -> str | None:
    if not typed or (typed[0].lower() not in HELP and typed[-1] not in ("--help", "-h")):
        return None
    about = [word.lower() for word in typed if word.lower() not in HELP]
    if about and about[0] not in grammar.MODULES:
        raise grammar.unknown_command(about[0])
    command = grammar.find(about[0]) if about else root
    return command.get_help(click.Context(command, info_name=command.name, **SETTINGS))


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
