"""An export's lines: each entry as it was typed, and then all that is stored of it.

They open with a number, so that a release which took exports for commands refuses them.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, NamedTuple

import msgspec
from msgspec import Meta, Raw, Struct

from ledger.errors import Refusal, excerpt
from ledger.store.chain import SEAL_DIGITS, Header, StoredEvent, link
from ledger.store.log import Log

ENDING = re.compile(r'"seal":"(\w*)"\}$')
_LINE = re.compile(r'([0-9]{1,15})  (.*)  (\{"events":.*)')
# What an editor would drop or break a line at, or a terminal would act on.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufeff]")
# Stored JSON escapes nothing past \u001f, so those escapes are the export's own.
_OWN_ESCAPE = re.compile(r"(\\\\)|\\u(?!00[01]|d[89a-f])([0-9a-f]{4})")
# Which of the two versions have the lines after each.
_CONFLICT_MARKS = {"<<<<<<<": slice(1), "|||||||": slice(0), "=======": slice(1, 2), ">>>>>>>": slice(2)}


class _Stored(Struct, omit_defaults=True, forbid_unknown_fields=True, kw_only=True):
    """`line` is given only where it cannot be shown as it is."""

    events: Annotated[list[tuple[str, Raw]], Meta(min_length=1)]
    line: str | None = None
    read_as: str | None = None
    at: str
    seal: str


class Carried(NamedTuple):
    """An entry out of an export, found to be as it was written. `where` is its file and line."""

    header: Header
    events: list[StoredEvent]
    where: str


def lines(log: Log, last: int) -> Iterator[str]:
    for header, events in log.walk(last, "Exporting"):
        shown = _shown(header.line)
        stored = _Stored(
            events=[(kind, Raw(data)) for _, _, kind, data in events],
            line=None if shown == header.line else header.line,
            read_as=header.spelled,
            at=header.recorded_at,
            seal=header.hash[:SEAL_DIGITS],
        )
        text = _UNPRINTABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", msgspec.json.encode(stored).decode())
        yield f"{header.id}  {shown}  {text}"


def _shown(line: str) -> str:
    return _UNPRINTABLE.sub(" ", line)


def versions(text: Iterable[str]) -> list[list[tuple[int, str]]]:
    """One, or the two that git leaves in a file which both copies have exported to."""
    both: list[list[tuple[int, str]]] = [[], []]
    within = both
    for number, line in enumerate(text, 1):
        if (sides := _CONFLICT_MARKS.get(line[:7])) is not None:
            within = both[sides]
        elif line:
            for version in within:
                version.append((number, line))
    return both[:1] if both[0] == both[1] else both


def last_seal(version: Sequence[tuple[int, str]]) -> str:
    """As written there, and unchecked."""
    found = ENDING.search(version[-1][1]) if version else None
    return found[1] if found else ""


def entries(name: str, numbered: Iterable[tuple[int, str]], log: Log) -> Iterator[Carried]:
    """An export that has lost its beginning is checked against the log that it goes on from."""
    last = seq = 0
    before = ""
    for number, text in numbered:
        where = f"line {number} of {name}"
        entry, line, stored = _parsed(text, where)
        if not last and 1 < entry <= log.last_entry() + 1:
            last, seq, before = entry - 1, log.last_seq(entry - 1), log.header(entry - 1).hash
            where += ", if it goes on from this campaign,"
        if entry != last + 1:
            raise Refusal(f"{where} is entry {entry}, where entry {last + 1} should be", UNEDITED)
        events = [(seq := seq + 1, entry, kind, bytes(data).decode()) for kind, data in stored.events]
        fields = (entry, stored.at, line, stored.read_as)
        last, before = entry, link(before, fields, events)
        if before[:SEAL_DIGITS] != stored.seal:
            raise Refusal(
                f"{where} has been changed since it was exported: {excerpt(_shown(line))}", UNEDITED
            )
        yield Carried(Header(*fields, before), events, f"line {number} of {name}")


UNEDITED = (
    "Nothing was recorded. Run the export as it was written, and then `amend` an entry or add new ones."
)


def _parsed(text: str, where: str) -> tuple[int, str, _Stored]:
    if found := _LINE.fullmatch(text):
        try:
            data = _OWN_ESCAPE.sub(lambda escape: escape[1] or chr(int(escape[2], 16)), found[3])
            stored = msgspec.json.decode(data, type=_Stored)
        except (msgspec.DecodeError, RecursionError):
            pass
        else:
            line = found[2] if stored.line is None else stored.line
            if _shown(line) == found[2]:
                return int(found[1]), line, stored
    raise Refusal(f"{where} is not as an export has it: {excerpt(text)}", UNEDITED)
