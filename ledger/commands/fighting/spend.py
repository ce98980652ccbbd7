"""`spend`: HP as luck, before a roll or after a failed save."""

import click

from ledger.book.draft import Draft
from ledger.commands.core import params
from ledger.commands.core.command import command
from ledger.errors import Refusal, WrongCall
from ledger.parsing import words
from projections.engine.events import DamageBought, Event, Purchase, SaveBought, Spent
from projections.engine.state import Creature
from projections.rules import luck


@command("story", "spend", "spend Bran 2 --on hit", "spend Bran 3 --on damage", "spend Bran --on save")
@click.argument("name", type=params.NAME)
@click.argument("amount", metavar="[N]", required=False, type=params.number("a spend", 1))
@click.option("--on", type=params.choice("roll", ("hit", "damage", "save")), help="The roll that it raises.")
def spend(draft: Draft, name: str, amount: int | None, on: str | None) -> list[Event]:
    """Spend HP as luck, one for one.

    With --on save, straight after a failed save, they are added to it. N is then what it lacks, if left out.
    With --on damage, straight after their own blow on one target, they are added to the blow.
    """
    creature = draft.one(name)
    if on == "save" and (entry := _save_to_buy(draft, creature, amount)):
        return [_purchase(draft, creature, entry, amount)]
    if amount is None and on == "save":
        raise Refusal(
            f"{creature.name} has not just failed a rolled save",
            "Give the HP to spend, or `amend` the save to add --spend N.",
        )
    if amount is None:
        raise WrongCall("Give the HP to spend.", "For example: spend Bran 2 --on hit")
    if on == "damage" and (entry := _blow_to_raise(draft, creature)):
        return [DamageBought(entry, creature.id, amount)]
    return [Spent(creature.id, amount, on)]


def _blow_to_raise(draft: Draft, creature: Creature) -> int | None:
    earlier = _amended(draft, creature, DamageBought)
    if not (entry := earlier.entry if earlier else luck.blow_to_raise(draft.state, creature)):
        draft.remarks.append(
            f"No blow by {creature.name} on one target comes just before, so this adds to none."
        )
    return entry


def _amended(draft: Draft, creature: Creature, kind: type[Purchase] = SaveBought) -> Purchase | None:
    """The purchase that this line is to replace, which the roll has already had."""
    return next((each for each in draft.earlier if isinstance(each, kind) and each.who == creature.id), None)


def _save_to_buy(draft: Draft, creature: Creature, amount: int | None) -> int | None:
    if earlier := _amended(draft, creature):
        return earlier.entry
    if not (last := luck.failed_save(creature)):
        return None
    if not (bar := luck.bar_to_buying(last)):
        return last.entry
    if bar == "deadly":
        raise Refusal(luck.DEADLY_SAVE, "The save stands as it was rolled.")
    line = words.join(["spend", creature.name, str(amount or last.lacking), "--on", "save"])
    way = f'insert {last.entry} {words.quote(line)} --why "bought after the roll"'
    if bar == "used":
        raise Refusal(
            f"entry {last.used_in} has already used {creature.name}'s save", f"To buy it all the same: {way}"
        )
    draft.remarks.append(
        f"More has happened since the save of entry {last.entry}, so it stands. To buy it, undo and: {way}"
    )
    return None


def _purchase(draft: Draft, creature: Creature, entry: int, amount: int | None) -> SaveBought:
    if amount is None:
        earlier = _amended(draft, creature)
        amount = luck.still_lacking(creature, entry) + (earlier.amount if earlier else 0)
    if amount < 1:
        raise Refusal(f"the save of entry {entry} lacks nothing", "Give the HP to spend.")
    return SaveBought(entry, creature.id, amount)
