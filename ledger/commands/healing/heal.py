"""`heal` and `salve`: healing that costs nobody anything."""

import re
from collections.abc import Sequence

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


@command("story", "heal", "heal Bran 6", 'heal Bran Oda 2d4+2 --with "a troll-blood draught"')
@click.argument(
    "dose",
    nargs=-1,
    required=True,
    metavar="NAME... AMOUNT",
    type=params.NAME,
    callback=params.together(
        lambda typed: params.names_and_amount(typed, "Give who is healed, and then the amount.")
    ),
)
@click.option("--with", "item", type=params.TEXT, help="What did the healing.")
def heal(draft: Draft, dose: tuple[Sequence[str], Dice], item: str | None) -> list[Event]:
    """Heal with a potion or an item, at no cost to anyone."""
    targets = draft.several(dose[0])
    healed, rolled = draft.roll(dose[1])
    return [ev.Healed(target.id, healed, item, rolled) for target in targets]


def _salve_dose(typed: Sequence[str]) -> tuple[Sequence[str], Dice]:
    usual = dice_of(SALVE_DICE)
    if len(typed) > 1 and re.match(r"(?i)[-+]?d?[0-9]", typed[-1]):
        return typed[:-1], within(dice.amount(typed[-1]), usual, "a salve heals")
    return typed, usual


@command("story", "salve", "salve Bran 2", "salve Bran Oda")
@click.argument(
    "dose",
    nargs=-1,
    required=True,
    metavar="NAME... [1..3]",
    type=params.NAME,
    callback=params.together(_salve_dose),
)
def salve(draft: Draft, dose: tuple[Sequence[str], Dice]) -> list[Event]:
    """Apply a Jinx's salve."""
    targets = draft.several(dose[0])
    healed, rolled = draft.roll(dose[1])
    return [ev.Salved(target.id, healed, rolled) for target in targets]
