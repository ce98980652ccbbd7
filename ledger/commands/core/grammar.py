"""Which commands there are, and parsing a line into a call of one."""

from collections.abc import Sequence
from functools import cache, lru_cache
from importlib import import_module

import click

from ledger.commands.core import params
from ledger.commands.core.command import Call, Command
from ledger.errors import Refusal, WrongCall, did_you_mean, quoted
from ledger.parsing import words

# Heading, then module, then commands. A module is imported only when one of its commands is used.
SECTIONS: dict[str, dict[str, tuple[str, ...]]] = {
    "Starting": {
        "starting.demo": ("demo",),
        "starting.new": ("new",),
        "starting.rules": ("rules",),
        "starting.play": ("play",),
        "..web.serve": ("serve",),
    },
    "The roster": {
        "roster.add": ("add",),
        "roster.bestiary": ("bestiary",),
        "roster.sheet": ("set", "level", "retire"),
    },
    "Fighting": {
        "fighting.hit": ("hit", "hurt", "draw", "kill"),
        "fighting.save": ("save",),
        "fighting.spend": ("spend",),
        "fighting.initiative": ("initiative",),
        "fighting.afflict": ("afflict", "lift"),
        "fighting.reveal": ("reveal",),
        "fighting.advantage": ("attack", "clash", "odds"),
    },
    "Healing": {
        "healing": ("bind", "cure", "heal", "salve", "herbs", "raise", "bond", "pool"),
        "stock": ("stock",),
    },
    "Time and the story": {
        "story.wait": ("round", "wait", "travel"),
        "story.rest": ("rest",),
        "story.marks": ("session", "fight", "note", "check"),
        "story.calendar": ("calendar",),
    },
    "Several parties": {
        "story.party": ("party", "join", "leave", "downtime"),
        "reading.outlook": ("board",),
    },
    "Reading": {
        "reading.status": ("status",),
        "reading.log": ("log",),
        "reading.why": ("why",),
        "reading.outlook": ("forecast",),
        "reading.stories": ("replay", "recap"),
        "reading.stats": ("stats",),
    },
    "Correcting": {
        "correcting.void": ("undo", "void", "restore", "uphold"),
        "correcting.amend": ("amend", "insert"),
        "correcting.review": ("review", "whatif"),
        "files.safekeeping": ("verify",),
    },
    "Files": {
        "writeup.command": ("writeup",),
        "files.run": ("run",),
        "roster.import_roster": ("import",),
        "files.export": ("export",),
        "files.publish": ("publish",),
        "files.merge": ("merge",),
        "files.safekeeping": ("backup", "rebuild"),
    },
}
MODULES = {
    name: module for modules in SECTIONS.values() for module, names in modules.items() for name in names
}
PROGRAM_NAMES = ("ledger", "campaign-ledger")


@cache
def find(name: str) -> Command:
    module = import_module(
        MODULES[name] if MODULES[name][0] == "." else f".{MODULES[name]}", "ledger.commands"
    )
    return next(each for each in vars(module).values() if isinstance(each, Command) and each.name == name)


def unknown_command(name: str) -> Refusal:
    return WrongCall(
        f"there is no command {quoted(name)}", f"{did_you_mean(name, MODULES)}`ledger --help` lists them all."
    )


def command_words(line: str) -> list[str]:
    found = words.split(line)
    return found[1:] if len(found) > 1 and found[0].lower() in PROGRAM_NAMES else found


@lru_cache(maxsize=8192)
def parse(line: str) -> Call:
    """Remembered, since a fight is mostly the same few lines."""
    return parse_words(command_words(line))


def parse_words(typed: Sequence[str]) -> Call:
    if not typed:
        raise Refusal("the line is empty", 'Give a command, such as "hit Bran 7".')
    name = typed[0].lower()
    if name in ("-c", "--campaign"):
        raise Refusal("a line cannot choose its own campaign", "Take -c FILE off the line.")
    if name not in MODULES:
        raise unknown_command(typed[0])
    command = find(name)
    try:
        return command.call(
            command.make_context(name, list(typed[1:]), token_normalize_func=str.lower, help_option_names=[])
        )
    except click.UsageError as error:
        raise Refusal(usage_fault(error), f"For example: {command.example_for(error)}") from None


def usage_fault(error: click.UsageError) -> str:
    return error.format_message().replace("\0", "")


def names_in(call: Call) -> list[str]:
    """The words that it takes for creatures' names."""
    given = (call.params.get(param.name or "") for param in call.command.params if param.type is params.NAME)
    return [name for each in given if each for name in ([each] if isinstance(each, str) else each)]
