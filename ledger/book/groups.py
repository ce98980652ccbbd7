"""Entries that were recorded as one: the actions of a line, or the lines of a write-up."""

from ledger.book.history import History
from ledger.store import takings
from projections.engine.events import Grouped, Merged
from projections.engine.timeline import Events

_STRETCH = 50


def mark_in(events: Events) -> Grouped | None:
    return next((each for each in events if type(each) is Grouped), None)


def group_of(history: History, entry: int) -> dict[int, Grouped]:
    """All of the entry's group, in order and whether in force or not. Empty if it stands alone."""
    if not (own := mark_in(history.recorded(entry))):
        return {}
    found: dict[int, Grouped] = {}
    stored = history.head - len(history.pending)
    # A salvaged copy may have lost one of them, so a stranger does not end the search at once.
    for after in range(own.first - 1, history.head, _STRETCH):
        upto = min(history.head, after + _STRETCH)
        some = history.log.entries_with([Grouped], min(stored, upto), after) | history.pending
        marks = ((each, mark_in(some[each])) for each in range(after + 1, upto + 1) if each in some)
        found |= {each: mark for each, mark in marks if mark and mark.first == own.first}
        if upto >= entry and upto - 1 not in found and upto not in found:
            break
    return found


def line_of(history: History, entry: int) -> list[int]:
    """The entries in force that the same line made, and this one."""
    group = group_of(history, entry)
    same = {each for each, mark in group.items() if mark == group[entry]}
    return sorted({entry, *(each for each in same if each not in history.timeline.struck_by)})


def to_undo(history: History) -> list[int]:
    """The last entry in force, and all that stands of its group."""
    last = history.timeline.last_in_force(history.head)
    return [each for each in group_of(history, last) if each not in history.timeline.struck_by] or [last]


def of_the_merge(history: History, entry: int) -> list[int]:
    """All that a merge added, if this is the entry that closes one."""
    merge = next((each for each in history.recorded(entry) if type(each) is Merged), None)
    return [entry, *merge.added] if merge else []


def of_the_last_merge(history: History) -> list[int]:
    """All that it added, if it is the last thing in force."""
    last = history.timeline.last_in_force(history.head)
    left_at, brought = takings.last(history.log)
    if last <= left_at <= history.head and any(each not in history.timeline.struck_by for each in brought):
        return brought
    return of_the_merge(history, last)
