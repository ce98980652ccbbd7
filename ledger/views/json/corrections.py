"""Entries just recorded, and what corrections change."""

from ledger.book.differences import Differences, latest_name
from ledger.queries.recorded import Recorded
from ledger.queries.review import newly_owed
from ledger.views.json import contract
from ledger.views.prose.recorded import told
from projections.engine.calendar import Calendar
from projections.queries.standing import FIELDS, standings


def recorded(found: Recorded, calendar: Calendar | None) -> contract.Recorded:
    outcome, changed = found.outcome, found.outcome.differences
    return contract.Recorded(
        outcome.entry,
        not outcome.dry_run,
        outcome.state.clock,
        [line.text for line in told(found, calendar)],
        found.standings,
        _changes(changed, calendar) if changed else None,
        _findings(changed) if changed else None,
        str(found.file) if found.file else None,
    )


def whatif(found: Differences, calendar: Calendar | None) -> contract.WhatIf:
    return contract.WhatIf(_changes(found, calendar), _findings(found), standings(found.after))


def _changes(found: Differences, calendar: Calendar | None) -> list[contract.Change]:
    return [
        contract.Change(
            latest_name(before, after),
            before,
            after,
        )
        for before, after in found.creatures
        if any(getattr(before, field, None) != getattr(after, field, None) for field in FIELDS)
    ]


def _findings(found: Differences) -> list[contract.Finding]:
    arisen = [contract.Finding(each.kind, each.entry, each.reason) for each in found.arisen]
    return arisen + [contract.Finding(each.kind, each.entry, each.problem) for each in newly_owed(found)]
