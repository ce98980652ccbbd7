"""`bond` and `pool`."""

from collections.abc import Sequence

import click

from ledger.book.draft import Draft
from ledger.commands.core import params
from ledger.commands.core.command import command
from projections.engine import events as ev
from projections.engine.events import Event


@command("story", "bond", "bond Bran")
@params.NAMES
def bond(draft: Draft, names: Sequence[str]) -> list[Event]:
    """Bond a creature to the Blossom, so that it can use the pools."""
    return [ev.Bonded(creature.id) for creature in draft.several(names)]


@command("story", "pool", "pool Bran", "pool Bran --leave")
@params.NAMES
@click.option("--leave", is_flag=True, help="Come out early, and gain nothing.")
def pool(draft: Draft, names: Sequence[str], leave: bool) -> list[Event]:
    """Put a creature, living or dead, into a healing pool."""
    return [(ev.PoolLeft if leave else ev.PoolEntered)(creature.id) for creature in draft.several(names)]
