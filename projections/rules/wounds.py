"""Wounds: blows, the cards and saves that they bring, and HP spent as luck."""

from typing import Any

from projections.engine.context import Fold
from projections.engine.events import Blow, CardReplaced, Spent
from projections.engine.state import Creature, OwedSave
from projections.engine.trace import Impossible
from projections.rulebook import BAND_NAMES, DEADLY, FACES, NEAR_MISS, SERIOUS
from projections.rules import bleed_out, cards, conditions, pools

ACE = FACES.index("A")


def strike(fold: Fold, event: Blow) -> None:
    land(fold, fold.living(event.who), event.amount, event.by, event.dice)


def land(fold: Fold, creature: Creature, amount: int, by: str | None, dice: str | None = None) -> None:
    rules, scene = fold.state.rules, fold.scene
    creature.last_blow = scene.entry
    if scene.draws:
        creature.awaited_draws += tuple(draw for who, draw in scene.draws if who == creature.id)
    system = cards.wound_system(creature, rules)
    band, location, drawn_by = NEAR_MISS, None, None
    if amount and system != "basic":
        band = cards.band(creature.hp - amount, creature.max_hp)
        if band != NEAR_MISS or system == "expert":
            location, drawn_by = fold.location(creature)

    facts: dict[str, Any] | None = None
    if fold.trace is not None:
        facts = {"location": location, "drawn_by": drawn_by, "dice": dice}
        facts |= {"by": by and fold.name_of(by), "by_id": by}
        facts["band"] = BAND_NAMES[band] if system == "advanced" else None
    fold.change_hp(creature, -amount, "blow", "blow" if system == "basic" else "band", facts)
    if fold.trace is not None:
        step = fold.trace[-1]
    if amount:
        _follow_blow(fold, creature, system, band, location)
    if fold.trace is not None:
        held = cards.wound_penalty(creature, rules)
        step.facts |= {"card": FACES[held], "penalty": held, "fatal": creature.death is not None}
        step.ruling = "ace" if held == DEADLY else ""


def _follow_blow(fold: Fold, creature: Creature, system: str, band: int, location: str | None) -> None:
    hp = creature.hp
    if creature.pool:
        pools.forfeit(fold, creature)
    if hp <= 0:
        was_lying = creature.fell_in
        bleed_out.after_loss(fold, creature, "blow")
        if creature.death:
            return
        if system == "expert" and hp < 0 and location and not was_lying:
            conditions.suffer(fold, creature, f"weak-{location}", None, "weak-part")
    if 2 * hp < creature.max_hp:
        _exhaust(fold, creature, first_only=hp < 0)
    if band >= SERIOUS and system == "advanced":
        against = "death" if band == DEADLY else "paralysis"
        penalty = cards.penalty(creature, fold.state.rules)
        creature.owed.append(OwedSave(fold.scene.entry, fold.state.clock, against, location, penalty))
        target = creature.sheet.save
        fold.tell(creature, "owed", "save", against=against, needs=target and target + penalty)


def _exhaust(fold: Fold, creature: Creature, first_only: bool) -> None:
    rules = fold.state.rules
    if rules.exhaustion != "cards" or creature.exhaustion == ACE:
        return
    if first_only and creature.exhaustion:
        fold.tell(creature, "no-card", "exhaustion", "only-a-jack")
        return
    creature.exhaustion += 1
    creature.exhausted_in = fold.scene.entry
    if fold.trace is not None:
        card, penalty = FACES[creature.exhaustion], cards.exhaustion_penalty(creature, rules)
        ruling = "only-a-jack" if first_only else ""
        fold.tell(creature, "exhaustion", "exhaustion", ruling, card=card, penalty=penalty)


def replace_card(fold: Fold, event: CardReplaced) -> None:
    """The timeline has already handed the card to its blow. This only notices if the blow is gone."""
    creature = fold.creature(event.who)
    if fold.scene.entry not in creature.awaited_draws:
        raise Impossible(f"entry {event.entry} no longer strikes {creature.name}")
    creature.awaited_draws = tuple(draw for draw in creature.awaited_draws if draw != fold.scene.entry)
    fold.tell(creature, "redrawn", "location", blow=event.entry, number=event.card)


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
    if amount >= creature.hp:
        most = f"Spend {creature.hp - 1} at most." if creature.hp > 1 else "There is nothing left to spend."
        raise Impossible(f"{name} has {creature.hp} HP and must keep at least 1", most)
    fold.change_hp(creature, -amount, "spent", "spend", {"on": on})
    if cards.below_half(creature):
        _exhaust(fold, creature, first_only=True)
