"""An entry, just recorded."""

from ledger.queries.recorded import Recorded
from ledger.views.prose.recorded import told
from ledger.views.terminal.screen import Screen


def draw(screen: Screen, recorded: Recorded) -> None:
    lead = f"{recorded.outcome.entry}  "
    for line in told(recorded, screen.calendar):
        screen.say(line.text, line.tone, lead)
        lead = " " * len(lead)
    if recorded.outcome.dry_run:
        screen.say("Dry run: nothing was recorded.", "dim")
