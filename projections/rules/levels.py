"""Maximum HP: Bhakashal's class table and hit dice, and the Advantage Dice System's tiers and talents."""

from collections.abc import Callable

from msgspec.structs import replace

from projections.engine.context import Fold
from projections.engine.events import Levelled, LevelsLost
from projections.engine.findings import Impossible
from projections.engine.state import Creature
from projections.engine.trace import LevelGained, LevelLost
from projections.rulebook.rulebook import Rulebook
from projections.rulebook.sheet import Sheet, Talent
from projections.rulebook.tables import (
    BEST_SAVE,
    LAST_LEVEL_WITH_HP,
    LEVEL_0_HP,
    MOST_HIT_DICE,
    TOP_TIER_LEVEL,
)
from projections.rules import bleed_out, cards, harm, healing


def average(hit_die: int) -> int:
    return hit_die // 2 + 1


def class_hp(rules: Rulebook, sheet: Sheet) -> dict[int, int]:
    """What the class table gives for each level up to the sheet's. Empty for one who does not go by it."""
    if rules.hp != "class":
        return {}
    if sheet.level == 0:
        return {0: LEVEL_0_HP}
    record = rules.class_record(sheet)
    if record.hit_die or not record.hp:
        return {}
    return {1: record.hp} | {
        level: (record.hp_per_level or 0) if level <= LAST_LEVEL_WITH_HP else 0
        for level in range(2, sheet.level + 1)
    }


def class_house_rules(rules: Rulebook, sheet: Sheet) -> tuple[str, ...]:
    """Its class, if the house has changed the HP that the table gives it."""
    is_changed = class_hp(rules, sheet) != class_hp(Rulebook(), sheet)
    return rules.house(f"classes.{rules.class_of(sheet)}") if is_changed else ()


def tier(level: int) -> int:
    return (level + 3) // 4


def talent_hp(talent: Talent) -> int:
    return talent.tier * talent.hp_per_tier


def best_talents(sheet: Sheet) -> list[Talent]:
    return list({talent.type: talent for talent in sorted(sheet.talents, key=talent_hp)}.values())


def tier_hp(sheet: Sheet) -> int:
    return sheet.level + tier(sheet.level) ** 2 + sum(map(talent_hp, best_talents(sheet)))


def check_tier_level(name: str, level: int) -> None:
    if not 1 <= level <= TOP_TIER_LEVEL:
        raise Impossible(
            f"{name} cannot be level {level}", f"Advantage Dice levels run from 1 to {TOP_TIER_LEVEL}."
        )


def gain_level(fold: Fold, event: Levelled) -> None:
    creature = fold.living(event.who)
    sheet = replace(creature.sheet, level=creature.sheet.level + 1)
    rules, roll, ruling = fold.state.rules, None, ""
    house: tuple[str, ...] = ()
    if rules.hp == "tier":
        check_tier_level(creature.name, sheet.level)
        gain, rule = tier_hp(sheet) - tier_hp(creature.sheet), "tier-hp"
    elif event.roll is None and not event.average and (given := _class_gain(rules, sheet)) is not None:
        gain, rule, house = given, "level", class_house_rules(rules, sheet)
    else:
        rerolls = sheet.level > MOST_HIT_DICE
        roll = _hit_dice_roll(fold, event, creature, MOST_HIT_DICE if rerolls else 1)
        gain, rule = max(0, roll - creature.max_hp) if rerolls else roll, "level"
        ruling = "reroll" if rerolls else "average" if event.average else ""
    if rules.hp != "tier":
        sheet = _with_saves(sheet, lambda target: target - 1 if target > BEST_SAVE else target)
    creature.sheet, creature.has_level, creature.level_gains[sheet.level] = sheet, True, gain
    cards.change_hp(
        fold,
        creature,
        gain,
        LevelGained(sheet.level, roll, sheet.save, rule=rule, ruling=ruling, house=house),
        max_change=gain,
    )
    healing.after_gain(fold, creature)


def _class_gain(rules: Rulebook, sheet: Sheet) -> int | None:
    """On reaching the sheet's level. One of level 0 gains none."""
    return 0 if rules.hp == "class" and sheet.level == 1 else class_hp(rules, sheet).get(sheet.level)


def _with_saves(sheet: Sheet, change: Callable[[int], int]) -> Sheet:
    by_kind = {kind: change(target) for kind, target in sheet.save_vs.items()}
    return replace(sheet, save=sheet.save and change(sheet.save), save_vs=by_kind)


def _hit_dice_roll(fold: Fold, event: Levelled, creature: Creature, count: int) -> int:
    die = creature.sheet.hit_die
    dice = f"{count}d{die}" if count > 1 else f"d{die}"
    if event.average and count > 1:
        raise Impossible(
            f"from level 6 {creature.name} rerolls all five hit dice, with no average",
            f"Give the total of {dice}, or leave it out and the ledger rolls.",
        )
    if event.average:
        return average(die)
    if event.roll is None:
        return fold.roll(creature, "hit-dice", dice) or 0
    if not count <= event.roll <= count * die:
        raise Impossible(
            f"{creature.name} rolls {dice} for this level, which cannot show {event.roll}",
            f"Give {count} to {count * die}, or use `set NAME max_hp=N --why TEXT`.",
        )
    return event.roll


def has_hit_dice(sheet: Sheet) -> bool:
    """A die a level, to fall back on for a newcomer whose HP were not given."""
    return sheet.kind != "monster" and sheet.level > 0


def counts_talents(rules: Rulebook) -> bool:
    return rules.hp == "tier"


def starting_dice(sheet: Sheet) -> str:
    """A die a level up to five. Each later level rerolls them, and the best total stands."""
    count = min(sheet.level, MOST_HIT_DICE)
    return ",".join([f"{count}d{sheet.hit_die}"] * (1 + sheet.level - count))


def starting_average(sheet: Sheet) -> int:
    return min(sheet.level, MOST_HIT_DICE) * average(sheet.hit_die)


def lose_levels(fold: Fold, event: LevelsLost) -> None:
    creature = fold.living(event.who)
    if creature.sheet.level == 0:
        raise Impossible(f"{creature.name} is level 0, and so has none to lose", "Use `hurt` or `kill`.")
    if not creature.has_level:
        raise Impossible(
            f"{creature.name} was given no level, and so has none to lose",
            "Give one with `set NAME level=N --why TEXT`, or use `hurt` or `kill`.",
        )
    for _ in range(event.levels):
        if creature.sheet.level == 1:
            bleed_out.die(fold, creature, "level-drain", "level-drain", "level-drain")
        else:
            _lose_level(fold, creature)
        if creature.death:
            return


def _lose_level(fold: Fold, creature: Creature) -> None:
    level, sheet = creature.sheet.level, replace(creature.sheet, level=creature.sheet.level - 1)
    by_dice = average(sheet.hit_die) if level <= MOST_HIT_DICE else 0
    gave = creature.level_gains.pop(level, class_hp(fold.state.rules, creature.sheet).get(level, by_dice))
    if fold.state.rules.hp == "tier":
        gave = tier_hp(creature.sheet) - tier_hp(sheet)
    else:
        sheet = _with_saves(sheet, lambda target: target + 1)
    creature.sheet, loss = sheet, min(gave, creature.max_hp - 1)
    step = LevelLost(sheet.level, sheet.save, ruling="level-drain")
    harm.lose_hp(fold, creature, loss, step, "level-drain", None, max_change=-loss)
