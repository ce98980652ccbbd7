"""`amend` and `insert`."""

from dataclasses import replace

import click

from ledger.book.draft import Draft
from ledger.commands.core import grammar, params
from ledger.commands.core.command import Call, command
from ledger.commands.core.understanding import carry_out
from ledger.commands.correcting.void import TARGET, WHY
from ledger.errors import Refusal, quoted
from ledger.parsing import words
from projections.engine.events import Amended, Event, Inserted, Started
from projections.engine.state import State
from projections.rulebook.rulebook import Rulebook


@command("correction", "amend", 'amend 6 "hit Bran 7" --why "the die showed 3"')
@TARGET
@click.argument("line", type=params.LINE)
@WHY
def amend(draft: Draft, entry: int, line: str, why: str) -> list[Event]:
    """Make an entry read differently, and recompute all that followed.

    It keeps its number, its place, and any card or roll that LINE does not replace.
    """
    history = draft.history()
    history.require(entry)
    if history.timeline.is_remark(entry) and (correction := history.timeline.correction(entry)):
        raise Refusal(
            f"entry {entry} is a correction of entry {correction.target}",
            f"Amend entry {correction.target} itself.",
        )
    if entry == 1:
        return _beginning(draft, line, why)
    told, events = _tell(there := draft.in_place_of(entry), line)
    draft.kept_line = there.kept_line and words.join(["amend", str(entry), told, "--why", why])
    return [Amended(entry, why, told), *events]


@command("correction", "insert", 'insert 8 "bind Bran" --why "Ilse bound him in round 3"')
@TARGET
@click.argument("line", type=params.LINE)
@WHY
def insert(draft: Draft, entry: int, line: str, why: str) -> list[Event]:
    """Put a forgotten entry after entry N, and recompute the rest."""
    draft.history().require(entry)
    told, events = _tell(there := draft.after(entry), line)
    draft.kept_line = there.kept_line and words.join(["insert", str(entry), told, "--why", why])
    return [Inserted(entry, why, told), *events]


def _tell(there: Draft, line: str) -> tuple[str, list[Event]]:
    """LINE as it was read, and its events, with its names matched where it will stand."""

    def write(call: Call) -> tuple[str, list[Event]]:
        if call.command.role != "story" or not call.request or call.request.dry_run:
            raise Refusal(
                "that is nothing that happens in the story",
                'LINE is a recording command, such as "hit Bran 7".',
            )
        there.roller.given += call.request.rolled
        events = call.request.write(there)
        return there.kept_line or call.request.line, events

    try:
        return carry_out(line, lambda: there, write)
    except Refusal as refusal:
        # A plain refusal, so that the outer line is not read again for a fault of the inner.
        raise refusal.within(quoted(line)) from None


def _beginning(draft: Draft, line: str, why: str) -> list[Event]:
    from ledger.commands.starting.new import beginning
    from ledger.commands.starting.rules import read_change

    name, *typed = grammar.command_words(line) or [""]
    if name.lower() not in ("new", "rules") or not typed:
        raise Refusal(
            "entry 1 begins the campaign, and can only name its rules",
            'Write it like: amend 1 "rules attrition" --why TEXT',
        )
    first = draft.history().wording(1)[0]
    assert isinstance(first, Started)
    rules = Rulebook().changed(first) if name.lower() == "rules" else Rulebook()
    there, given = replace(draft, state=State(rules)), grammar.parse_words(["rules", *typed]).params
    rules = rules.changed(read_change(there, given["typed"], given["file"]))
    draft.kept_line = there.kept_line and words.join(["amend", "1", there.kept_line, "--why", why])
    return [Amended(1, why, there.kept_line or line), beginning(rules, first.seed)]
