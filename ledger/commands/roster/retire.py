"""`retire`."""

from collections.abc import Sequence

from ledger.book.draft import Draft
from ledger.commands.core import params
from ledger.commands.core.command import command
from projections.engine.events import Event, Retired


@command("story", "retire", "retire Oda", 'retire "gnoll*"')
@params.NAMES
def retire(draft: Draft, names: Sequence[str]) -> list[Event]:
    """Take creatures off the roster. Their history stays."""
    return [Retired(creature.id) for creature in draft.several(names)]
