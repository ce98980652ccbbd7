"""`retire`."""

from collections.abc import Sequence

import click

from ledger.book.draft import Draft
from ledger.commands.core import params
from ledger.commands.core.command import command
from projections.engine.events import Event, Retired


@command("story", "retire", "retire Oda", 'retire "gnoll*"')
@click.argument("names", nargs=-1, required=True, type=params.NAME)
def retire(draft: Draft, names: Sequence[str]) -> list[Event]:
    """Take creatures off the roster. Their history stays."""
    return [Retired(creature.id) for creature in draft.several(names)]
