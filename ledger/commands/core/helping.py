"""Help that is asked for at a prompt, where there is no program to exit from."""

from collections.abc import Sequence

import click

from ledger.commands.core import grammar
from ledger.commands.core.root import SETTINGS, root

HELP = ("help", "?", "--help", "-h")


def help_asked_in(typed: Sequence[str]) -> str | None:
    if not typed or (typed[0].lower() not in HELP and typed[-1] not in ("--help", "-h")):
        return None
    about = [word.lower() for word in typed if word.lower() not in HELP]
    if about and about[0] not in grammar.MODULES:
        raise grammar.unknown_command(about[0])
    command = grammar.find(about[0]) if about else root
    return command.get_help(click.Context(command, info_name=command.name, **SETTINGS))
