"""Natural healing: days of rest, other time, the week after a fall, and herbs."""

from projections.engine.clock import DAY
from projections.engine.context import Fold
from projections.engine.events import HerbsBegun
from projections.engine.state import Convalescence, Creature
from projections.engine.timers import Herbs
from projections.engine.trace import HerbsTaken, Mended, NoHealing, WeekBegun

CONVALESCENT_DAYS = 7


def can_heal(creature: Creature) -> bool:
    return not (creature.bleeding or creature.pool or creature.death)


def is_healing(creature: Creature) -> bool:
    return creature.wounds > 0 and can_heal(creature)


def begin_convalescence(fold: Fold, creature: Creature) -> None:
    held = creature.convalescence
    if held is None or held.days:
        fold.tell(creature, WeekBegun(again=held is not None, ruling="first-week"))
    creature.convalescence = Convalescence(fold.scene.entry)
    creature.unrested_rounds = 0


def reset(creature: Creature) -> None:
    creature.convalescence = None
    creature.unrested_rounds = 0


def count_unrested(creature: Creature, rounds: int) -> bool:
    """Adds time without rest, and says whether it completes a day."""
    creature.unrested_rounds = (creature.unrested_rounds + rounds) % DAY
    return creature.unrested_rounds == 0


def finish_day(fold: Fold, creature: Creature, rested: bool) -> tuple[int, Mended] | None:
    """What a finished day of healing gives, if anything."""
    rule = "rest" if rested else "no-rest"
    week = creature.convalescence
    if week:
        week.days += 1
        week.all_rest &= rested
        if week.days < CONVALESCENT_DAYS:
            fold.tell(creature, NoHealing(day=week.days, ruling="first-week"))
            return None
        creature.convalescence = None
        rested, rule = week.all_rest, "convalescence"
    if not rested:
        return 1, Mended(rule=rule)
    bonus = fold.state.rules.con_bonus(creature.sheet)
    if bonus < 0:
        return 1, Mended(rule=rule, ruling="at-least-one")
    return 1 + bonus, Mended(
        rule=rule, ruling="con-bonus" if creature.sheet.con_bonus is None and bonus else ""
    )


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
