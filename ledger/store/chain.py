"""The stored rows, and the hash that chains them."""

from collections.abc import Iterable, Sequence
from hashlib import sha256
from typing import Any, NamedTuple

SEAL_DIGITS = 16


class Header(NamedTuple):
    id: int
    recorded_at: str
    line: str
    spelled: str | None
    hash: str


# The columns of `events`: seq, entry, type and data.
StoredEvent = tuple[int, int, str, str]


def link(before: str, header: Sequence[Any], events: Iterable[StoredEvent]) -> str:
    """Covers the hash before, the entry's first four columns and every column of its events.

    Each field is preceded by its length, so that text cannot move from one field to the next.
    """
    number, at, line, spelled = str(header[0]), header[1], header[2], header[3]
    entry = f"{len(number)}:{number}"
    try:
        fields = [f"{len(before)}:{before}{entry}{len(at)}:{at}{len(line)}:{line}"]
        fields.append("-" if spelled is None else f"{len(spelled)}:{spelled}")
        for seq, _, kind, data in events:
            number = str(seq)
            fields.append(f"{len(number)}:{number}{entry}{len(kind)}:{kind}{len(data)}:{data}")
    except TypeError:
        # Damage has turned text into something else, so no stored hash can be its own.
        return "not text"
    return sha256("".join(fields).encode("utf-8", "surrogateescape")).hexdigest()
