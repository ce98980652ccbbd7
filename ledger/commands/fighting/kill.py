"""`kill`."""

import click

from ledger.book.draft import Draft
from ledger.commands.core import params
from ledger.commands.core.command import command
from projections.engine import events as ev
from projections.engine.events import Event


@command("story", "kill", "kill Gnoll-2", "kill Tam --disintegrated")
@click.argument("name", type=params.NAME)
@click.option("--disintegrated", is_flag=True, help="Beyond even a pool.")
def kill(draft: Draft, name: str, disintegrated: bool) -> list[Event]:
    """Kill outright, whatever the HP."""
    return [ev.Killed(creature.id, disintegrated) for creature in draft.several([name])]
