"""The stored rows, and the hash that chains them."""

from collections.abc import Iterable, Sequence
from hashlib import sha256
from typing import NamedTuple

SEAL_DIGITS = 16


class Header(NamedTuple):
    id: int
    recorded_at: str
    line: str
    spelled: str | None
    hash: str


# The columns of `events`: seq, entry, type and data.
StoredEvent = tuple[int, int, str, str]


def link(before: str, header: Sequence[object], events: Iterable[Sequence[object]]) -> str:
    """Covers the hash before, the entry's first four columns and every column of its events.

    Each field is preceded by its length, so that text cannot move from one field to the next.
    """
    fields = [before, *header[:4]]
    for event in events:
        fields += event
    text = "".join(["-" if field is None else f"{len(str(field))}:{field}" for field in fields])
    return sha256(text.encode(errors="surrogateescape")).hexdigest()
