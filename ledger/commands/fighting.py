"""Blows, saves, luck and conditions."""

from collections.abc import Sequence

import click

from ledger import limits
from ledger.book.draft import Draft
from ledger.commands.core import params
from ledger.commands.core.command import command
from ledger.commands.core.params import Value
from ledger.errors import Refusal, WrongCall
from ledger.parsing import dice, values
from ledger.parsing.dice import Dice
from projections.engine import events as ev
from projections.engine.events import Event
from projections.engine.state import Creature, OwedSave
from projections.rules import saves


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
def hit(draft: Draft, blow: tuple[Sequence[str], Dice], by: str | None, card: int | None) -> list[Event]:
    """Record a blow. With several targets it is rolled once."""
    targets = draft.several(blow[0])
    if card and len(targets) > 1:
        raise Refusal(
            "--card needs a single target, since each draws a card of its own",
            "Hit them one by one, or use `draw` afterwards.",
        )
    striker = draft.one(by).id if by else None
    amount, rolled = draft.roll(blow[1])
    events: list[Event] = [ev.Blow(target.id, amount, striker, rolled) for target in targets]
    if card:
        events.append(ev.CardDrawn(draft.entry, targets[0].id, card, "table"))
    return events


@command("story", "draw", "draw Bran 7", "draw Bran head")
@click.argument("name", type=params.NAME)
@click.argument("card", type=params.CARD)
def draw(draft: Draft, name: str, card: int) -> list[Event]:
    """Use the table's own card for the last blow."""
    creature = draft.one(name)
    if not creature.last_blow:
        raise Refusal(f"{creature.name} has taken no blow", "Record one with `hit NAME AMOUNT --card CARD`.")
    return [ev.CardReplaced(creature.last_blow, creature.id, card)]


def _save_result(text: str) -> int | str:
    if text.isalpha():
        return values.choice(text, "result", ("pass", "fail"))
    return values.number(text, "a d20", 1, 20)


@command("story", "save", "save Bran 15 --spend 2", "save Bran fail --lasts 3", "save Oda 11 --vs poison")
@click.argument("name", type=params.NAME)
@click.argument(
    "result", required=False, metavar="[ROLL|pass|fail]", type=Value("ROLL", _save_result, ("pass", "fail"))
)
@click.option("--spend", type=params.number("a spend", 0), help="HP spent to raise the roll.")
@click.option("--lasts", type=params.number("--lasts", 1, 8), help="The consequence's own die.")
@click.option("--vs", type=Value("KIND", values.reason), help="Any other save: poison, spells...")
@click.option(
    "--target", type=params.number("a save target", 1, limits.SCORE), help="In place of the sheet's."
)
def save(
    draft: Draft,
    name: str,
    result: int | str | None,
    spend: int | None,
    lasts: int | None,
    vs: str | None,
    target: int | None,
) -> list[Event]:
    """Record the oldest save owed, or any other with --vs.

    Give the bare d20: the ledger takes off the penalty. With no roll, the ledger rolls.
    """
    creature = draft.one(name)
    owed = None if vs or not creature.owed else creature.owed[0]
    if not (vs or owed or creature.death):
        raise Refusal(
            f"{creature.name} owes no save", "For any other save, say what it is against: --vs poison."
        )
    against, blow = (owed.against, owed.entry) if owed else (vs or "", None)
    if isinstance(result, str):
        saved = ev.Saved(
            creature.id, against, blow, declared="pass" if result == "pass" else "fail", target=target
        )
    else:
        roll, rolled = (result, None) if result else draft.roll(dice.amount("d20"))
        saved = ev.Saved(creature.id, against, blow, roll, target=target, dice=rolled)
    events: list[Event] = [saved]
    if spend:
        events.append(ev.Spent(creature.id, spend, "save", with_save=True))
    if lasts:
        events.append(ev.Rolled(draft.entry, creature.id, _lasting(creature, owed, lasts), lasts, "table"))
    return events


def _lasting(creature: Creature, owed: OwedSave | None, lasts: int) -> str:
    """The question that --lasts answers."""
    for consequence in saves.consequences_of(owed) if owed else ():
        if consequence.die and lasts > consequence.die:
            raise Refusal(
                (
                    f"{creature.name}'s {consequence.condition} rolls a "
                    f"d{consequence.die}, which cannot show {lasts}"
                ),
                f"Give --lasts 1 to {consequence.die}.",
            )
        if consequence.die:
            return consequence.condition
    return saves.SPARE_DIE


@command("story", "spend", "spend Bran 2 --on hit")
@click.argument("name", type=params.NAME)
@click.argument("amount", metavar="N", type=params.number("a spend", 1))
@click.option("--on", type=params.choice("roll", ("hit", "damage", "save")), help="The roll that it raises.")
def spend(draft: Draft, name: str, amount: int, on: str | None) -> list[Event]:
    """Spend HP as luck, one for one."""
    return [ev.Spent(draft.one(name).id, amount, on)]


@command("story", "bind", "bind Bran")
@click.argument("name", type=params.NAME)
def bind(draft: Draft, name: str) -> list[Event]:
    """Bind wounds: the bleeding stops, and nothing heals."""
    return [ev.Bound(creature.id) for creature in draft.several([name])]


@command("story", "afflict", "afflict Bran blindness", 'afflict Oda disease --for "2 weeks"')
@click.argument("name", type=params.NAME)
@click.argument("condition", nargs=-1, required=True, metavar="CONDITION", type=params.CONDITION)
@click.option(
    "--for", "duration", type=params.TEXT, metavar="DURATION", help="Otherwise it lasts until lifted."
)
def afflict(draft: Draft, name: str, condition: Sequence[str], duration: str | None) -> list[Event]:
    """Give a creature a condition."""
    if duration and duration[-1].isdigit() and len(condition) > 1:
        # In `--for 3 rounds` with no quotes, the unit arrives here.
        condition, duration = condition[:-1], f"{duration} {condition[-1]}"
    rounds = None if duration is None else values.duration_rounds(duration)
    return [
        ev.Afflicted(each.id, values.condition(" ".join(condition)), rounds) for each in draft.several([name])
    ]


@command("story", "lift", "lift Bran blindness")
@click.argument("name", type=params.NAME)
@click.argument("condition", nargs=-1, required=True, metavar="CONDITION", type=params.CONDITION)
def lift(draft: Draft, name: str, condition: Sequence[str]) -> list[Event]:
    """End a condition."""
    return [ev.Lifted(each.id, values.condition(" ".join(condition))) for each in draft.several([name])]


@command("story", "kill", "kill Gnoll-2", "kill Tam --disintegrated")
@click.argument("name", type=params.NAME)
@click.option("--disintegrated", is_flag=True, help="Beyond even a pool.")
def kill(draft: Draft, name: str, disintegrated: bool) -> list[Event]:
    """Kill outright, whatever the HP."""
    return [ev.Killed(creature.id, disintegrated) for creature in draft.several([name])]
