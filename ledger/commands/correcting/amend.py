"""`amend` and `insert`."""

from dataclasses import replace

import click

from ledger.book.draft import Draft, Request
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
    told, events = _tell(draft, draft.in_place_of(entry), line, ["amend", str(entry)], why)
    return [Amended(entry, why, told), *events]


@command("correction", "insert", 'insert 8 "bind Bran" --why "Ilse bound him in round 3"')
@TARGET
@click.argument("line", type=params.LINE)
@WHY
def insert(draft: Draft, entry: int, line: str, why: str) -> list[Event]:
    """Put a forgotten entry after entry N, and recompute the rest."""
    draft.history().require(entry)
    told, events = _tell(draft, draft.after(entry), line, ["insert", str(entry)], why)
    return [Inserted(entry, why, told), *events]


def _tell(draft: Draft, there: Draft, line: str, opening: list[str], why: str) -> tuple[str, list[Event]]:
    """The events of LINE, with its names matched where it will stand."""

    def write(call: Call) -> tuple[Request, bool, list[Event]]:
        if call.command.role != "story" or not call.request or call.request.dry_run:
            raise Refusal(
                "that is nothing that happens in the story",
                'LINE is a recording command, such as "hit Bran 7".',
            )
        draft.roller.spelled += call.request.rolled
        return call.request, bool(call.read_as), call.request.write(there)

    try:
        # LINE is stored as typed, so an export's is split as 1.0 split it, and a new one is spelled out.
        if draft.as_exported and _has_server(line):
            line = words.join(words.split(line, servers=False))
        request, was_talk, events = carry_out(line, lambda: there, write)
    except Refusal as refusal:
        # A plain refusal, so that the outer line is not read again for a fault of the inner.
        raise refusal.within(quoted(line)) from None
    if there.spelling is None and not (there.extra_words or was_talk or _has_server(line)):
        return request.line, events
    told = words.join(words.with_options(there.spelling or request.words, there.extra_words))
    draft.spelling, draft.forgets_line = [*opening, told, "--why", why], there.forgets_line
    return told, events


def _has_server(line: str) -> bool:
    return words.split(line) != words.split(line, servers=False)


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
    if there.spelling:
        line = words.join([name, *there.spelling[1:]])
        draft.spelling, draft.forgets_line = ["amend", "1", line, "--why", why], True
    return [Amended(1, why, line), beginning(rules, first.seed)]
