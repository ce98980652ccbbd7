"""A creature's HP, and the wound cards, exhaustion cards and penalties that follow them."""

from projections.engine.context import Fold
from projections.engine.state import Creature
from projections.engine.trace import (
    Arrived,
    CardChanged,
    Exhausted,
    NoFurtherCard,
    RaisedFromDeath,
    Step,
    Struck,
)
from projections.rulebook.rulebook import Rulebook
from projections.rulebook.tables import DEADLY, FACES, MAJOR, MINOR, NEAR_MISS, SERIOUS

ACE = FACES.index("A")


def change_hp(fold: Fold, creature: Creature, change: int, step: Step, max_change: int = 0) -> None:
    """The only place where HP change. The wound card follows them."""
    if change < 0 and creature.hp == creature.max_hp:
        creature.hurt_in = fold.scene.entry
    held = wound_penalty(creature, fold.state.rules)
    creature.hp += change
    creature.max_hp += max_change
    step.change = change
    fold.tell(creature, step)
    # A blow names its card itself, and a newcomer has none to change.
    if type(step) not in (Struck, Arrived):
        holds = wound_penalty(creature, fold.state.rules)
        if holds != held or (holds and type(step) is RaisedFromDeath):
            fold.tell(creature, CardChanged(FACES[holds], holds))


def band(hp: int, max_hp: int) -> int:
    # Compared in quarters, so that nothing is rounded.
    quarters = 4 * hp
    if quarters > 3 * max_hp:
        return NEAR_MISS
    if quarters > 2 * max_hp:
        return MINOR
    if quarters > max_hp:
        return MAJOR
    return SERIOUS if hp >= 0 else DEADLY


def below_half(creature: Creature) -> bool:
    return 2 * creature.hp < creature.max_hp


def marks(creature: Creature) -> tuple[int, bool, bool]:
    """All that the rules ask of HP above 0. While these stay the same, so do its cards."""
    return band(creature.hp, creature.max_hp), below_half(creature), creature.hp >= creature.max_hp


def wound_penalty(creature: Creature, rules: Rulebook) -> int:
    system = rules.wound_system(creature.sheet)
    if system == "basic" or creature.death:
        return 0
    reached = band(creature.hp, creature.max_hp)
    # Expert has no Ace.
    return SERIOUS if reached == DEADLY and system == "expert" else reached


def wound_card(creature: Creature, rules: Rulebook) -> str | None:
    return FACES[wound_penalty(creature, rules)]


def exhaustion_penalty(creature: Creature, rules: Rulebook) -> int:
    if rules.exhaustion == "cards":
        return min(creature.exhaustion, rules.exhaustion_ace)
    if rules.exhaustion == "flat" and below_half(creature) and not creature.death:
        return 2 if creature.was_below_zero else 1
    return 0


def deal_exhaustion(fold: Fold, creature: Creature, first_only: bool) -> None:
    """The next card, to one who is below half. With `first_only`, a Jack or nothing."""
    rules = fold.state.rules
    if rules.exhaustion != "cards" or not below_half(creature) or creature.exhaustion == ACE:
        return
    if first_only and creature.exhaustion:
        fold.tell(creature, NoFurtherCard(ruling="only-a-jack"))
        return
    creature.exhaustion += 1
    creature.exhausted_in = fold.scene.entry
    penalty = exhaustion_penalty(creature, rules)
    ruling = "only-a-jack" if first_only else "exhaustion-ace" if creature.exhaustion == ACE else ""
    fold.tell(creature, Exhausted(FACES[creature.exhaustion], penalty, ruling=ruling))


def discard_exhaustion(fold: Fold, creature: Creature) -> None:
    if creature.exhaustion:
        creature.exhaustion = 0
        fold.tell(creature, Exhausted(None, 0))


def penalty(creature: Creature, rules: Rulebook) -> int:
    """What comes off every roll. A bonus can take it below 0."""
    return cards_penalty(creature, rules) + sum(each.penalty - each.bonus for each in creature.records())


def cards_penalty(creature: Creature, rules: Rulebook) -> int:
    wound, exhaustion = wound_penalty(creature, rules), exhaustion_penalty(creature, rules)
    return wound + exhaustion if rules.stacking == "sum" else max(wound, exhaustion)
