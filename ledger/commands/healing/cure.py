"""`cure`: healing at the healer's own cost."""

from typing import Literal

import click

from ledger.book.draft import Draft
from ledger.commands.core import params
from ledger.commands.core.command import command
from ledger.errors import Refusal
from ledger.parsing import dice
from ledger.parsing.dice import Dice
from projections.engine import events as ev
from projections.engine.events import Event
from projections.rulebook import CURES
from projections.rules.drain import WAKING


def within(amount: Dice, highest: int, what: str) -> Dice:
    if amount.lowest < 1 or amount.highest > highest:
        raise Refusal(
            f"{what} 1 to {highest}, not {amount}", "Give one of those, or leave it out and the ledger rolls."
        )
    return amount


@command(
    "story", "cure", "cure Bran light 7 --by Ilse", "cure Bran hands --by Dorn", "cure Bran heal 2 --by Ilse"
)
@click.argument("name", type=params.NAME)
@click.argument("spell", metavar="|".join(CURES), type=params.choice("cure", CURES))
@click.argument("amount", required=False, type=params.AMOUNT)
@click.option("--by", type=params.NAME, required=True, help="The Seer, or for hands the Justiciar.")
@click.option(
    "--wake", type=params.number("--wake", 2, 4), help="Rounds until a collapsed healer wakes: 2 to 4."
)
def cure(
    draft: Draft,
    name: str,
    spell: Literal["light", "serious", "critical", "hands", "heal"],
    amount: Dice | None,
    by: str,
    wake: int | None,
) -> list[Event]:
    """Heal at the healer's own cost.

    For heal, AMOUNT is the 1 to 4 wounds that remain.
    """
    target, healer = draft.one(name), draft.one(by)
    if amount is None and (usual := CURES[spell].dice):
        amount = dice.amount(usual)
    if amount and spell == "heal":
        within(amount, 4, "the wounds that a Heal leaves are")
    healed, rolled = draft.roll(amount) if amount else (None, None)
    events: list[Event] = [ev.Cured(target.id, healer.id, spell, healed, rolled)]
    return [*events, ev.Rolled(draft.entry, healer.id, WAKING, wake, "table")] if wake else events
