"""`bind`."""

import click

from ledger.book.draft import Draft
from ledger.commands.core import params
from ledger.commands.core.command import command
from projections.engine import events as ev
from projections.engine.events import Event


@command("story", "bind", "bind Bran")
@click.argument("name", type=params.NAME)
def bind(draft: Draft, name: str) -> list[Event]:
    """Bind wounds: the bleeding stops, and nothing heals."""
    return [ev.Bound(creature.id) for creature in draft.several([name])]
