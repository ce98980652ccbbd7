"""Checking the whole log against its hashes."""

from dataclasses import dataclass, replace

from ledger.store import lineage
from ledger.store.chain import SEAL_DIGITS, link
from ledger.store.files import damaged
from ledger.store.log import Log

SLIPPED_IN = "was added by something other than the ledger"


@dataclass
class Verdict:
    """`entries` are the sound ones before any fault, and `sealed_entry` bears the seal that was sought."""

    entries: int = 0
    seal: str | None = None
    broken_at: int | None = None
    fault: str | None = None
    sealed_entry: int | None = None


def require_sound(log: Log) -> int:
    """Gives the last entry that was checked."""
    found = check(log)
    if found.fault:
        raise damaged(log.path, f"entry {found.broken_at} {found.fault}")
    return found.entries


def check(log: Log, seal: str | None = None) -> Verdict:
    log.refresh()
    with log.any_bytes():
        found = _check_chain(log, seal)
    if seal and not (found.fault or found.sealed_entry):
        found.sealed_entry = lineage.former_seal(log, seal, found.entries)
    # Corrections are found through an index, which no hash covers.
    if not found.fault and log.connection.execute("PRAGMA integrity_check(events)").fetchone() != ("ok",):
        raise damaged(log.path, "its index of events does not match the events")
    return found


def _check_chain(log: Log, seal: str | None) -> Verdict:
    found, before = Verdict(), ""
    last, noted, noted_hash, last_event = log.ends()
    if (first := log.first_entry()) < 1:
        return replace(found, broken_at=first, fault=SLIPPED_IN)
    # No further than there can be entries, whatever number a forged row bears.
    for header, events in log.walk(min(last, log.count() + 1), "Checking the chain"):
        if header.id != found.entries + 1:
            break
        if link(before, header, events) != header.hash:
            return replace(found, broken_at=header.id, fault="was changed or reordered")
        before, found.entries = header.hash, header.id
        if seal and before.startswith(seal):
            found.sealed_entry = header.id
    if found.entries < max(last, noted, last_event, 1):
        return replace(found, broken_at=found.entries + 1, fault="was removed")
    if (stray := log.stray_event()) is not None:
        return replace(found, broken_at=stray, fault="was changed: an event has been slipped in beside it")
    if not log.has_sound_head():
        return replace(
            found, broken_at=last, fault="may not be the last: the record of the log's end was changed"
        )
    if noted < last:
        return replace(found, broken_at=noted + 1, fault=SLIPPED_IN)
    if noted_hash != before:
        return replace(found, broken_at=last, fault="was changed, or one before it was")
    return replace(found, seal=before[:SEAL_DIGITS])
