"""Luck: HP spent on a roll, before it or after."""

from typing import Literal

from msgspec.structs import replace

from projections.engine.context import Fold
from projections.engine.events import SaveBought, Spent
from projections.engine.findings import Impossible
from projections.engine.state import Creature, MadeSave
from projections.engine.trace import Bought, LuckSpent, Price
from projections.rulebook.rulebook import Rulebook
from projections.rules import cards

DEADLY_SAVE = "a deadly wound's save cannot be bought"


def spend(fold: Fold, event: Spent) -> None:
    if not event.with_save:
        pay(fold, fold.living(event.who), event.amount, event.on)


def pay(fold: Fold, creature: Creature, amount: int, on: str | None) -> None:
    if trouble := obstacle(fold.state.rules, creature, amount):
        raise trouble
    cards.change_hp(fold, creature, -amount, LuckSpent(on))
    cards.deal_exhaustion(fold, creature, first_only=True)


def obstacle(rules: Rulebook, creature: Creature, amount: int) -> Impossible | None:
    name = creature.name
    if creature.sheet.kind != "pc":
        return Impossible(
            f"{name} is no player character, and only they spend HP", "Use `hurt` for other losses."
        )
    if creature.state != "up":
        return Impossible(f"{name} is unconscious and cannot spend HP", "Record the roll without a spend.")
    if creature.pool:
        return Impossible(f"{name} cannot spend HP from inside a pool", "Use `pool NAME --leave` first.")
    if (cap := rules.luck_cap) is not None and amount > cap:
        return Impossible(
            f"one roll may take at most {cap} HP, under luck-cap={cap}", "Spend less, or nothing."
        )
    if amount >= creature.hp:
        most = f"Spend {creature.hp - 1} at most." if creature.hp > 1 else "There is nothing left to spend."
        return Impossible(f"{name} has {creature.hp} HP and must keep at least 1", most)
    return None


def spent_on_save(fold: Fold, creature: Creature, deadly: bool) -> int:
    """What was typed with this entry's save, and whatever later entries can add to it."""
    scene = fold.scene
    spent = sum(each.amount for each in scene.events if type(each) is Spent and each.who == creature.id)
    if spent and deadly:
        raise Impossible(DEADLY_SAVE, "Record it without --spend.")
    if spent and (trouble := obstacle(fold.state.rules, creature, spent)):
        raise trouble
    for entry, purchase in scene.purchases:
        if purchase.who == creature.id:
            trouble = (
                Impossible(DEADLY_SAVE)
                if deadly
                else obstacle(fold.state.rules, creature, spent + purchase.amount)
            )
            creature.awaited[entry] = trouble.reason if trouble else ""
            spent += 0 if trouble else purchase.amount
    return spent


def failed_save(creature: Creature) -> MadeSave | None:
    """The only one that a spend could turn: the last of this round, if it was rolled and failed."""
    last = creature.saves[-1] if creature.saves else None
    return last if last and not last.passed and last.lacking is not None else None


def bar_to_buying(save: MadeSave) -> Literal["used", "overtaken", "deadly"] | None:
    """A blow has used it, more has happened to its owner, or it was a deadly wound's."""
    if save.used_in:
        return "used"
    if not save.fresh:
        return "overtaken"
    return "deadly" if save.wound == "death" else None


def still_lacking(creature: Creature, entry: int) -> int:
    """What that entry's save falls short by. It is below 0 for one that passed with some to spare."""
    return next((each.lacking or 0 for each in creature.saves if each.entry == entry), 0)


def close_saves(fold: Fold) -> None:
    """After each entry. A save can be bought only until something else happens to its owner."""
    for creature in fold.touched.values():
        if creature.saves and creature.saves[-1].entry != fold.scene.entry:
            creature.saves[-1].fresh = False


def buy(fold: Fold, event: SaveBought) -> None:
    """The timeline has already handed the HP to their save. This only notices what came of it."""
    creature = fold.creature(event.who)
    trouble = creature.awaited.pop(
        fold.scene.entry, f"{creature.name} no longer rolls a save in entry {event.entry}"
    )
    if trouble:
        raise Impossible(trouble, "The save stands as it was.")
    lacking = max(0, still_lacking(creature, event.entry))
    fold.tell(creature, Bought(event.entry, event.amount, lacking, ruling="late-luck"))


def price(rules: Rulebook, creature: Creature, lacking: int, spent: int) -> Price | None:
    """None where the character could not pay it. `spent` is already off their HP."""
    if obstacle(rules, replace(creature, hp=creature.hp + spent), spent + lacking):
        return None
    after = replace(creature, hp=creature.hp - lacking)
    card = cards.wound_card(after, rules)
    newly_low = not (creature.exhaustion if rules.exhaustion == "cards" else cards.below_half(creature))
    exhausts = rules.exhaustion != "none" and cards.below_half(after) and newly_low
    return Price(lacking, after.hp, card, card != cards.wound_card(creature, rules), exhausts)
