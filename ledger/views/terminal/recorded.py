"""An entry, just recorded."""

from ledger.queries.recorded import Recorded
from ledger.views.medium import Medium
from ledger.views.prose.recorded import told


def draw(out: Medium, recorded: Recorded) -> None:
    lines = told(recorded, out.calendar)
    out.hanging(f"{recorded.outcome.entry}  ", ((line.text, line.tone) for line in lines))
    if recorded.outcome.dry_run:
        out.say("Dry run: nothing was recorded.", "dim")
