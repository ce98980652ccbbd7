"""`herbs`."""

import click

from ledger.book.draft import Draft
from ledger.commands.core import params
from ledger.commands.core.command import command
from ledger.parsing import values
from projections.engine import events as ev
from projections.engine.events import Event


@command("story", "herbs", "herbs Bran 5 days")
@click.argument("name", type=params.NAME)
@click.argument(
    "days",
    nargs=-1,
    required=True,
    metavar="N days",
    type=params.TIME_WORD,
    callback=params.together(lambda typed: values.whole_days(" ".join(typed))),
)
def herbs(draft: Draft, name: str, days: int) -> list[Event]:
    """Begin a course of herbs: 1 HP a day."""
    return [ev.HerbsBegun(creature.id, days) for creature in draft.several([name])]
