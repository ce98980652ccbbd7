"""`cure`: healing at the healer's own cost."""

import click

from ledger.book.draft import Draft
from ledger.commands.core import params
from ledger.commands.core.command import command
from ledger.commands.core.params import Value
from ledger.errors import Refusal
from ledger.parsing import values
from projections.engine import events as ev
from projections.engine.dice import Dice, dice_of
from projections.engine.events import Event
from projections.rulebook.tables import CURES, WAKING_DICE
from projections.rules.drain import WAKING

WAKES = dice_of(WAKING_DICE)


def within(amount: Dice, usual: Dice, what: str) -> Dice:
    if amount.lowest < usual.lowest or amount.highest > usual.highest:
        raise Refusal(
            f"{what} {usual.lowest} to {usual.highest}, not {amount}",
            "Give one of those, or leave it out and the ledger rolls.",
        )
    return amount


@command(
    "story", "cure", "cure Bran light 7 --by Ilse", "cure Bran hands --by Dorn", "cure Bran heal 2 --by Ilse"
)
@click.argument("name", type=params.NAME)
@click.argument(
    "spell",
    metavar="|".join(CURES),
    type=Value("CURE", values.free_text, lambda ctx: params.today(ctx).rules.all_cures()),
)
@click.argument("amount", required=False, type=params.AMOUNT)
@click.option("--by", type=params.NAME, required=True, help="The Seer, or for hands the Justiciar.")
@click.option(
    "--wake",
    type=params.number("--wake", WAKES.lowest, WAKES.highest),
    help=f"Rounds until a collapsed healer wakes: {WAKES.lowest} to {WAKES.highest}.",
)
def cure(draft: Draft, name: str, spell: str, amount: Dice | None, by: str, wake: int | None) -> list[Event]:
    """Heal at the healer's own cost.

    For heal, AMOUNT is the 1 to 4 wounds that remain.
    """
    cures = draft.state.rules.all_cures()
    spell = values.choice(values.hyphenated(spell), "cure", cures)
    target, healer, record = draft.one(name), draft.one(by), cures[spell]
    usual = dice_of(record.heals) if record.heals else None
    if amount and usual and record.all_but:
        within(amount, usual, f"the wounds that a {record.title or spell} leaves are")
    if not (amount := amount or usual) and not record.daily_per_level:
        raise Refusal(f"the rules give no dice for {spell}", "Type the HP that it heals.")
    healed, rolled = draft.roll(amount) if amount else (None, None)
    events: list[Event] = [ev.Cured(target.id, healer.id, spell, healed, rolled)]
    return [*events, ev.Rolled(draft.entry, healer.id, WAKING, wake, "table")] if wake else events
