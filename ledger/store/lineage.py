"""Which entries two copies have in common, and the seals that an entry bore in other copies.

A merge notes the other copy's seal for each entry. So an entry is known by every seal that it has had,
whatever its number is now, and each of those can be worked out again from the entry itself.
"""

from bisect import bisect_left
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from itertools import count
from typing import Any

import msgspec

from ledger.store.chain import SEAL_DIGITS, StoredEvent, link
from ledger.store.log import Log, decoded
from projections.engine.events import EntryLost, Merged
from projections.references import renumbered


def seal_of(log: Log, entry: int) -> str:
    return log.header(entry).hash[:SEAL_DIGITS]


def shared(one: Log, other: Log, upto: int) -> int:
    """How many entries at the start are the very same in both."""
    return bisect_left(range(1, upto + 1), True, key=lambda n: one.header(n).hash != other.header(n).hash)


def merges(log: Log, after: int, upto: int) -> Iterator[tuple[int, Merged]]:
    """In force or not: what was taken back is still in the log."""
    for entry, events in log.entries_with([Merged], upto, after).items():
        yield from ((entry, each) for each in events if isinstance(each, Merged))


def entries_by_seal(log: Log, after: int, upto: int) -> dict[str, int]:
    found = {each.hash[:SEAL_DIGITS]: each.id for each in log.headers(after - 1, upto)}
    for _, merge in merges(log, after, upto):
        found.update(zip(merge.seals, merge.entries, strict=False))
    return found


def by_stamps(one: Log, other: Log, after: int) -> tuple[dict[int, int], set[int]]:
    """The other's entries by their numbers in the one, and which of them a salvage has lost there.

    A salvage keeps time stamps and lines, but gives new seals to all from the first damaged entry on.
    """
    own, theirs = ({each.id: each for each in log.headers(after, log.last_entry())} for log in (one, other))
    waiting: dict[tuple[str, str], deque[int]] = defaultdict(deque)
    for each in own.values():
        waiting[each.recorded_at, each.line].append(each.id)
    found = {
        n: same.popleft() for n, each in theirs.items() if (same := waiting[each.recorded_at, each.line])
    }
    lost = {n for n in other.entries_with([EntryLost], other.last_entry(), after) if n not in found}
    for entry in sorted(lost):
        # Its place is told by the entry before it, and borne out by its line or by the next sound entry.
        place = (after if entry - 1 == after else found.get(entry - 1, -1)) + 1
        sound = next(each for each in count(entry) if each not in lost)
        if place in own and (
            found.get(sound) == place + sound - entry or theirs[entry].line == f"damaged: {own[place].line}"
        ):
            found[entry] = place
    return found, lost & found.keys()


def renumbered_rows(rows: Sequence[StoredEvent], number: Callable[[int], int]) -> list[StoredEvent]:
    """Nothing else in their text changes, so that the same step backward gives the same bytes."""
    found = []
    for (seq, entry, kind, data), event in zip(rows, decoded(rows, "the campaign"), strict=True):
        if (new := renumbered(event, number)) != event:
            versions = msgspec.json.decode(data), msgspec.to_builtins(event), msgspec.to_builtins(new)
            data = msgspec.json.encode(_with_changes(*versions)).decode()
        found.append((seq, number(entry), kind, data))
    return found


def _with_changes(stored: Any, old: Any, new: Any) -> Any:
    if old == new:
        return stored
    if isinstance(stored, dict):
        return {key: _with_changes(each, old.get(key), new.get(key)) for key, each in stored.items()}
    return list(map(_with_changes, stored, old, new)) if isinstance(stored, list) else new


def has_seal(log: Log, seal: str) -> bool:
    """Whether all that it sealed is here, under whatever numbers."""
    return len(seal) == SEAL_DIGITS and bool(
        log.entry_sealed(seal) or former_seal(log, seal, log.last_entry())
    )


def former_seal(log: Log, seal: str, upto: int) -> int | None:
    """The entry that bore it in another copy, if all that it sealed is here unchanged."""
    noted = {
        own: (before, entry)
        for _, merge in merges(log, 0, upto)
        for before, own, entry in zip((merge.follows, *merge.seals), merge.seals, merge.entries, strict=False)
    }
    at = next((each for each in noted if each.startswith(seal[:SEAL_DIGITS])), "")
    order: list[int] = []
    while at in noted:
        at, entry = noted.pop(at)
        order.append(entry)
    start = log.entry_sealed(at) if order else None
    if not start or max(order) > upto:
        return None
    # The notes are only a guide. It is the hashes, worked out afresh, that prove it.
    there = {entry: number for number, entry in enumerate(reversed(order), start + 1)}
    before, seq = log.header(start).hash, log.last_seq(start)
    for entry, number in there.items():
        header, rows = log.stored(entry)
        rows = renumbered_rows(rows, lambda each: there.get(each, each))
        before = link(before, (number, *header[1:]), [(n, *row[1:]) for n, row in enumerate(rows, seq + 1)])
        seq += len(rows)
    return order[0] if before.startswith(seal) else None
