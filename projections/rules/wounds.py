"""Wounds: blows, the cards and saves that they bring, and HP spent as luck."""

from projections.engine.context import Fold
from projections.engine.events import Blow, CardReplaced, Spent
from projections.engine.findings import Impossible
from projections.engine.state import Creature, OwedSave
from projections.engine.trace import Exhausted, LuckSpent, NoFurtherCard, Redrawn, SaveOwed, Struck
from projections.rulebook.tables import BAND_NAMES, DEADLY, FACES, NEAR_MISS, SERIOUS
from projections.rules import cards, conditions, harm

ACE = FACES.index("A")


def strike(fold: Fold, event: Blow) -> None:
    target = fold.living(event.who)
    land(fold, target, harm.lessened(fold, target, event), event.by, event.dice, event.source)


def land(
    fold: Fold,
    target: Creature,
    amount: int,
    by: str | None,
    dice: str | None = None,
    source: str | None = None,
) -> None:
    amount = harm.past_temp_hp(fold, target, amount)
    system = cards.wound_system(target, fold.state.rules)
    band = cards.band(target.hp - amount, target.max_hp) if amount else NEAR_MISS
    draws = amount and (system == "expert" or (system == "advanced" and band != NEAR_MISS))
    drawn = fold.card(target) if draws else None
    card, drawn_by = (drawn.card, drawn.drawn_by) if drawn else (None, None)
    part = fold.state.rules.location(card).part if card else None
    _await_draws(fold, target)
    named, rule = BAND_NAMES[band] if system == "advanced" else None, "blow" if system == "basic" else "band"
    struck = Struck(part, named, drawn_by=drawn_by, dice=dice, source=source, by_id=by, rule=rule)
    struck.house = fold.house(f"locations.{card}")
    was_lying = bool(target.fell_in)
    harm.lose_hp(fold, target, amount, struck, "blow", source)
    if amount and not target.death:
        if system == "expert" and target.hp < 0 and part and not was_lying:
            conditions.suffer(fold, target, f"weak-{part}", None, "weak-part")
        _follow_blow(fold, target, system, band, card)
    if fold.trace is not None:
        _note_outcome(fold, target, struck)


def _await_draws(fold: Fold, target: Creature) -> None:
    target.last_blow = fold.scene.entry
    if fold.scene.draws:
        target.awaited_draws += tuple(draw for who, draw in fold.scene.draws if who == target.id)


def _note_outcome(fold: Fold, target: Creature, struck: Struck) -> None:
    held = cards.wound_penalty(target, fold.state.rules)
    struck.card, struck.penalty, struck.fatal = FACES[held], held, target.death is not None
    struck.ruling = "ace" if held == DEADLY else ""


def _follow_blow(fold: Fold, target: Creature, system: str, band: int, card: int | None) -> None:
    if cards.below_half(target):
        _exhaust(fold, target, first_only=target.hp < 0)
    if system == "advanced" and band >= SERIOUS:
        _call_for_save(fold, target, "death" if band == DEADLY else "paralysis", card)


def _call_for_save(fold: Fold, target: Creature, against: str, card: int | None) -> None:
    location = fold.state.rules.location(card) if card else None
    penalty = cards.penalty(target, fold.state.rules)
    target.owed.append(OwedSave(fold.scene.entry, target.clock, against, card, location, penalty))
    fold.tell(target, SaveOwed(against, target.sheet.save and target.sheet.save + penalty))


def _exhaust(fold: Fold, creature: Creature, first_only: bool) -> None:
    rules = fold.state.rules
    if rules.exhaustion != "cards" or creature.exhaustion == ACE:
        return
    if first_only and creature.exhaustion:
        fold.tell(creature, NoFurtherCard(ruling="only-a-jack"))
        return
    creature.exhaustion += 1
    creature.exhausted_in = fold.scene.entry
    if fold.trace is not None:
        card, penalty = FACES[creature.exhaustion], cards.exhaustion_penalty(creature, rules)
        ruling = "only-a-jack" if first_only else ""
        fold.tell(creature, Exhausted(card, penalty, ruling=ruling))


def replace_card(fold: Fold, event: CardReplaced) -> None:
    """The timeline has already handed the card to its blow. This only notices if the blow is gone."""
    creature = fold.creature(event.who)
    if fold.scene.entry not in creature.awaited_draws:
        raise Impossible(f"entry {event.entry} no longer strikes {creature.name}")
    creature.awaited_draws = tuple(draw for draw in creature.awaited_draws if draw != fold.scene.entry)
    fold.tell(creature, Redrawn(event.entry, fold.state.rules.location(event.card).part))


def spend(fold: Fold, event: Spent) -> None:
    if not event.with_save:
        pay(fold, fold.living(event.who), event.amount, event.on)


def pay(fold: Fold, creature: Creature, amount: int, on: str | None) -> None:
    name = creature.name
    if creature.sheet.kind != "pc":
        raise Impossible(
            f"{name} is no player character, and only they spend HP", "Use `hit` for other losses."
        )
    if creature.state != "up":
        raise Impossible(f"{name} is unconscious and cannot spend HP", "Record the roll without a spend.")
    if creature.pool:
        raise Impossible(f"{name} cannot spend HP from inside a pool", "Use `pool NAME --leave` first.")
    if (cap := fold.state.rules.luck_cap) is not None and amount > cap:
        raise Impossible(
            f"one roll may take at most {cap} HP, under luck-cap={cap}", "Spend less, or nothing."
        )
    if amount >= creature.hp:
        most = f"Spend {creature.hp - 1} at most." if creature.hp > 1 else "There is nothing left to spend."
        raise Impossible(f"{name} has {creature.hp} HP and must keep at least 1", most)
    fold.change_hp(creature, -amount, LuckSpent(on))
    if cards.below_half(creature):
        _exhaust(fold, creature, first_only=True)
