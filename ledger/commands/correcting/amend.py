"""`amend` and `insert`."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

import click

from ledger.book.draft import Draft, Request
from ledger.book.history import History
from ledger.commands.core import grammar, params
from ledger.commands.core.command import Call, command
from ledger.commands.core.understanding import carry_out
from ledger.commands.correcting import several_actions
from ledger.commands.correcting.moved_blow import following_the_blow
from ledger.commands.correcting.void import TARGET, WHY
from ledger.errors import Refusal, WrongCall, quoted
from ledger.parsing import values, words
from projections.engine.events import Added, Amended, Event, Inserted, Moved, Started, named_in
from projections.engine.state import State
from projections.rulebook.rulebook import Rulebook


def _lines(typed: Sequence[str]) -> Sequence[str]:
    if typed and not (len(typed) % 2 and all(each.lstrip("#").isdecimal() for each in typed[1::2])):
        raise WrongCall("Put the whole LINE in quotes.", 'For example: amend 6 "hit Bran 7" --why misheard')
    return typed


@command(
    "correction",
    "amend",
    'amend 6 "hit Bran 7" --why "the die showed 3"',
    'amend 9 --before 7 --why "the potion came first"',
    'amend 13 "bind Pim" 15 "heal Pim 4" --why "it was Pim who fell"',
)
@TARGET
@click.argument(
    "lines", nargs=-1, metavar="[LINE [N LINE]...]", type=params.LINE, callback=params.together(_lines)
)
@click.option("--after", type=params.ENTRY, help="Move it to stand after that entry.")
@click.option("--before", type=params.ENTRY, help="Move it to stand before that entry.")
@WHY
def amend(
    draft: Draft, entry: int, lines: Sequence[str], after: int | None, before: int | None, why: str
) -> list[Event]:
    """Make an entry read differently or move it, and recompute all that followed.

    It keeps its number, and any card or roll that LINE does not replace. Several are amended as one step.
    If LINE has several actions, the entry takes the first and the rest are inserted after it.
    """
    history, beside = draft.history(), before if after is None else after
    if not lines and beside is None:
        raise WrongCall("Give the LINE that it should read, or --after or --before to move it.")
    if beside is not None and (len(lines) > 1 or None not in (after, before)):
        raise WrongCall("One entry is moved at a time, either --after another or --before it.")
    targets = [entry, *map(values.entry_number, lines[1::2])]
    for target in targets:
        _require_amendable(history, target, targets)
    if entry == 1 and beside is None:
        return _beginning(draft, lines[0], why)
    events: list[Event] = [] if beside is None else [_move(history, entry, beside, after is None, why)]
    if not lines:
        _require_everyone_there(draft.supposing(events).before(entry), entry)
        return events
    line_of, has_files = dict(zip(targets, lines[::2], strict=True)), False
    move = [] if beside is None else ["--before" if after is None else "--after", str(beside)]
    actions_of: dict[int, list[str]] = {}
    for target in sorted(targets, key=history.timeline.place):
        there = draft.supposing(events).in_place_of(target)
        actions_of[target], told = _tell(there, line_of[target])
        if not told:
            raise Refusal(
                f"{quoted(line_of[target])} would change nothing at entry {target}",
                f"To strike the entry out: void {target} --why TEXT",
            )
        line_of[target] = actions_of[target][0]
        events += [
            Amended(target, why, line_of[target]),
            *told,
            *following_the_blow(there, told, draft.entry),
        ]
        has_files |= bool(there.kept_line)
    if any(len(actions) > 1 for actions in actions_of.values()):
        draft.parts += several_actions.amending(history, actions_of, move, why)
        return []
    if has_files:
        draft.kept_line = words.join(map(str, ["amend", *chain(*line_of.items()), *move, "--why", why]))
    return events


def _require_amendable(history: History, entry: int, together: Sequence[int]) -> None:
    history.require(entry)
    if history.timeline.is_remark(entry) and (correction := history.timeline.correction(entry)):
        raise Refusal(
            f"entry {entry} is a correction of entry {correction.target}",
            f"Amend entry {correction.target} itself.",
        )
    if together.count(entry) > 1:
        raise Refusal(f"entry {entry} is given two lines", "Give it one.")
    if entry == 1 and len(together) > 1:
        raise Refusal("entry 1 begins the campaign", "Amend it by itself.")


def _anchor(history: History, entry: int, before: bool) -> int:
    history.require(entry)
    if before and entry == 1:
        raise Refusal("nothing comes before entry 1, which begins the campaign", "Put it after entry 1.")
    return history.timeline.moved_by.get(entry, entry)


def _move(history: History, entry: int, beside: int, before: bool, why: str) -> Moved:
    if entry == 1:
        raise Refusal("entry 1 begins the campaign, and cannot move", "`log` lists the entries.")
    if entry == beside:
        raise Refusal(f"entry {entry} cannot stand beside itself", "Name the entry that it belongs next to.")
    if entry in history.timeline.struck_by:
        raise Refusal(f"entry {entry} is struck out", f"`restore {entry}` brings it back.")
    return Moved(entry, why, beside=_anchor(history, beside, before), before=before)


def _require_everyone_there(there: Draft, entry: int) -> None:
    """The rules would strand a blow on one who is not there, but let pass a blow by them."""
    history = there.history()
    events = history.wording(entry)
    absent = named_in(events) - {
        *there.state.creatures,
        *(each.who for each in events if type(each) is Added),
    }
    for arrival, event in history.landmarks([Added]) if absent else ():
        if isinstance(event, Added) and event.who in absent:
            if history.timeline.place(arrival) > history.timeline.place(entry):
                raise Refusal(
                    f"entry {entry} names {event.name}, who is not added until entry {arrival}",
                    f"Put it after entry {arrival}, or move that first.",
                )
            raise Refusal(
                f"entry {entry} names {event.name}, who has left the roster by then", "Put it earlier."
            )


@command(
    "correction",
    "insert",
    'insert 8 "bind Bran" --why "Ilse bound him in round 3"',
    'insert --before 6 "heal Yrsa 7" --why "she drank it first"',
)
@TARGET
@click.argument("line", type=params.LINE)
@click.option("--before", is_flag=True, help="Put it just before entry N.")
@WHY
def insert(draft: Draft, entry: int, line: str, before: bool, why: str) -> list[Event]:
    """Put a forgotten entry after entry N, and recompute the rest."""
    anchor = _anchor(draft.history(), entry, before)
    actions, events = _tell(there := draft.before(anchor) if before else draft.after(anchor), line)
    where = [*["--before"] * before, str(entry)]
    if len(actions) != 1:
        draft.parts += several_actions.inserting(where, actions, why)
        return []
    draft.kept_line = there.kept_line and words.join(["insert", *where, actions[0], "--why", why])
    return [Inserted(anchor, why, actions[0], before), *events]


def _tell(there: Draft, line: str) -> tuple[list[str], list[Event]]:
    """LINE's actions as they were read, and the first one's events, with names matched where it will stand.

    Those at its start that would change nothing there are left out.
    """

    def write(call: Call) -> tuple[list[str], list[Event]]:
        requests = list(map(_of_the_story, [call] if call.parts is None else call.parts))
        for at, request in enumerate(requests, 1):
            there.roller.given += request.rolled
            if events := request.write(there):
                return [there.kept_line or request.line, *(each.line for each in requests[at:])], events
        return [], []

    try:
        return carry_out(line, lambda: there, write)
    except Refusal as refusal:
        # A plain refusal, so that the outer line is not read again for a fault of the inner.
        raise refusal.within(quoted(line)) from None


def _of_the_story(call: Call) -> Request:
    if call.command.role != "story" or not call.request or call.request.dry_run:
        raise Refusal(
            "that is nothing that happens in the story", 'LINE is a recording command, such as "hit Bran 7".'
        )
    return call.request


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
