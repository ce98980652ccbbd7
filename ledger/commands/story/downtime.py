"""`downtime`."""

from collections.abc import Sequence

import click

from ledger.book.draft import Draft
from ledger.commands.core.command import command
from ledger.commands.core.params import Value
from ledger.commands.story.lengths import within_one_step
from ledger.errors import Refusal, WrongCall
from projections.engine.clock import day_of
from projections.engine.events import Downtime, Event
from projections.rules.catching_up import earliest_clock


@command("story", "downtime", "downtime", "downtime until day 40", "downtime until today")
@click.argument("until", nargs=-1, metavar="[until DATE]", type=Value("WORD", str, ["until"]))
def downtime(draft: Draft, until: Sequence[str]) -> list[Event]:
    """Have everyone who is behind rest, up to a date or the latest clock."""
    if not until:
        return [Downtime()]
    if until[0].lower() != "until" or len(until) < 2:
        raise WrongCall("Give `until` and a date, or nothing.", "For example: downtime until day 40")
    earliest = earliest_clock(draft.state)
    day = draft.day(" ".join(until[1:]), earliest)
    if day < day_of(earliest):
        raise Refusal(
            f"everyone is past {draft.date(day)} already",
            f"The earliest clock shows {draft.moment(earliest)}.",
        )
    within_one_step(day - day_of(earliest))
    return [Downtime(day)]
