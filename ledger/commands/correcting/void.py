"""`undo`, `void`, `restore` and `uphold`."""

from collections.abc import Sequence

import click

from ledger.book.draft import Draft
from ledger.book.history import History
from ledger.commands.core import params
from ledger.commands.core.command import command
from ledger.errors import Refusal
from projections.engine.events import Event, Restored, Undone, Upheld, Voided

TARGET = click.argument("entry", metavar="N", type=params.ENTRY)
WHY = click.option("--why", type=params.REASON, required=True, help="The reason, for the log.")


def _correctable(history: History, entry: int) -> None:
    history.require(entry)
    if isinstance(undone := history.timeline.correction(entry), Undone):
        raise Refusal(
            f"entry {entry} is an undo", f"To bring back what it took away, use `restore {undone.target}`."
        )


@command("correction", "undo", "undo")
def undo(draft: Draft) -> list[Event]:
    """Take back the last entry in force. Again, the one before."""
    history = draft.history()
    entry = history.timeline.last_in_force(history.head)
    if entry == 1:
        raise Refusal(
            "there is nothing to undo: entry 1 begins the campaign", "`restore N` brings back an entry."
        )
    return [Undone(entry)]


@command("correction", "void", 'void 6 --why "the blow missed"', 'void 73 77 82 --why "he was not there"')
@click.argument("entries", nargs=-1, required=True, metavar="N...", type=params.ENTRY)
@WHY
def void(draft: Draft, entries: Sequence[int], why: str) -> list[Event]:
    """Strike out entries, and recompute all that followed."""
    history = draft.history()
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
    first, *others = dict.fromkeys(entries)
    return [Voided(first, why, tuple(others))]


@command("correction", "restore", "restore 6")
@TARGET
@click.option("--why", type=params.REASON, help="The reason, for the log.")
def restore(draft: Draft, entry: int, why: str | None) -> list[Event]:
    """Bring back an entry that was voided or undone."""
    history = draft.history()
    _correctable(history, entry)
    if entry not in history.timeline.struck_by:
        raise Refusal(
            f"entry {entry} is in force already", "To take back an amendment, void the entry that made it."
        )
    return [Restored(entry, why or "")]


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
