"""Saving throws, and the consequences of failing one that a wound called for."""

from collections.abc import Iterable
from typing import NamedTuple

from projections.engine.context import Fold
from projections.engine.dice import Dice, dice_of, span_of
from projections.engine.events import Saved
from projections.engine.findings import Impossible
from projections.engine.state import Creature, MadeSave, OwedSave
from projections.engine.trace import SaveMade, Spared
from projections.rulebook.records import DEAD, ConditionRecord
from projections.rulebook.rulebook import Rulebook, save_target
from projections.rules import bleed_out, cards, conditions, luck, secrets

# The question for a `--lasts` that no consequence had asked for when it was typed.
SPARE_DIE = "lasts"
# The largest die that the games' own consequences roll.
SPARE_DICE = "d8"


class Unsaved(NamedTuple):
    """Those who have yet to save for half, by who rolls for them."""

    by_ledger: list[Creature]
    by_table: list[Creature]


def answered(creature: Creature, against: str | None) -> OwedSave | None:
    """A roll answers the oldest save that is owed, unless it says what else it is against."""
    return creature.owed[0] if creature.owed and not against else None


def lasting_die(rules: Rulebook, owed: OwedSave | None) -> tuple[str, Dice]:
    """The question that a typed length answers, and its dice: the first consequence that rolls for one."""
    for name in consequences_of(owed) if owed else ():
        length = lasts(rules.condition(name))
        if length and (dice := span_of(length).units).terms:
            return name, dice
    return SPARE_DIE, dice_of(SPARE_DICE)


def unsaved(targets: Iterable[Creature], against: str) -> Unsaved:
    """The ledger rolls for the referee's own creatures that have a target, and never for a player."""
    found = Unsaved([], [])
    for each in targets:
        if not (each.unused_save() or each.death):
            is_ledgers = each.sheet.kind != "pc" and save_target(each.sheet, against)
            (found.by_ledger if is_ledgers else found.by_table).append(each)
    return found


def consequences_of(owed: OwedSave) -> tuple[str, ...]:
    if owed.location is None:
        return ()
    return owed.location.death if owed.against == "death" else owed.location.paralysis


def lasts(record: ConditionRecord) -> str | None:
    return record.lasts or record.duration


def roll_needed(creature: Creature, owed: OwedSave) -> int | None:
    """On the bare d20. None where the sheet has no target."""
    target = save_target(creature.sheet, owed.against)
    return target and target + owed.penalty


def save(fold: Fold, event: Saved) -> None:
    creature, rules = fold.living(event.who), fold.state.rules
    owed = None if event.blow is None else _owed(creature, event)
    target = event.target if event.target is not None else save_target(creature.sheet, event.against)
    if event.declared is None and target is None:
        raise Impossible(f"{creature.name} has no save target", "Say `pass` or `fail`, or give --target N.")
    deadly = owed is not None and owed.against == "death"
    # Taken first: the roll does not suffer what the spend brings on.
    penalty = owed.penalty if owed else cards.penalty(creature, rules)
    if spent := luck.spent_on_save(fold, creature, deadly):
        luck.pay(fold, creature, spent, "save", event.secret)

    lacking = None if event.roll is None or target is None else target - (event.roll + spent - penalty)
    passed = event.declared == "pass" if lacking is None else lacking <= 0
    creature.saves.append(
        MadeSave(fold.scene.entry, passed, lacking, owed.against if owed else None, secret=event.secret)
    )
    part = owed.location.part if owed and owed.location else None
    step = SaveMade(event.against, passed, part, event.roll, target, spent, penalty, event.dice)
    step.unseen = event.secret
    step.secret_penalty = owed.secret_penalty if owed else secrets.secret_penalty(creature)
    step.house = fold.house(f"locations.{owed.card}") if owed else ()
    if lacking and not (passed or deadly):
        step.price = luck.price(rules, creature, lacking, spent)
    fold.tell(creature, step)
    if owed:
        creature.owed.remove(owed)
        for consequence in () if passed else consequences_of(owed):
            if not creature.death:
                _suffer(fold, creature, consequence, part)


def _owed(creature: Creature, event: Saved) -> OwedSave:
    for owed in creature.owed:
        if (owed.entry, owed.against) == (event.blow, event.against):
            return owed
    raise Impossible(f"{creature.name} owes no save against {event.against} for entry {event.blow}")


def _suffer(fold: Fold, creature: Creature, name: str, part: str | None) -> None:
    record = fold.state.rules.condition(name)
    if name == DEAD:
        bleed_out.die(fold, creature, f"{part} wound", "consequence")
    elif "healing" in record.ended_by and not creature.wounds:
        fold.tell(creature, Spared(name, ruling="injuries"))
    elif not (length := lasts(record)):
        conditions.suffer(fold, creature, name, None, "consequence")
    elif rounds := conditions.roll_duration(fold, creature, _question(fold, creature, name, length), length):
        conditions.suffer(fold, creature, name, rounds, "consequence")


def _question(fold: Fold, creature: Creature, condition: str, length: str) -> str:
    spare, dice = fold.recorded_roll(creature, SPARE_DIE), span_of(length).units
    fits = (
        spare and dice.lowest <= spare.value <= dice.highest and not fold.recorded_roll(creature, condition)
    )
    return SPARE_DIE if fits else condition
