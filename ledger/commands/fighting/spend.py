"""`spend`: HP as luck."""

import click

from ledger.book.draft import Draft
from ledger.commands.core import params
from ledger.commands.core.command import command
from projections.engine import events as ev
from projections.engine.events import Event


@command("story", "spend", "spend Bran 2 --on hit")
@click.argument("name", type=params.NAME)
@click.argument("amount", metavar="N", type=params.number("a spend", 1))
@click.option("--on", type=params.choice("roll", ("hit", "damage", "save")), help="The roll that it raises.")
def spend(draft: Draft, name: str, amount: int, on: str | None) -> list[Event]:
    """Spend HP as luck, one for one."""
    return [ev.Spent(draft.one(name).id, amount, on)]
