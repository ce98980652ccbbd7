"""`undo`, `void`, `restore` and `uphold`."""

from collections.abc import Sequence

import click

from ledger.book.draft import Draft
from ledger.book.groups import of_the_last_merge, of_the_merge, to_undo
from ledger.book.history import History
from ledger.commands.core import params
from ledger.commands.core.command import command
from ledger.errors import Refusal
from ledger.store import takings
from projections.engine.events import Event, OfSeveral, Restored, Undone, Upheld, Voided

TARGET = click.argument("entry", metavar="N", type=params.ENTRY)
TARGETS = click.argument("spans", nargs=-1, required=True, metavar="N|N-M...", type=params.ENTRIES)
WHY = click.option("--why", type=params.REASON, required=True, help="The reason, for the log.")


def _correctable(history: History, entry: int) -> None:
    history.require(entry)
    if isinstance(undone := history.timeline.correction(entry), Undone):
        raise Refusal(
            f"entry {entry} is an undo", f"To bring back what it took away, use `restore {undone.target}`."
        )


def _named(history: History, spans: Sequence[range], struck: bool) -> list[int]:
    """A range passes over the undos in it, and over those that are as they should be already."""
    timeline, found = history.timeline, list[int]()
    for span in dict.fromkeys(spans):
        history.require(span[0])
        history.require(span[-1])
        within = [
            entry
            for entry in span
            if (entry in timeline.struck_by) == struck and not isinstance(timeline.correction(entry), Undone)
        ]
        if len(span) > 1 and not within:
            raise Refusal(
                f"nothing from entry {span[0]} to {span[-1]} is {'struck out' if struck else 'in force'}",
                "`log` lists the entries.",
            )
        found += within or span
    return list(dict.fromkeys(found))


@command("correction", "undo", "undo")
def undo(draft: Draft) -> list[Event]:
    """Take back the last line, write-up or merge in force. Again, the one before."""
    if merged := of_the_last_merge(draft.history()):
        return [Undone(merged[0], others=tuple(merged[1:]), of_a_merge=True)]
    entry, *others = to_undo(draft.history())
    if entry == 1:
        raise Refusal(
            "there is nothing to undo: entry 1 begins the campaign", "`restore N` brings back an entry."
        )
    return [Undone(entry, others=tuple(others))]


@command(
    "correction",
    "void",
    'void 6 --why "the blow missed"',
    'void 73 77 82 --why "he was not there"',
    'void 12-40 --why "the wrong page"',
)
@TARGETS
@WHY
def void(draft: Draft, spans: Sequence[range], why: str) -> list[Event]:
    """Strike out entries, and recompute all that followed.

    12-40 means all that are in force from 12 to 40.
    """
    history = draft.history()
    entries = _named(history, spans, struck=False)
    for entry in entries:
        _correctable(history, entry)
        if entry == 1:
            raise Refusal(
                "entry 1 begins the campaign, and cannot be voided",
                'To change its rules: amend 1 "rules PRESET" --why TEXT',
            )
        if by := history.timeline.struck_by.get(entry):
            raise Refusal(
                f"entry {entry} was already struck out, by entry {by}", f"`restore {entry}` brings it back."
            )
    merged = [each for entry in entries for each in of_the_merge(history, entry)]
    first, *others = dict.fromkeys([*entries, *merged])
    is_all_merged = merged or set(entries) == set(takings.last(history.log)[1])
    return [Voided(first, why, tuple(others), of_a_merge=bool(is_all_merged))]


@command("correction", "restore", "restore 6", "restore 12-40")
@TARGETS
@click.option("--why", type=params.REASON, help="The reason, for the log.")
def restore(draft: Draft, spans: Sequence[range], why: str | None) -> list[Event]:
    """Bring back entries that were voided or undone.

    What one undo took back comes back together.
    """
    history = draft.history()
    struck_by, entries = history.timeline.struck_by, _named(history, spans, struck=True)
    for entry in entries:
        _correctable(history, entry)
        if entry not in struck_by:
            raise Refusal(
                f"entry {entry} is in force already",
                "To take back an amendment, void the entry that made it.",
            )
    for by in {struck_by[entry] for entry in entries}:
        # Striking the taking back leaves what the other copy had voided as it was.
        if isinstance(taken := history.timeline.correction(by), OfSeveral) and taken.of_a_merge:
            if apart := [each for each in entries if struck_by[each] != by]:
                raise Refusal(
                    f"entry {by} took back a whole merge, and entry {apart[0]} was no part of it",
                    "Restore them with a command each.",
                )
            return [Voided(by, why or "the merge stands")]
        if isinstance(undone := history.timeline.correction(by), Undone):
            entries += [each for each in undone.targets if struck_by.get(each) == by]
    first, *others = sorted(set(entries))
    return [Restored(first, why or "", tuple(others))]


@command("correction", "uphold", "uphold 41", 'uphold 41 44 --why "he struck as a ghost"')
@click.argument("entries", nargs=-1, required=True, metavar="N...", type=params.ENTRY)
@click.option("--why", type=params.REASON, help="The reason, for the log.")
def uphold(draft: Draft, entries: Sequence[int], why: str | None) -> list[Event]:
    """Let an entry stand that `review` doubts."""
    from ledger.queries.review import loose_ends, owed_saves

    history, still_owed = draft.history(), owed_saves(draft.state)
    in_doubt = {
        each.entry
        for each in loose_ends(history, draft.state)
        if each.kind in ("doubtful", "unsaved", "unattended", "owed") and each not in still_owed
    }
    for entry in entries:
        history.require(entry)
        if entry not in in_doubt:
            raise Refusal(f"entry {entry} is not in doubt", "`review` lists those that are.")
    first, *others = dict.fromkeys(entries)
    return [Upheld(first, why or "", tuple(others))]
