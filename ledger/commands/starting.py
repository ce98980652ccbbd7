"""Starting a campaign, and choosing its rules."""

import os
import shutil
import sys
from dataclasses import replace
from itertools import count
from pathlib import Path

import click

from ledger.book.draft import Draft, Request
from ledger.commands.core import params
from ledger.commands.core.command import command
from ledger.commands.core.workspace import Workspace
from ledger.errors import Refusal
from ledger.parsing import values, words
from ledger.views.terminal import recorded
from ledger.views.terminal.screen import Report, Screen
from projections.engine.events import Event, Noted, RulesChanged, Started
from projections.rulebook import PRESETS, Rules

EXAMPLES = {
    "advanced": ("why Bran", 'whatif "rules death=hit-die"', "replay --player --html fight.html"),
    "attrition": ("why Maren", 'whatif "rules death=con"', "recap --html recap.html"),
    "advantage": ("why Kestrel", "odds Kestrel --by Brannoch", "replay --html fight.html"),
}
RULE_WORDS = click.argument(
    "options",
    nargs=-1,
    metavar="[PRESET] [OPTION=VALUE]...",
    type=params.RULE,
    callback=params.together(values.rule_options),
)


def first_entry(
    options: dict[str, str], seed: int | None, note: str | None, dry_run: bool = False
) -> Request:
    rules = Rules().changed(options)
    typed = ["new", *rules.spelled().split()]
    typed += ["--seed", str(seed)] * (seed is not None) + ["--note", note or ""] * bool(note)
    events = [Started(rules.options(), seed), *([Noted(note)] if note else [])]
    return Request(typed, words.join(typed), lambda draft: list(events), dry_run=dry_run)


@command("tool", "new", "new marsh.db", "new marsh.db attrition exhaustion=flat --seed 7")
@click.argument("file", type=params.FILE)
@RULE_WORDS
@click.option(
    "--seed", type=params.number("a seed", -(2**63), 2**63 - 1), help="Make the ledger's rolls repeatable."
)
@click.option("--note", type=params.TEXT, help="A remark to keep with the entry.")
@click.option("--dry-run", is_flag=True, help="Show what would happen; create nothing.")
def new(
    workspace: Workspace,
    file: Path,
    options: dict[str, str],
    seed: int | None,
    note: str | None,
    dry_run: bool,
) -> Report:
    """Start a campaign in a new file.

    The presets are basic, expert, advanced (the default), attrition and advantage.
    """
    if str(file).lower() in PRESETS or "=" in file.name:
        raise Refusal(
            f"{file} looks like a rule and not a file", f"Name the file first: new campaign.db {file}"
        )
    with workspace.creating(file, keep=not dry_run) as fresh:
        outcome = fresh.book.record(first_entry(options, seed, note, dry_run))
        remark = f"It is kept in {file}. Next: ledger add Bran --hp 24 --con 12 --save 14"
        report = recorded.report(replace(outcome, remarks=[] if dry_run else [remark]), fresh.book.history())
    report.data["file"] = str(file)
    return report


@command("story", "rules", "rules", "rules attrition", "rules exhaustion=cards stacking=sum")
@RULE_WORDS
def rules(draft: Draft, options: dict[str, str]) -> list[Event]:
    """Show the rules, or change them from here on."""
    if not options:
        raise Refusal("that line changes no rule", "Give a preset, or OPTION=VALUE.")
    return [RulesChanged(options)]


@command("tool", "demo", "demo", "demo marsh.db --example attrition")
@click.argument("file", type=params.FILE, required=False)
@click.option(
    "--example", type=params.choice("example", EXAMPLES), default="advanced", help="Which campaign to build."
)
def demo(workspace: Workspace, file: Path | None, example: str) -> Report:
    """Build an example campaign in a new file, and show it."""
    from ledger.commands.core.grammar import parse
    from ledger.commands.running import read_notes, record_notes

    names = (f"demo{f'-{number}' * (number > 1)}.db" for number in count(1))
    path = file or workspace.chosen or Path(next(name for name in names if not os.path.lexists(name)))
    package = Path(__file__).parents[1]
    folder = package / "campaigns" if (package / "campaigns").is_dir() else package.parent / "campaigns"
    with workspace.creating(path) as fresh:
        built = record_notes(fresh, read_notes(folder / f"{example}.txt"), quiet=True)
        status, replay = fresh.perform(parse("status")), fresh.perform(parse("replay"))

    def show(screen: Screen) -> None:
        screen.say(
            f"Built the {example} example in {path}: {built.data['entry']} entries. The party stands so:"
        )
        screen.say()
        status.show(screen)
        screen.say()
        screen.say("Its last fight, replayed:")
        screen.say()
        replay.show(screen)
        screen.say()
        screen.say("Try next:", "bold")
        for line in (*EXAMPLES[example], "forecast", "play"):
            screen.say(f"{_program()} -c {words.quote(str(path))} {line}", "cyan", "  ", wrap=False)

    return Report({**status.data, "file": str(path), "replay": replay.data}, show)


def _program() -> str:
    """How to call the ledger again, which may not be on the PATH."""
    started = Path(sys.argv[0])
    if started.stem not in ("ledger", "campaign-ledger") or shutil.which(started.name) == str(started):
        return "ledger"
    return words.quote(sys.argv[0])
