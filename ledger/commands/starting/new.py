"""`new`: starting a campaign."""

from dataclasses import replace
from pathlib import Path

import click

from ledger.book.draft import Request
from ledger.commands.core import params
from ledger.commands.core.command import command
from ledger.commands.core.workspace import Workspace
from ledger.commands.starting.rules import RULE_WORDS, as_stored
from ledger.errors import Refusal
from ledger.parsing import house_rules, words
from ledger.views import recorded
from ledger.views.answer import Answer
from projections.engine.events import Noted, RulesChanged, Started
from projections.rulebook.options import OPTIONS, PRESETS, nearest_preset
from projections.rulebook.rulebook import Rulebook


def first_entry(rules: Rulebook, seed: int | None, note: str | None, dry_run: bool = False) -> Request:
    typed = [
        "new",
        *house_rules.to_words(RulesChanged(rules.own_options(), rules.preset, rules.own_records())),
    ]
    if seed is not None:
        typed += ["--seed", str(seed)]
    if note:
        typed += ["--note", note]
    events = [beginning(rules, seed), *([Noted(note)] if note else [])]
    return Request(words.join(typed), lambda draft: list(events), dry_run=dry_run)


def beginning(rules: Rulebook, seed: int | None) -> Started:
    options = {key: rules.options()[key] for key in OPTIONS} | rules.own_options()
    whole = as_stored(RulesChanged(options, rules.preset, rules.own_records()))
    return Started(whole.options, whole.preset, whole.records, seed)


def starting_rules(typed: RulesChanged) -> Rulebook:
    """With no preset named, the nearest."""
    house_rules.check(typed, Rulebook())
    rules = Rulebook().changed(typed)
    return rules.changed(RulesChanged({}, typed.preset or nearest_preset(rules.options())))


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
    typed: RulesChanged,
    seed: int | None,
    note: str | None,
    dry_run: bool,
) -> Answer[recorded.Recorded]:
    """Start a campaign in a new file.

    The presets are basic, expert, advanced (the default), attrition and advantage.
    """
    if str(file).lower() in PRESETS or "=" in file.name:
        raise Refusal(
            f"{file} looks like a rule and not a file", f"Name the file first: new campaign.db {file}"
        )
    with workspace.creating(file, keep=not dry_run) as fresh:
        rules = starting_rules(typed)
        outcome = fresh.book.record(first_entry(rules, seed, note, dry_run))
        hp = "--class Mercenary --level 3" if rules.hp == "class" else "--hp 24"
        remark = f"It is kept in {file}. Next: ledger add Bran {hp} --con 12 --save 14"
        answer = recorded.answer(replace(outcome, remarks=[] if dry_run else [remark]), fresh.book)
    answer.result.file = file
    return answer
