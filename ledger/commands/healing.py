"""Healing: `bind`, `cure`, `heal`, `salve`, `herbs`, `raise`, `bond` and `pool`."""

import re
from collections.abc import Sequence

import click

from ledger import limits
from ledger.book.draft import Draft
from ledger.commands.core import params
from ledger.commands.core.command import command
from ledger.commands.core.params import Value
from ledger.commands.stock import GIVER, supplied, thing_named
from ledger.commands.story.lengths import without_months
from ledger.errors import Refusal, WrongCall
from ledger.parsing import dice, things, values
from ledger.views.prose.wording import listing
from projections.engine import events as ev
from projections.engine.dice import Dice, dice_of
from projections.engine.events import Event
from projections.engine.state import Creature
from projections.rulebook.tables import CURES, SALVE_DICE, WAKING_DICE
from projections.rules.drain import WAKING
from projections.rules.supplies import HERB, SALVE

WAKES = dice_of(WAKING_DICE)


@command("story", "bind", "bind Bran")
@params.NAMES
def bind(draft: Draft, names: Sequence[str]) -> list[Event]:
    """Bind wounds: the bleeding stops, and nothing heals."""
    return [ev.Bound(creature.id) for creature in draft.several(names)]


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
    events = supplied(draft, [ev.Cured(target.id, healer.id, spell, healed, rolled)])
    return [*events, ev.Rolled(draft.entry, healer.id, WAKING, wake, "table")] if wake else events


@command(
    "story",
    "heal",
    "heal Bran 6",
    "heal Pim 5 --with potion --from Oda",
    'heal Bran Oda 2d4+2 --with "a troll-blood draught"',
)
@params.names_then_amount("dose", "Give who is healed, and then the amount.")
@click.option(
    "--with", "item", type=params.TEXT, help="What did the healing. One goes, if `stock` counts it."
)
@GIVER
def heal(draft: Draft, dose: tuple[Sequence[str], Dice], item: str | None, giver: str | None) -> list[Event]:
    """Heal with a potion or an item, at no cost to anyone."""
    targets, thing = draft.several(dose[0]), thing_named(draft.state, item) if item else None
    if giver and not thing:
        raise Refusal("--from gives a supply, and none is named", "Say which: --with potion")
    source = _giver(draft, giver, targets, thing)
    healed, rolled = draft.roll(dose[1])
    return supplied(draft, [ev.Healed(each.id, healed, item, rolled, thing, source) for each in targets])


def _giver(draft: Draft, name: str | None, targets: Sequence[Creature], thing: str | None) -> str | None:
    """Where the count will not move as the referee may expect, it says so."""
    giver = draft.one(name) if name else None
    if giver:
        for each in targets:
            draft.require_together(giver, each)
    for holder in [giver] if giver else targets:
        if thing and thing not in holder.stock:
            akin = [each for each in holder.stock if things.are_akin(each, thing)]
            if akin or giver:
                counted = f", only of {listing(akin)}" if akin else ""
                draft.remarks.append(f"{holder.name} has no count of {thing}{counted}, so none is used.")
    return giver.id if giver else None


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
@GIVER
def salve(draft: Draft, dose: tuple[Sequence[str], Dice], giver: str | None) -> list[Event]:
    """Apply a Jinx's salve."""
    targets = draft.several(dose[0])
    source = _giver(draft, giver, targets, SALVE)
    healed, rolled = draft.roll(dose[1])
    return supplied(draft, [ev.Salved(target.id, healed, rolled, source) for target in targets])


def _course(typed: Sequence[str]) -> tuple[Sequence[str], str]:
    if len(typed) < 2:
        raise WrongCall("Give who takes the herbs, and then for how long.")
    split = max(1, len(typed) - (1 if typed[-1][:1].isdigit() or " " in typed[-1] else 2))
    return typed[:split], " ".join(typed[split:])


@command("story", "herbs", "herbs Bran 5 days", "herbs Bran Oda 1 week")
@click.argument(
    "course",
    nargs=-1,
    required=True,
    metavar="NAME... N days",
    type=Value("WORD", values.free_text, lambda ctx: ["days", "weeks", *params.roster_names(ctx)]),
    callback=params.together(_course),
)
@GIVER
def herbs(draft: Draft, course: tuple[Sequence[str], str], giver: str | None) -> list[Event]:
    """Begin a course of herbs: 1 HP a day."""
    takers = draft.several(course[0])
    length = without_months(draft, course[1], takers[0].clock)
    source = _giver(draft, giver, takers, HERB)
    return supplied(draft, [ev.HerbsBegun(each.id, values.whole_days(length), source) for each in takers])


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
    return [ev.Raised(creature.id, hp, con_loss) for creature in draft.several(names)]


@command("story", "bond", "bond Bran")
@params.NAMES
def bond(draft: Draft, names: Sequence[str]) -> list[Event]:
    """Bond a creature to the Blossom, so that it can use the pools."""
    return [ev.Bonded(creature.id) for creature in draft.several(names)]


@command("story", "pool", "pool Bran", "pool Bran --leave")
@params.NAMES
@click.option("--leave", is_flag=True, help="Come out early, and gain nothing.")
def pool(draft: Draft, names: Sequence[str], leave: bool) -> list[Event]:
    """Put a creature, living or dead, into a healing pool."""
    return [
        ev.PoolLeft(each.id) if leave else ev.PoolEntered(each.id, lasting_only=True)
        for each in draft.several(names)
    ]
