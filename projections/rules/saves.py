"""Saving throws, and the consequences of failing one that a wound called for."""

from projections.engine.context import Fold
from projections.engine.events import Saved, Spent
from projections.engine.findings import Impossible
from projections.engine.state import Creature, OwedSave
from projections.engine.trace import SaveMade, Spared
from projections.rulebook import CONSEQUENCES, DEAD, Consequence
from projections.rules import bleed_out, cards, conditions, wounds

# The question for a `--lasts` that no consequence had asked for when it was typed.
SPARE_DIE = "lasts"


def consequences_of(owed: OwedSave) -> tuple[Consequence, ...]:
    return CONSEQUENCES[owed.against][owed.location] if owed.location else ()


def save(fold: Fold, event: Saved) -> None:
    creature = fold.living(event.who)
    owed = None if event.blow is None else _owed(creature, event)
    target = event.target if event.target is not None else creature.sheet.save
    if event.declared is None and target is None:
        raise Impossible(f"{creature.name} has no save target", "Say `pass` or `fail`, or give --target N.")
    spent = sum(each.amount for each in fold.scene.events if isinstance(each, Spent) and each.with_save)
    if spent and owed and owed.against == "death":
        raise Impossible("a deadly wound's save cannot be bought", "Record it without --spend.")
    # Taken first: the roll does not suffer what the spend brings on.
    penalty = owed.penalty if owed else cards.penalty(creature, fold.state.rules)
    if spent:
        wounds.pay(fold, creature, spent, "save")

    if event.roll is None or target is None:
        passed = event.declared == "pass"
    else:
        passed = event.roll + spent - penalty >= target
    location = owed.location if owed else None
    fold.tell(
        creature, SaveMade(event.against, passed, location, event.roll, target, spent, penalty, event.dice)
    )
    if owed:
        creature.owed.remove(owed)
        for consequence in () if passed else consequences_of(owed):
            _suffer(fold, creature, consequence, owed)


def _owed(creature: Creature, event: Saved) -> OwedSave:
    for owed in creature.owed:
        if (owed.entry, owed.against) == (event.blow, event.against):
            return owed
    raise Impossible(f"{creature.name} owes no save against {event.against} for entry {event.blow}")


def _suffer(fold: Fold, creature: Creature, consequence: Consequence, owed: OwedSave) -> None:
    name, die, unit_rounds = consequence
    if consequence == DEAD:
        bleed_out.die(fold, creature, f"{owed.location} wound", "consequence")
    elif conditions.heals_with_wounds(name) and not creature.wounds:
        fold.tell(creature, Spared(name, ruling="injuries"))
    elif not die:
        conditions.suffer(fold, creature, name, unit_rounds or None, "consequence")
    elif (units := _duration(fold, creature, name, die)) is not None:
        conditions.suffer(fold, creature, name, units * unit_rounds, "consequence")


def _duration(fold: Fold, creature: Creature, condition: str, die: int) -> int | None:
    spare = fold.recorded_roll(creature, SPARE_DIE)
    fits = spare and spare.value <= die and not fold.recorded_roll(creature, condition)
    return fold.roll(creature, SPARE_DIE if fits else condition, f"d{die}")
