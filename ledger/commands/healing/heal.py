"""`heal` and `salve`: healing that costs nobody anything."""

import click

from ledger.book.draft import Draft
from ledger.commands.core import params
from ledger.commands.core.command import command
from ledger.commands.healing.cure import within
from ledger.parsing import dice
from projections.engine import events as ev
from projections.engine.dice import Dice, dice_of
from projections.engine.events import Event
from projections.rulebook.tables import SALVE_DICE


@command("story", "heal", "heal Bran 6", 'heal Bran 2d4+2 --with "a troll-blood draught"')
@click.argument("name", type=params.NAME)
@click.argument("amount", type=params.AMOUNT)
@click.option("--with", "item", type=params.TEXT, help="What did the healing.")
def heal(draft: Draft, name: str, amount: Dice, item: str | None) -> list[Event]:
    """Heal with a potion or an item, at no cost to anyone."""
    targets = draft.several([name])
    healed, rolled = draft.roll(amount)
    return [ev.Healed(target.id, healed, item, rolled) for target in targets]


@command("story", "salve", "salve Bran 2", "salve Bran")
@click.argument("name", type=params.NAME)
@click.argument(
    "amount",
    required=False,
    metavar="[1..3]",
    type=params.Value("1..3", lambda text: within(dice.amount(text), dice_of(SALVE_DICE), "a salve heals")),
)
def salve(draft: Draft, name: str, amount: Dice | None) -> list[Event]:
    """Apply a Jinx's salve."""
    return [ev.Salved(draft.one(name).id, *draft.roll(amount or dice.amount(SALVE_DICE)))]
