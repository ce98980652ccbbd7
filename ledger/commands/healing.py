"""Cures, potions, salves, herbs and pools."""

from typing import Literal

import click

from ledger.book.draft import Draft
from ledger.commands.core import params
from ledger.commands.core.command import command
from ledger.errors import Refusal
from ledger.parsing import dice, values
from ledger.parsing.dice import Dice
from projections.engine import events as ev
from projections.engine.events import Event
from projections.rulebook import CURES, SALVE_DICE
from projections.rules.drain import WAKING


def _within(amount: Dice, highest: int, what: str) -> Dice:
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
        _within(amount, 4, "the wounds that a Heal leaves are")
    healed, rolled = draft.roll(amount) if amount else (None, None)
    events: list[Event] = [ev.Cured(target.id, healer.id, spell, healed, rolled)]
    return [*events, ev.Rolled(draft.entry, healer.id, WAKING, wake, "table")] if wake else events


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
    type=params.Value("1..3", lambda text: _within(dice.amount(text), 3, "a salve heals")),
)
def salve(draft: Draft, name: str, amount: Dice | None) -> list[Event]:
    """Apply a Jinx's salve."""
    return [ev.Salved(draft.one(name).id, *draft.roll(amount or dice.amount(SALVE_DICE)))]


@command("story", "herbs", "herbs Bran 5 days")
@click.argument("name", type=params.NAME)
@click.argument(
    "days",
    nargs=-1,
    required=True,
    metavar="N days",
    type=params.TIME_WORD,
    callback=params.together(lambda typed: values.whole_days(" ".join(typed))),
)
def herbs(draft: Draft, name: str, days: int) -> list[Event]:
    """Begin a course of herbs: 1 HP a day."""
    return [ev.HerbsBegun(creature.id, days) for creature in draft.several([name])]


@command("story", "bond", "bond Bran")
@click.argument("name", type=params.NAME)
def bond(draft: Draft, name: str) -> list[Event]:
    """Bond a creature to the Blossom, so that it can use the pools."""
    return [ev.Bonded(creature.id) for creature in draft.several([name])]


@command("story", "pool", "pool Bran", "pool Bran --leave")
@click.argument("name", type=params.NAME)
@click.option("--leave", is_flag=True, help="Come out early, and gain nothing.")
def pool(draft: Draft, name: str, leave: bool) -> list[Event]:
    """Put a creature, living or dead, into a healing pool."""
    return [(ev.PoolLeft if leave else ev.PoolEntered)(creature.id) for creature in draft.several([name])]
