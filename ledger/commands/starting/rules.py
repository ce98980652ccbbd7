"""`rules`: showing and changing the rulebook."""

from pathlib import Path
from typing import Any

import click
from msgspec.structs import replace

from ledger.book.draft import Draft
from ledger.commands.core import params
from ledger.commands.core.command import command
from ledger.commands.core.workspace import Workspace
from ledger.errors import Refusal, WrongCall
from ledger.parsing import house_rules, words
from ledger.parsing.words import quote
from ledger.store import output
from ledger.views import rules as view
from ledger.views.answer import Answer
from projections.engine.events import Event, RulesChanged
from projections.rulebook.rulebook import Rulebook

STANDARD_OUTPUT = Path("-")
RULE_WORDS = click.argument(
    "typed",
    nargs=-1,
    metavar="[PRESET] [OPTION=VALUE]...",
    type=params.RULE,
    callback=params.together(house_rules.from_words),
)


def read_change(
    draft: Draft, typed: RulesChanged, file: Path | None, keep_echoes: bool = False
) -> RulesChanged:
    """A file's rules, or those typed, checked against the rules in force."""
    rules = draft.state.rules
    if file and house_rules.to_words(typed):
        raise WrongCall("Give rules or a file, and not both in one line.")
    change = draft.files.read(file, house_rules.from_file) if file else typed
    if not house_rules.to_words(change):
        raise Refusal(f"{file or 'that line'} changes no rule", "Give a preset, or OPTION=VALUE.")
    try:
        house_rules.check(change, rules)
    except Refusal as refusal:
        raise refusal.within(str(file)) if file else refusal from None
    if file and not keep_echoes:
        trimmed = house_rules.without_echoes(change, rules)
        typed_out = house_rules.to_words(trimmed) or house_rules.to_words(change)
        change, draft.kept_line = house_rules.from_words(typed_out), words.join(["rules", *typed_out])
    return change


def as_stored(change: RulesChanged) -> RulesChanged:
    implied = Rulebook().changed(replace(change, preset=None)).preset
    return replace(change, preset=None) if change.preset == implied else change


@command(
    "story",
    "rules",
    "rules",
    "rules attrition",
    "rules exhaustion=cards death=-10 rest=2",
    "rules --export house.toml",
    "rules --file house.toml",
)
@RULE_WORDS
@click.option("--file", type=params.FILE, help="Take house rules from a TOML file.")
@click.option(
    "--export",
    type=params.FILE,
    is_flag=False,
    flag_value="-",
    metavar="[FILE]",
    help="Give the whole rulebook, as a file to edit.",
)
def rules(draft: Draft, typed: RulesChanged, file: Path | None, export: Path | None) -> list[Event]:
    """Show the rules, or change them from here on."""
    if export:
        raise WrongCall(
            "--export only shows the rules", "Change them in one line, and export them in another."
        )
    change = read_change(draft, typed, file)
    classes = change.records.get("classes", {}).values()
    if any(keys.get("hp") for keys in classes) and draft.state.rules.changed(change).hp != "class":
        draft.remarks.append("A class's `hp` counts only under `rules hp=class`.")
    return [as_stored(change)]


@rules.reads_when(lambda given: not (given["file"] or house_rules.to_words(given["typed"])))
def _show(workspace: Workspace, export: Path | None, **_: Any) -> Answer[view.Rules]:
    in_force = workspace.current().today().rules
    toml = view.rulebook_toml(in_force) if export else ""
    found = view.listed(in_force, toml or None)
    if export is None or export == STANDARD_OUTPUT:
        return Answer(found, view.draw)
    # An earlier export may hold edits that were never taken in, so only its twin is replaced.
    with output.writing(export, lambda old, new: old.read_bytes() == new.read_bytes()) as draft:
        draft.write_text(toml, encoding="utf-8")
    wrote = f"Wrote {export}. Edit it, then: ledger rules --file {quote(str(export))}"
    return Answer(found, lambda out, _: out.say(wrote))
