"""`raise`."""

from collections.abc import Sequence

import click

from ledger import limits
from ledger.book.draft import Draft
from ledger.commands.core import params
from ledger.commands.core.command import command
from projections.engine.events import Event, Raised


@command("story", "raise", "raise Oda", "raise Oda --hp 4 --con-loss 1")
@params.NAMES
@click.option(
    "--hp", type=params.number("--hp", 1), default=1, help="The HP that they return with: 1, if left out."
)
@click.option(
    "--con-loss", type=params.number("--con-loss", 0, limits.SCORE), default=0, help="CON that it costs them."
)
def raise_dead(draft: Draft, names: Sequence[str], hp: int, con_loss: int) -> list[Event]:
    """Bring back the dead, who then convalesce as the fallen do."""
    return [Raised(creature.id, hp, con_loss) for creature in draft.several(names)]
