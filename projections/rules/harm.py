"""Damage of any kind, and harm: damage that is no blow, and so brings no card and no save."""

from projections.engine.context import Fold
from projections.engine.events import Blow, Harm
from projections.engine.state import Creature, MadeSave
from projections.engine.trace import Halved, Harmed, Shielded, Step
from projections.rules import bleed_out, cards, pools


def hurt(fold: Fold, event: Harm) -> None:
    creature = fold.living(event.who)
    step = Harmed(None, event.source, event.dice, by_id=event.by)
    do_harm(fold, creature, after_saves(fold, creature, event, event.amount), step)


def do_harm(fold: Fold, creature: Creature, amount: int, step: Harmed) -> None:
    step.ruling = "harm"
    lose_hp(fold, creature, damage_taken(fold, creature, amount), step, step.condition or "harm", step.source)


def damage_taken(fold: Fold, creature: Creature, amount: int) -> int:
    """Every blow, harm, attack and tick passes through here, so a rule that lessens damage goes here."""
    return _past_temp_hp(fold, creature, amount)


def after_saves(fold: Fold, creature: Creature, event: Blow, amount: int) -> int:
    if event.half:
        fold.tell(creature, Halved(amount, amount // 2, ruling="half"))
        amount //= 2
    if event.save and (save := _use_save(fold, creature)) and save.passed:
        left = amount // 2 if event.save == "half" else 0
        fold.tell(creature, Halved(amount, left, save.entry, ruling="half", unseen=save.secret))
        return left
    return amount


def _use_save(fold: Fold, creature: Creature) -> MadeSave | None:
    if save := creature.unused_save():
        save.used_in = fold.scene.entry
    elif not fold.scene.upheld:
        fold.find("unsaved", creature.id, f"{creature.name} has no save for it, and takes the full damage")
    return save


def _past_temp_hp(fold: Fold, creature: Creature, amount: int) -> int:
    """What is left once temporary HP have taken their share, from the oldest."""
    for name, held in creature.conditions.items():
        if absorbed := min(amount, held.temp_hp):
            held.temp_hp -= absorbed
            amount -= absorbed
            fold.tell(creature, Shielded(name, absorbed, held.temp_hp, ruling="temp-hp", unseen=held.secret))
    return amount


def lose_hp(
    fold: Fold,
    creature: Creature,
    amount: int,
    step: Step,
    cause: str,
    source: str | None,
    max_change: int = 0,
) -> None:
    cards.change_hp(fold, creature, -amount, step, max_change)
    if not amount:
        return
    if source and fold.state.rules.is_burn(source):
        creature.burns += amount
    pools.forfeit(fold, creature)
    bleed_out.after_loss(fold, creature, cause, source)
