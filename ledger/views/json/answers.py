"""From each result to its place in the contract."""

from typing import Any

from msgspec import Struct, convert

from ledger.errors import Refusal
from ledger.queries.audit import Audit
from ledger.queries.receipts import Copied, Export, NotesRun, Played, Published, Rebuilt, Serving
from ledger.views import export
from ledger.views.json import contract, encoding
from projections.engine.calendar import Calendar


def data(result: object, calendar: Calendar | None) -> dict[str, Any]:
    return encoding.data(_shaped(result, calendar), calendar)


def _shaped(result: object, calendar: Calendar | None) -> Struct:
    match result:
        case Audit():
            return convert(result, contract.Audit, from_attributes=True)
        case NotesRun():
            return contract.NotesRun(
                result.last, result.entries, not result.dry_run, result.skipped, list(result.remarks)
            )
        case Export():
            return _export(result)
        case Copied():
            return contract.Copied(result.entry, str(result.file))
        case Published():
            return contract.Published(
                result.entry,
                str(result.folder),
                result.seal,
                **vars(result.changes),
                holds_campaign=result.holds_campaign,
            )
        case Rebuilt():
            return contract.Rebuilt(result.snapshots)
        case Refusal():
            return contract.Refused(True, result.reason, result.hint, list(result.details))
        case Serving():
            return convert(result, contract.Serving, from_attributes=True)
        case Played():
            return contract.Played(result.entry)
        case Struct():
            return result
    raise TypeError(f"{type(result).__name__} has no place in the JSON contract")


def _export(found: Export) -> contract.ExportedNotes | contract.ExportedEvents:
    if found.form == "notes":
        return contract.ExportedNotes(found.entry, list(export.notes(found.log, found.entry)))
    events = export.decoded_events(found.log, found.entry)
    return contract.ExportedEvents(found.entry, [convert(each, contract.StoredEvent) for each in events])
