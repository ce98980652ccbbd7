"""Luck: HP spent on a roll, before it or after."""

from typing import Literal

from msgspec.structs import replace

from projections.engine.context import Fold
from projections.engine.events import Blow, CardReplaced, DamageBought, Purchase, SaveBought, Spent
from projections.engine.findings import Impossible
from projections.engine.state import Creature, LastBlow, MadeSave, State
from projections.engine.trace import AddedToBlow, Bought, LuckSpent, Price
from projections.rulebook.rulebook import Rulebook
from projections.rules import cards

DEADLY_SAVE = "a deadly wound's save cannot be bought"


def spend(fold: Fold, event: Spent) -> None:
    if not event.with_save:
        pay(fold, fold.living(event.who), event.amount, event.on)


def pay(fold: Fold, creature: Creature, amount: int, on: str | None, secret: bool = False) -> None:
    if trouble := obstacle(fold.state.rules, creature, amount):
        raise trouble
    cards.change_hp(fold, creature, -amount, LuckSpent(on, cause_unseen=secret))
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
    return _with_purchases(fold, creature, SaveBought, spent, Impossible(DEADLY_SAVE) if deadly else None)


def spent_on_blow(fold: Fold, blow: Blow) -> int:
    """Pays what was typed with the blow, and whatever later entries can add. The blow lands either way."""
    striker, spent = fold.state.creatures.get(blow.by or ""), blow.spend
    if not (spent or fold.scene.purchases):
        return 0
    if striker is None:
        if spent:
            reason = f"{fold.name_of(blow.by or '')} is not on the roster, and adds no luck to the blow"
            fold.find("stranded", blow.by or "", reason)
        return 0
    if spent and (trouble := obstacle(fold.state.rules, striker, spent)):
        fold.find(trouble.kind, striker.id, trouble.reason, trouble.hint)
        spent = 0
    if _is_on_one(fold):
        spent = _with_purchases(fold, striker, DamageBought, spent)
    if spent:
        pay(fold, striker, spent, "damage")
    return spent


def _with_purchases(
    fold: Fold, creature: Creature, kind: type[Purchase], spent: int, bar: Impossible | None = None
) -> int:
    for entry, purchase in fold.scene.purchases:
        if type(purchase) is kind and purchase.who == creature.id:
            trouble = bar or obstacle(fold.state.rules, creature, spent + purchase.amount)
            before = f", and {spent} went on that roll already" if spent and not bar else ""
            creature.awaited[entry] = trouble.reason + before if trouble else ""
            spent += 0 if trouble else purchase.amount
    return spent


def _is_on_one(fold: Fold) -> bool:
    return sum(isinstance(each, Blow) for each in fold.scene.events) == 1


def blow_to_raise(state: State, spender: Creature) -> int | None:
    """The entry just before, if it is their own blow on one target."""
    last = state.last_blow
    return last.entry if last and last.by == spender.id else None


def note_blow(fold: Fold, blow: Blow) -> None:
    fold.state.last_blow = LastBlow(fold.scene.entry, blow.by) if blow.by and _is_on_one(fold) else None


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


def close_rolls(fold: Fold) -> None:
    """After each entry. A save can be bought until more happens to its owner, a blow to anyone."""
    scene, last = fold.scene, fold.state.last_blow
    for creature in fold.touched.values():
        if creature.saves and creature.saves[-1].entry != scene.entry:
            creature.saves[-1].fresh = False
    if last and scene.events and last.entry != scene.entry:
        first = scene.events[0]
        if not (isinstance(first, DamageBought | CardReplaced) and first.entry == last.entry):
            fold.state.last_blow = None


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


def buy_damage(fold: Fold, event: DamageBought) -> None:
    """As for a save, the blow has had them already."""
    creature = fold.creature(event.who)
    gone = f"{creature.name} no longer strikes one target in entry {event.entry}"
    if trouble := creature.awaited.pop(fold.scene.entry, gone):
        raise Impossible(trouble, "The blow stands as it was. A smaller spend may do.")
    fold.tell(creature, AddedToBlow(event.entry, event.amount, ruling="late-luck"))


def price(rules: Rulebook, creature: Creature, lacking: int, spent: int) -> Price | None:
    """None where the character could not pay it. `spent` is already off their HP."""
    if obstacle(rules, replace(creature, hp=creature.hp + spent), spent + lacking):
        return None
    after = replace(creature, hp=creature.hp - lacking)
    card = cards.wound_card(after, rules)
    newly_low = not (creature.exhaustion if rules.exhaustion == "cards" else cards.below_half(creature))
    exhausts = rules.exhaustion != "none" and cards.below_half(after) and newly_low
    return Price(lacking, after.hp, card, card != cards.wound_card(creature, rules), exhausts)
