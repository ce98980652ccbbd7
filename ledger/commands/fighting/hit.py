"""`hit` and `draw`: a blow, and where it landed."""

from collections.abc import Sequence

import click

from ledger.book.draft import Draft
from ledger.commands.core import params
from ledger.commands.core.command import command
from ledger.errors import Refusal, WrongCall
from ledger.parsing import dice, values
from projections.engine import events as ev
from projections.engine.dice import Dice
from projections.engine.events import Event


def _targets_and_amount(typed: Sequence[str]) -> tuple[Sequence[str], Dice]:
    # The amount may have been typed with spaces: 2d6 + 1.
    split = len(typed) - 1
    while split > 2 and typed[split - 1] in ("+", "-"):
        split -= 2
    if split < 1:
        raise WrongCall("Give who is hit, and then the damage.")
    return typed[:split], dice.amount(" ".join(typed[split:]))


@command(
    "story",
    "hit",
    "hit Bran 9 --by Gnoll-1 --card 3",
    'hit Bran 2d6+1 --card "left leg"',
    'hit "gnoll*" Oda 6d6',
)
@click.argument(
    "blow",
    nargs=-1,
    required=True,
    metavar="NAME... AMOUNT",
    type=params.NAME,
    callback=params.together(_targets_and_amount),
)
@click.option("--by", type=params.NAME, help="Who struck.")
@click.option(
    "--card", type=params.CARD, help="The location drawn: 2 to 10, or a part. Otherwise the ledger draws."
)
def hit(draft: Draft, blow: tuple[Sequence[str], Dice], by: str | None, card: str | None) -> list[Event]:
    """Record a blow. With several targets it is rolled once."""
    pips = values.card(card, draft.state.rules.parts()) if card is not None else None
    targets = draft.several(blow[0])
    if pips and len(targets) > 1:
        raise Refusal(
            "--card needs a single target, since each draws a card of its own",
            "Hit them one by one, or use `draw` afterwards.",
        )
    striker = draft.one(by).id if by else None
    amount, rolled = draft.roll(blow[1])
    events: list[Event] = [ev.Blow(target.id, amount, striker, rolled) for target in targets]
    if pips:
        events.append(ev.CardDrawn(draft.entry, targets[0].id, pips, "table"))
    return events


@command("story", "draw", "draw Bran 7", "draw Bran head")
@click.argument("name", type=params.NAME)
@click.argument("card", type=params.CARD)
def draw(draft: Draft, name: str, card: str) -> list[Event]:
    """Use the table's own card for the last blow."""
    pips, creature = values.card(card, draft.state.rules.parts()), draft.one(name)
    if not creature.last_blow:
        raise Refusal(f"{creature.name} has taken no blow", "Record one with `hit NAME AMOUNT --card CARD`.")
    return [ev.CardReplaced(creature.last_blow, creature.id, pips)]
