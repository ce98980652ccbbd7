"""Natural healing: days of rest, other time, the week after a fall, and herbs."""

from projections.engine.clock import DAY
from projections.engine.context import Fold
from projections.engine.events import HerbsBegun
from projections.engine.state import Convalescence, Creature
from projections.engine.timers import Herbs
from projections.engine.trace import HerbsTaken, Mended, NoHealing, WeekBegun


def can_heal(creature: Creature) -> bool:
    return not (creature.bleeding or creature.pool or creature.death)


def is_healing(creature: Creature) -> bool:
    return creature.hp < creature.max_hp - creature.drained and can_heal(creature)


def begin_convalescence(fold: Fold, creature: Creature) -> None:
    held, days = creature.convalescence, fold.state.rules.convalescence
    creature.unrested_rounds = 0
    if days <= 1:
        return
    if held is None or held.days:
        fold.tell(
            creature,
            WeekBegun(held is not None, days, ruling="first-week", house=fold.house("convalescence")),
        )
    creature.convalescence = Convalescence(fold.scene.entry)


def reset(creature: Creature) -> None:
    creature.convalescence = None
    creature.unrested_rounds = 0


def finish_day(fold: Fold, creature: Creature, rested: bool, step: Mended) -> int:
    """What a finished day of healing gives. `step` is told why."""
    if week := creature.convalescence:
        days = fold.state.rules.convalescence
        week.days += 1
        week.all_rest &= rested
        step.days, step.rule, step.house = days, "convalescence", fold.house("convalescence")
        if week.days < days:
            fold.tell(creature, NoHealing(week.days, days, ruling="first-week", house=step.house))
            return 0
        creature.convalescence, rested = None, week.all_rest
    else:
        step.rule = "rest" if rested else "no-rest"
    return _with_rest(fold, creature, step) if rested else _without_rest(fold, creature, step)


def _with_rest(fold: Fold, creature: Creature, step: Mended) -> int:
    rules, sheet = fold.state.rules, creature.sheet
    bonus = rules.con_bonus(sheet)
    amount = rules.rest + bonus
    if fold.trace is not None:
        assumed = sheet.con is not None and sheet.con_bonus is None
        step.house += fold.house("rest", *["con-bonus"] * assumed)
        if amount < 1:
            step.ruling = "at-least-one"
        elif assumed and bonus and not rules.con_bonuses:
            step.ruling = "con-bonus"
    return amount if amount > 1 else 1


def _without_rest(fold: Fold, creature: Creature, step: Mended) -> int:
    step.house += fold.house("no-rest")
    if not fold.state.rules.no_rest:
        fold.tell(creature, NoHealing(because="no-rest", rule="no-rest", house=step.house))
    return fold.state.rules.no_rest


def begin_herbs(fold: Fold, event: HerbsBegun) -> None:
    creature = fold.living(event.who)
    replaces = creature.herbs is not None
    creature.stop(creature.herbs)
    creature.start(Herbs(fold.scene.entry, creature.clock + DAY, event.days))
    fold.tell(creature, HerbsTaken(event.days, replaces, ruling="one-course" if replaces else ""))


def take_herbs(creature: Creature, course: Herbs) -> None:
    course.due_at += DAY
    course.days_left -= 1
    if not course.days_left:
        creature.stop(course)
