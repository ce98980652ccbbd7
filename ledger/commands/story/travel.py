"""`travel`."""

from collections.abc import Sequence

import click

from ledger.book.draft import Draft
from ledger.commands.core import params
from ledger.commands.core.command import command
from ledger.commands.story import lengths
from ledger.commands.story.guard import ANYWAY, guard_time
from ledger.parsing import values
from projections.engine.events import Event, TimePassed


@command("story", "travel", "travel 3 days", "travel 2 weeks --except Bran", "travel until day 40")
@click.argument(
    "typed", nargs=-1, required=True, metavar="N days|weeks|months | until DATE", type=params.TIME_WORD
)
@click.option("--except", "excepted", type=params.NAME, multiple=True, help="Someone who rests meanwhile.")
@ANYWAY
def travel(draft: Draft, typed: Sequence[str], excepted: Sequence[str], anyway: bool) -> list[Event]:
    """Spend days on the road: 1 HP a day."""
    text = " ".join(typed)
    if lengths.is_until(typed):
        length = f"{lengths.days_until(draft, ' '.join(typed[1:]))} days"
    else:
        length = lengths.without_months(draft, text, draft.state.clock)
    event = TimePassed(
        "travel", values.duration_rounds(length), excepted=tuple(each.id for each in draft.at_table(excepted))
    )
    guard_time(draft, event, anyway)
    return [event]
