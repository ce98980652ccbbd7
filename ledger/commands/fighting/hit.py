"""`hit`, `hurt`, `draw` and `kill`: damage, where a blow landed, and death outright."""

from collections.abc import Sequence
from typing import Any, Literal

import click

from ledger.book.draft import Draft
from ledger.commands.core import params
from ledger.commands.core.command import command
from ledger.commands.fighting.save import saved
from ledger.errors import Refusal, some_of
from ledger.parsing import values
from ledger.parsing.words import quote
from projections.engine import events as ev
from projections.engine.dice import Dice
from projections.engine.events import Event
from projections.engine.state import Creature
from projections.rules import saves

TARGETS = params.names_then_amount("blow", "Give who is hit, and then the damage.")
SOURCE = click.option(
    "--with", "source", type=params.TEXT, help="What did it. Fire and acid stop regeneration."
)
HALF = click.option("--half", type=params.NAME, multiple=True, help="A target who takes half.")
SAVE = click.option(
    "--save", type=params.choice("save", ("half", "none")), help="What is left after a passed `save --vs`."
)
Damage = tuple[Sequence[str], Dice]


def _damage(
    draft: Draft,
    kind: type[ev.Blow],
    blow: Damage,
    by: str | None,
    source: str | None,
    half: Sequence[str],
    save: Literal["half", "none"] | None,
    spend: int = 0,
) -> list[Event]:
    targets, halved = draft.several(blow[0]), {each.id: each for each in draft.several(half)} if half else {}
    for who in halved.keys() - {each.id for each in targets}:
        raise Refusal(
            f"{halved[who].name} is to take half, but is no target", "Name them before the damage too."
        )
    striker = _striker(draft, by, targets) if by else None
    if spend and not striker:
        raise Refusal("--spend is the striker's own luck, and no striker is named", "Add --by NAME.")
    if spend and len(targets) > 1:
        raise Refusal(
            "--spend needs a single target", "Record `spend NAME N --on damage`, and then the whole damage."
        )
    amount, rolled = draft.roll(blow[1])
    rolled_saves = _missing_saves(draft, targets, source or "the damage") if save else []
    return [
        *rolled_saves,
        *(
            kind(each.id, amount, striker, rolled, source or None, each.id in halved, save, spend)
            for each in targets
        ),
    ]


def _striker(draft: Draft, by: str, targets: Sequence[Creature]) -> str:
    """Rounds pass for one party alone, so a blow between two would leave someone not bleeding."""
    striker = draft.one(by)
    for each in targets:
        draft.require_together(striker, each)
    return striker.id


def _missing_saves(draft: Draft, targets: Sequence[Creature], against: str) -> list[ev.Saved]:
    unsaved = saves.unsaved(targets, against)
    if waiting := [each.name for each in unsaved.by_table]:
        raise Refusal(
            (
                f"{some_of(waiting)} {'has' if len(waiting) == 1 else 'have'} "
                "made no save for this in this round"
            ),
            (
                f"Record it first: save {quote(waiting[0])} ROLL --vs "
                "KIND (or pass, or fail). Or use --half NAME."
            ),
        )
    return [saved(draft, each, against, None, None) for each in unsaved.by_ledger]


@command(
    "story",
    "hit",
    "hit Bran 9 --by Gnoll-1 --card 3",
    'hit Bran 2d6+1 --card "left leg"',
    'hit "gnoll*" Oda 6d6 --with fireball --half Oda',
    "hit Troll 7 --with fire",
    "hit Troll 6 --by Bran --spend 2",
)
@TARGETS
@click.option("--by", type=params.NAME, help="Who struck.")
@click.option(
    "--card", type=params.CARD, help="The location drawn: 2 to 10, or a part. Otherwise the ledger draws."
)
@click.option("--spend", type=params.number("--spend", 1), help="HP of the striker's, added to the damage.")
@SOURCE
@HALF
@SAVE
def hit(draft: Draft, card: str | None, spend: int | None, **damage: Any) -> list[Event]:
    """Record a blow. With several targets it is rolled once."""
    pips = values.card(card, draft.state.rules.parts()) if card is not None else None
    events = _damage(draft, ev.Blow, **damage, spend=spend or 0)
    if pips is None:
        return events
    target, *others = (event.who for event in events if isinstance(event, ev.Blow))
    if others:
        raise Refusal(
            "--card needs a single target, since each draws a card of its own",
            "Hit them one by one, or use `draw` afterwards.",
        )
    return [*events, ev.CardDrawn(draft.entry, target, pips, "table")]


@command("story", "hurt", "hurt Kesh 2 --with poison", 'hurt "gnoll*" 3d6 --with gas --save half')
@TARGETS
@click.option("--by", type=params.NAME, help="Who caused it.")
@SOURCE
@HALF
@SAVE
def hurt(draft: Draft, **damage: Any) -> list[Event]:
    """Record damage that works from within: poison, disease, hunger.

    It draws no card and calls for no save.
    """
    return _damage(draft, ev.Harm, **damage)


@command("story", "draw", "draw Bran 7", "draw Bran head")
@click.argument("name", type=params.NAME)
@click.argument("card", type=params.CARD)
def draw(draft: Draft, name: str, card: str) -> list[Event]:
    """Use the table's own card for the last blow."""
    pips, creature = values.card(card, draft.state.rules.parts()), draft.one(name)
    if not creature.last_blow:
        raise Refusal(f"{creature.name} has taken no blow", "Record one with `hit NAME AMOUNT --card CARD`.")
    return [ev.CardReplaced(creature.last_blow, creature.id, pips)]


@command("story", "kill", "kill Gnoll-2 --by Bran", "kill Tam --disintegrated")
@params.NAMES
@click.option("--by", type=params.NAME, help="Who has the credit.")
@click.option("--disintegrated", is_flag=True, help="Beyond even a pool.")
def kill(draft: Draft, names: Sequence[str], by: str | None, disintegrated: bool) -> list[Event]:
    """Kill outright, whatever the HP."""
    targets = draft.several(names)
    killer = _striker(draft, by, targets) if by else None
    return [ev.Killed(creature.id, disintegrated, killer) for creature in targets]
