"""The whole history as text: lines that `run` restores, or events for other tools."""

import csv
import json
from collections.abc import Iterable, Iterator
from typing import Any, TextIO

from msgspec import Struct, convert

from ledger.store import exports
from ledger.store.log import Log
from ledger.views.prose.plain_text import plain

COLUMNS = ("seq", "entry", "recorded_at", "line", "type", "data", "hash")
FORMULA_MARKS = ("=", "+", "-", "@", "\t", "\r")


class ExportedEvent(Struct):
    seq: int
    entry: int
    recorded_at: str
    line: str
    type: str
    data: dict[str, Any]
    hash: str


class ExportedNotes(Struct):
    entry: int
    lines: Iterable[str]


class ExportedEvents(Struct):
    entry: int
    events: Iterable[ExportedEvent]


def exported(log: Log, last: int, form: str) -> ExportedNotes | ExportedEvents:
    """The log is read only as it is written out."""
    if form == "notes":
        return ExportedNotes(last, exports.lines(log, last))
    return ExportedEvents(last, (convert(each, ExportedEvent) for each in _decoded_events(log, last)))


def _events(log: Log, last: int) -> Iterator[dict[str, object]]:
    for header, stored in log.walk(last, "Exporting"):
        for seq, entry, kind, data in stored:
            yield dict(
                zip(
                    COLUMNS,
                    (seq, entry, header.recorded_at, header.line, kind, data, header.hash),
                    strict=True,
                )
            )


def _decoded_events(log: Log, last: int) -> Iterator[dict[str, object]]:
    return (event | {"data": json.loads(str(event["data"]))} for event in _events(log, last))


def write(log: Log, last: int, form: str, stream: TextIO) -> None:
    if form == "notes":
        stream.writelines(f"{line}\n" for line in exports.lines(log, last))
    elif form == "jsonl":
        stream.writelines(f"{json.dumps(event)}\n" for event in _decoded_events(log, last))
    else:
        writer = csv.writer(stream, lineterminator="\n")
        writer.writerow(COLUMNS)
        writer.writerows([_cell(value) for value in event.values()] for event in _events(log, last))


def _cell(value: object) -> str:
    text = plain(str(value))
    return f"'{text}" if text.lstrip().startswith(FORMULA_MARKS) else text
