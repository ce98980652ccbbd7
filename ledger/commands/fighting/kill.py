"""`kill`."""

from collections.abc import Sequence

import click

from ledger.book.draft import Draft
from ledger.commands.core import params
from ledger.commands.core.command import command
from projections.engine import events as ev
from projections.engine.events import Event


@command("story", "kill", "kill Gnoll-2", "kill Tam --disintegrated")
@params.NAMES
@click.option("--disintegrated", is_flag=True, help="Beyond even a pool.")
def kill(draft: Draft, names: Sequence[str], disintegrated: bool) -> list[Event]:
    """Kill outright, whatever the HP."""
    return [ev.Killed(creature.id, disintegrated) for creature in draft.several(names)]
