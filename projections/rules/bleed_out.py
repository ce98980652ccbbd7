"""Bleed-out: falling, bleeding, binding and death."""

from projections.engine.context import Fold
from projections.engine.events import Bound, Killed
from projections.engine.findings import Impossible
from projections.engine.state import Creature, Death
from projections.engine.timers import Expiry
from projections.engine.trace import Bled, Died, Fell, GotUp, LiesBound, Staunched, StillDying, WasBound
from projections.rulebook.rulebook import Rulebook
from projections.rules import conditions, natural_healing


def floor(creature: Creature, rules: Rulebook) -> int:
    con = creature.sheet.con
    if con is None or rules.death == "zero":
        return 0
    if rules.death == "con":
        return -con
    if rules.death != "hit-die":
        return int(rules.death)
    return min(-1, -(rules.con_bonus(creature.sheet) + creature.sheet.hit_die))


def floor_rules(creature: Creature, rules: Rulebook) -> tuple[str, ...]:
    """The parts of the rulebook that its floor rests on."""
    if creature.sheet.con is None:
        return ()
    return ("con-bonus",) if rules.death == "hit-die" and creature.sheet.con_bonus is None else ("death",)


def is_low_enough_to_fall(hp: int, rules: Rulebook) -> bool:
    return hp < 0 or (hp == 0 and rules.falls == "at-zero")


def after_loss(fold: Fold, creature: Creature, cause: str, source: str | None = None) -> None:
    """What damage or bleeding does at 0 and below."""
    rules = fold.state.rules
    lowest = floor(creature, rules)
    if creature.hp <= lowest:
        no_con = creature.sheet.con is None and rules.death != "zero"
        ruling = "no-con" if no_con else "at-the-floor" if creature.hp == lowest else ""
        die(fold, creature, cause, "death", ruling, source)
        return
    if is_low_enough_to_fall(creature.hp, rules) and not creature.bleeding_out:
        if rules.bleed or not creature.fell_in:
            fold.tell(creature, Fell(bool(creature.fell_in), bool(rules.bleed), house=fold.house("bleed")))
        creature.fell_in = creature.fell_in or fold.scene.entry
        creature.bleeding_out = bool(rules.bleed)
    if creature.hp < 0:
        _mark_below_zero(fold, creature)


def _mark_below_zero(fold: Fold, creature: Creature) -> None:
    creature.was_below_zero = True
    natural_healing.begin_convalescence(fold, creature)


def lie_bound(fold: Fold, creature: Creature) -> None:
    """For a creature that the referee puts at or below 0, with no blow."""
    if creature.hp <= floor(creature, fold.state.rules):
        die(fold, creature, "referee", "death")
    elif is_low_enough_to_fall(creature.hp, fold.state.rules) and not creature.fell_in:
        creature.fell_in = fold.scene.entry
        fold.tell(creature, LiesBound(ruling="arrives-fallen"))
        if creature.hp < 0:
            _mark_below_zero(fold, creature)


def get_up_if_able(fold: Fold, creature: Creature) -> None:
    if creature.fell_in and not is_low_enough_to_fall(creature.hp, fold.state.rules):
        creature.fell_in = 0
        creature.bleeding_out = False
        ruling = "up-at-zero" if creature.hp == 0 else ""
        fold.tell(creature, GotUp(awake=creature.state == "up", ruling=ruling))


def bleed(fold: Fold, creature: Creature) -> None:
    rules, fallen = fold.state.rules, creature.bleeding_out
    open_wounds = {
        name: held.record.bleeds for name, held in creature.conditions.items() if held.record.bleeds
    }
    loss = min(fallen * rules.bleed + sum(open_wounds.values()), max(0, creature.hp - floor(creature, rules)))
    house = fold.house(*["bleed"] * fallen, *(f"conditions.{name}" for name in open_wounds))
    fold.change_hp(
        creature, -loss, Bled(list(open_wounds), ruling="neck" * bool(open_wounds and fallen), house=house)
    )
    if creature.hp <= 0:
        after_loss(fold, creature, "bleeding")


def staunch(fold: Fold, creature: Creature, step: WasBound | Staunched) -> None:
    if creature.bleeding:
        creature.bleeding_out = False
        for name in [name for name, held in creature.conditions.items() if held.record.bleeds]:
            conditions.drop(creature, name)
        fold.tell(creature, step)


def bind(fold: Fold, event: Bound) -> None:
    creature = fold.living(event.who)
    if not creature.bleeding:
        raise Impossible(
            f"{creature.name} is not bleeding", "There is nothing to bind; `status` shows who is."
        )
    staunch(fold, creature, WasBound())
    if doom := creature.doom:
        fold.tell(creature, StillDying(doom, ruling="disembowelled"))


def die(
    fold: Fold, creature: Creature, cause: str, rule: str, ruling: str = "", source: str | None = None
) -> None:
    creature.death = Death(fold.scene.entry, creature.clock, cause, cause == "disintegrated")
    lowest = floor(creature, fold.state.rules) if rule in ("death", "collapse") else None
    rests_on = (f"conditions.{cause}",) if lowest is None else floor_rules(creature, fold.state.rules)
    fold.tell(creature, Died(cause, lowest, source, rule=rule, ruling=ruling, house=fold.house(*rests_on)))
    creature.fell_in = creature.exhaustion = creature.drained = 0
    creature.bleeding_out = False
    creature.conditions = {
        name: held
        for name, held in creature.conditions.items()
        if not creature.expiry(name) and not (held.record.bleeds or held.record.carries_numbers)
    }
    creature.timers, creature.owed = [], []
    natural_healing.reset(creature)


def kill(fold: Fold, event: Killed) -> None:
    die(fold, fold.living(event.who), "disintegrated" if event.disintegrated else "referee", "referee")


def end_conditions(fold: Fold, creature: Creature) -> None:
    ended = [each.condition for each in creature.running(Expiry) if each.due_at <= creature.clock]
    if (doom := creature.doom) and doom in ended:
        die(fold, creature, doom, "consequence")
    else:
        conditions.end(fold, creature, ended, "time")
