"""The cards and penalties that follow from a creature's HP."""

from projections.engine.state import Creature
from projections.rulebook.rulebook import Rulebook
from projections.rulebook.tables import DEADLY, FACES, MAJOR, MINOR, NEAR_MISS, SERIOUS


def wound_system(creature: Creature, rules: Rulebook) -> str:
    sheet = creature.sheet
    return sheet.wounds or (rules.wounds if sheet.kind == "pc" else "basic")


def has_hidden_hp(creature: Creature, rules: Rulebook) -> bool:
    return creature.sheet.kind != "pc" or wound_system(creature, rules) == "advanced"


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


def wound_penalty(creature: Creature, rules: Rulebook) -> int:
    system = wound_system(creature, rules)
    if system == "basic" or creature.death:
        return 0
    return min(band(creature.hp, creature.max_hp), DEADLY if system == "advanced" else SERIOUS)


def wound_card(creature: Creature, rules: Rulebook) -> str | None:
    return FACES[wound_penalty(creature, rules)]


def exhaustion_penalty(creature: Creature, rules: Rulebook) -> int:
    if rules.exhaustion == "cards":
        return min(creature.exhaustion, int(rules.exhaustion_ace))
    if rules.exhaustion == "flat" and below_half(creature) and not creature.death:
        return 2 if creature.was_below_zero else 1
    return 0


def penalty(creature: Creature, rules: Rulebook) -> int:
    """What comes off every roll. A bonus can take it below 0."""
    return cards_penalty(creature, rules) + sum(each.penalty - each.bonus for each in creature.records())


def cards_penalty(creature: Creature, rules: Rulebook) -> int:
    wound, exhaustion = wound_penalty(creature, rules), exhaustion_penalty(creature, rules)
    return wound + exhaustion if rules.stacking == "sum" else max(wound, exhaustion)
