"""`bind`."""

from collections.abc import Sequence

from ledger.book.draft import Draft
from ledger.commands.core import params
from ledger.commands.core.command import command
from projections.engine import events as ev
from projections.engine.events import Event


@command("story", "bind", "bind Bran")
@params.NAMES
def bind(draft: Draft, names: Sequence[str]) -> list[Event]:
    """Bind wounds: the bleeding stops, and nothing heals."""
    return [ev.Bound(creature.id) for creature in draft.several(names)]
