"""`travel`."""

import click

from ledger.book.draft import Draft
from ledger.commands.core import params
from ledger.commands.core.command import command
from ledger.commands.story.guard import ANYWAY, guard
from ledger.parsing import values
from projections.engine.events import Event, TimePassed


@command("story", "travel", "travel 3 days", "travel 2 weeks")
@click.argument(
    "rounds",
    nargs=-1,
    required=True,
    metavar="N days|weeks",
    type=params.TIME_WORD,
    callback=params.together(lambda typed: values.duration_rounds(" ".join(typed))),
)
@ANYWAY
def travel(draft: Draft, rounds: int, anyway: bool) -> list[Event]:
    """Spend days on the road: 1 HP a day."""
    guard(draft, rounds, anyway)
    return [TimePassed("travel", rounds)]
