"""`afflict` and `lift`: conditions."""

from collections.abc import Sequence

import click

from ledger.book.draft import Draft
from ledger.commands.core import params
from ledger.commands.core.command import command
from ledger.parsing import values
from projections.engine import events as ev
from projections.engine.events import Event


@command("story", "afflict", "afflict Bran blindness", 'afflict Oda disease --for "2 weeks"')
@click.argument("name", type=params.NAME)
@click.argument("condition", nargs=-1, required=True, metavar="CONDITION", type=params.CONDITION)
@click.option(
    "--for", "duration", type=params.TEXT, metavar="DURATION", help="Otherwise it lasts until lifted."
)
def afflict(draft: Draft, name: str, condition: Sequence[str], duration: str | None) -> list[Event]:
    """Give a creature a condition."""
    if duration and duration[-1].isdigit() and len(condition) > 1:
        # In `--for 3 rounds` with no quotes, the unit arrives here.
        condition, duration = condition[:-1], f"{duration} {condition[-1]}"
    rounds = None if duration is None else values.duration_rounds(duration)
    return [
        ev.Afflicted(each.id, values.condition(" ".join(condition)), rounds) for each in draft.several([name])
    ]


@command("story", "lift", "lift Bran blindness")
@click.argument("name", type=params.NAME)
@click.argument("condition", nargs=-1, required=True, metavar="CONDITION", type=params.CONDITION)
def lift(draft: Draft, name: str, condition: Sequence[str]) -> list[Event]:
    """End a condition."""
    return [ev.Lifted(each.id, values.condition(" ".join(condition))) for each in draft.several([name])]
