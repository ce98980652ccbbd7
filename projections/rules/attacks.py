"""Attacks and clashes in the Advantage Dice System."""

from projections.engine.context import Fold
from projections.engine.events import Attacked, Blow, Clashed
from projections.engine.findings import Impossible
from projections.engine.state import Creature
from projections.engine.trace import AttackRolled, ClashRolled, DamageRolled
from projections.rulebook.sheet import DicePool
from projections.rules import parties, wounds


def pool_dice(pool: DicePool) -> str:
    """Each die by name, since `2d8` elsewhere means a sum."""
    return ",".join(f"d{sides}" for sides in pool)


def damage_dealt(roll: int, margin: int, armour: int) -> int:
    return max(0, roll + margin - armour)


def attack(fold: Fold, event: Attacked) -> None:
    target, attacker = fold.living(event.who), _fighter(fold, event.by, event.who)
    parties.require_together(attacker, target)
    _require(fold, target, "defence")
    roll, defence = _result(fold, attacker, "attack"), _result(fold, target, "defence")
    if roll is None or defence is None:
        return
    fold.tell(target, AttackRolled(roll >= defence, roll, defence, by_id=attacker.id))
    if roll >= defence:
        _wound(fold, attacker, target, roll - defence)


def clash(fold: Fold, event: Clashed) -> None:
    first, second = _fighter(fold, event.who, event.other), _fighter(fold, event.other, event.who)
    parties.require_together(first, second)
    ours, theirs = _result(fold, first, "attack"), _result(fold, second, "attack")
    if ours is None or theirs is None:
        return
    fold.tell(first, ClashRolled(ours, theirs, by_id=second.id))
    if ours >= theirs:
        _wound(fold, first, second, ours - theirs)
    if theirs >= ours:
        _wound(fold, second, first, theirs - ours)


def _fighter(fold: Fold, who: str, foe: str) -> Creature:
    fighter = fold.living(who)
    if who == foe:
        raise Impossible(f"{fighter.name} cannot be on both sides", "Name two creatures.")
    if fighter.state != "up":
        raise Impossible(f"{fighter.name} is unconscious and cannot attack", "Name another attacker.")
    _require(fold, fighter, "attack")
    _require(fold, fighter, "damage")
    return fighter


def _require(fold: Fold, creature: Creature, question: str) -> None:
    if getattr(creature.sheet, question) is None and not fold.recorded_roll(creature, question):
        raise Impossible(
            f"{creature.name} has no {question} pool",
            f"Give one with `set NAME {question}=POOL --why TEXT`, or type the result with --{question} N.",
        )


def _result(fold: Fold, creature: Creature, question: str) -> int | None:
    pool: DicePool | int | None = getattr(creature.sheet, question)
    if isinstance(pool, tuple):
        return fold.roll(creature, question, pool_dice(pool))
    return fold.roll(creature, question, "") if fold.recorded_roll(creature, question) else pool or 0


def _wound(fold: Fold, attacker: Creature, target: Creature, margin: int) -> None:
    roll, armour = _result(fold, attacker, "damage"), _result(fold, target, "armour")
    if roll is not None and armour is not None:
        fold.tell(target, DamageRolled(roll, margin, armour, ruling="attack-damage"))
        wounds.strike(fold, target, Blow(target.id, damage_dealt(roll, margin, armour), attacker.id))
