"""Healing that comes by itself: days of rest, other time, the week after a fall, herbs and regeneration."""

from projections.engine.clock import DAY
from projections.engine.context import Fold
from projections.engine.events import HerbsBegun
from projections.engine.state import Convalescence, Creature
from projections.engine.timers import Herbs
from projections.engine.trace import HerbsTaken, Mended, NoHealing, Regenerated
from projections.rules import healing


def can_heal(creature: Creature) -> bool:
    return not (creature.death or creature.bleeding or creature.pool)


def is_healing(creature: Creature) -> bool:
    return creature.wounds > 0 and can_heal(creature)


def begin_rest(fold: Fold, creature: Creature) -> bool:
    """Whether the day counts as rest."""
    if can_heal(creature):
        return True
    if not creature.death:
        fold.tell(creature, NoHealing(because="pool" if creature.pool else "bleeding", rule="rest"))
    return False


def count_unrested(creature: Creature, rounds: int) -> int:
    """Other time spent wounded adds up. Gives how many of those rounds pass before it makes up a day."""
    if is_healing(creature):
        rounds = min(rounds, DAY - creature.unrested_rounds)
        creature.unrested_rounds += rounds
    return rounds


def heal_if_due(fold: Fold, creature: Creature, is_rested: bool) -> None:
    """After a day of rest, or a day's worth of other time."""
    if is_rested:
        _finish_day(fold, creature, rested=True)
    elif creature.unrested_rounds == DAY:
        creature.unrested_rounds = 0
        _finish_day(fold, creature, rested=False)


def _finish_day(fold: Fold, creature: Creature, rested: bool) -> None:
    if not is_healing(creature):
        return
    if creature.convalescence:
        _convalesce(fold, creature, creature.convalescence, rested)
    elif rested:
        _heal_with_rest(fold, creature, Mended(rule="rest"))
    else:
        _heal_without_rest(fold, creature, Mended(rule="no-rest"))


def _convalesce(fold: Fold, creature: Creature, week: Convalescence, rested: bool) -> None:
    """Only the last day heals, and as a day of rest only if they all were."""
    days, house = fold.state.rules.convalescence, fold.house("convalescence")
    week.days += 1
    week.all_rest &= rested
    if week.days < days:
        fold.tell(creature, NoHealing(week.days, days, ruling="first-week", house=house))
        return
    creature.convalescence = None
    heal = _heal_with_rest if week.all_rest else _heal_without_rest
    heal(fold, creature, Mended(days, rule="convalescence", house=house))


def _heal_with_rest(fold: Fold, creature: Creature, step: Mended) -> None:
    rules, sheet = fold.state.rules, creature.sheet
    bonus, is_assumed = rules.con_bonus(sheet), sheet.con is not None and sheet.con_bonus is None
    amount = rules.rest + bonus
    step.house += fold.house("rest", "con-bonus") if is_assumed else fold.house("rest")
    if amount < 1:
        step.ruling = "at-least-one"
    elif is_assumed and bonus and not rules.con_bonuses:
        step.ruling = "con-bonus"
    healing.mend(fold, creature, max(1, amount), step)


def _heal_without_rest(fold: Fold, creature: Creature, step: Mended) -> None:
    step.house += fold.house("no-rest")
    if amount := fold.state.rules.no_rest:
        healing.mend(fold, creature, amount, step)
    else:
        fold.tell(creature, NoHealing(because="no-rest", rule="no-rest", house=step.house))


def begin_herbs(fold: Fold, event: HerbsBegun) -> None:
    creature = fold.living(event.who)
    replaces = creature.herbs is not None
    creature.stop(creature.herbs)
    creature.start(Herbs(fold.scene.entry, creature.clock + DAY, event.days))
    fold.tell(creature, HerbsTaken(event.days, replaces, ruling="one-course" if replaces else ""))


def take_herbs(fold: Fold, creature: Creature, course: Herbs) -> None:
    course.due_at += DAY
    course.days_left -= 1
    if not course.days_left:
        creature.stop(course)
    if is_healing(creature):
        healing.mend(fold, creature, 1, Mended(rule="herbs"))


def is_regenerating(creature: Creature) -> bool:
    """Wounds close by themselves, but for those of fire and acid."""
    return bool(creature.sheet.regenerates) and creature.wounds > creature.burns and not creature.death


def regenerate(fold: Fold, creature: Creature) -> None:
    if is_regenerating(creature):
        amount = min(creature.sheet.regenerates or 0, creature.wounds - creature.burns)
        healing.mend(fold, creature, amount, Regenerated(ruling="regeneration", house=fold.house("burns")))
