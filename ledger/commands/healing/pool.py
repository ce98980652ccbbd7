"""`bond` and `pool`."""

import click

from ledger.book.draft import Draft
from ledger.commands.core import params
from ledger.commands.core.command import command
from projections.engine import events as ev
from projections.engine.events import Event


@command("story", "bond", "bond Bran")
@click.argument("name", type=params.NAME)
def bond(draft: Draft, name: str) -> list[Event]:
    """Bond a creature to the Blossom, so that it can use the pools."""
    return [ev.Bonded(creature.id) for creature in draft.several([name])]


@command("story", "pool", "pool Bran", "pool Bran --leave")
@click.argument("name", type=params.NAME)
@click.option("--leave", is_flag=True, help="Come out early, and gain nothing.")
def pool(draft: Draft, name: str, leave: bool) -> list[Event]:
    """Put a creature, living or dead, into a healing pool."""
    return [(ev.PoolLeft if leave else ev.PoolEntered)(creature.id) for creature in draft.several([name])]
