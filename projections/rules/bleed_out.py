"""Bleed-out: falling, bleeding, binding, death, and the start of the week that a fall costs."""

from projections.engine.context import Fold
from projections.engine.events import Bound, Killed
from projections.engine.findings import Impossible
from projections.engine.state import Convalescence, Creature
from projections.engine.timers import Expiry
from projections.engine.trace import (
    Bled,
    Died,
    Fell,
    GotUp,
    LiesBound,
    Staunched,
    StillDying,
    WasBound,
    WeekBegun,
)
from projections.rulebook.rulebook import Rulebook
from projections.rules import cards, conditions, hindsight, secrets


def floor(creature: Creature, rules: Rulebook) -> int:
    con = creature.sheet.con
    if con is None or rules.death == "zero":
        return 0
    if rules.death == "con":
        return -con
    if rules.death == "hit-die":
        return min(-1, -(rules.con_bonus(creature.sheet) + creature.sheet.hit_die))
    return rules.death


def floor_rules(creature: Creature, rules: Rulebook) -> tuple[str, ...]:
    """The parts of the rulebook that its floor rests on."""
    if creature.sheet.con is None:
        return ()
    return ("con-bonus",) if rules.death == "hit-die" and creature.sheet.con_bonus is None else ("death",)


def is_down(creature: Creature, rules: Rulebook) -> bool:
    """By its HP alone. One who regenerates also lies at its floor, where another would be dead."""
    hp = creature.hp
    return hp < 0 or (hp == 0 and (rules.falls == "at-zero" or _outlives_floor(creature, rules)))


def _outlives_floor(creature: Creature, rules: Rulebook) -> bool:
    return bool(creature.sheet.regenerates) and creature.hp <= floor(creature, rules)


def after_loss(fold: Fold, creature: Creature, cause: str, source: str | None = None) -> None:
    """What damage or bleeding does at 0 and below."""
    if creature.hp > 0:
        return
    rules, regenerates = fold.state.rules, bool(creature.sheet.regenerates)
    if creature.hp <= floor(creature, rules) and (not regenerates or (source and rules.is_burn(source))):
        die(fold, creature, cause, "death", _death_ruling(creature, rules), source)
        return
    if is_down(creature, rules) and not creature.bleeding_out:
        _fall(fold, creature, bleeds=bool(rules.bleed) and not regenerates)
    if creature.hp < 0:
        _mark_below_zero(fold, creature)


def _death_ruling(creature: Creature, rules: Rulebook) -> str:
    if creature.sheet.regenerates:
        return "regeneration"
    if creature.sheet.con is None and rules.death != "zero":
        return "no-con"
    return "at-the-floor" if creature.hp == floor(creature, rules) else ""


def _fall(fold: Fold, creature: Creature, bleeds: bool) -> None:
    again = bool(creature.fell_in)
    creature.fell_in, creature.bleeding_out = creature.fell_in or fold.scene.entry, bleeds
    if creature.sheet.regenerates and not again:
        fold.tell(creature, Fell(again, bleeds, ruling="regeneration"))
    elif bleeds or not again:
        fold.tell(creature, Fell(again, bleeds, house=fold.house("bleed")))


def _mark_below_zero(fold: Fold, creature: Creature) -> None:
    creature.was_below_zero = True
    begin_convalescence(fold, creature)


def lie_bound(fold: Fold, creature: Creature) -> None:
    """For a creature that the referee puts at or below 0, with no blow."""
    if creature.hp <= floor(creature, fold.state.rules) and not creature.sheet.regenerates:
        die(fold, creature, "referee", "death")
    elif is_down(creature, fold.state.rules) and not creature.fell_in:
        creature.fell_in = fold.scene.entry
        fold.tell(creature, LiesBound(ruling="arrives-fallen"))
        if creature.hp < 0:
            _mark_below_zero(fold, creature)


def get_up_if_able(fold: Fold, creature: Creature) -> None:
    if creature.fell_in and not is_down(creature, fold.state.rules):
        creature.fell_in = 0
        creature.bleeding_out = False
        creature.stir()
        ruling = "up-at-zero" if creature.hp == 0 else ""
        fold.tell(creature, GotUp(awake=creature.state == "up", ruling=ruling))


def _open_wounds(creature: Creature) -> list[str]:
    return [name for name, held in creature.conditions.items() if held.record.bleeds]


def bleed(fold: Fold, creature: Creature) -> None:
    rules, fallen = fold.state.rules, creature.bleeding_out
    wounds = _open_wounds(creature)
    flow = sum(creature.conditions[name].record.bleeds for name in wounds) + (rules.bleed if fallen else 0)
    loss = min(flow, max(0, creature.hp - floor(creature, rules)))
    step = Bled(wounds, ruling="neck" if wounds and fallen else "")
    step.house = fold.house(*(["bleed"] if fallen else []), *(f"conditions.{name}" for name in wounds))
    step.secret_conditions = tuple(name for name in wounds if creature.conditions[name].secret)
    step.cause_unseen = not secrets.as_believed(creature).bleeding if wounds else False
    cards.change_hp(fold, creature, -loss, step)
    after_loss(fold, creature, "bleeding")


def staunch(fold: Fold, creature: Creature, step: WasBound | Staunched) -> None:
    if creature.bleeding:
        step.unseen = not secrets.as_believed(creature).bleeding
        creature.bleeding_out = False
        for name in _open_wounds(creature):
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
    fold: Fold,
    creature: Creature,
    cause: str,
    rule: str,
    ruling: str = "",
    source: str | None = None,
    by: str | None = None,
) -> None:
    creature.death = hindsight.death_of(fold, creature, cause)
    died = Died(cause, None, source, rule=rule, ruling=ruling, by_id=by)
    died.cause_unseen = cause in creature.conditions and creature.conditions[cause].secret
    _explain(fold, creature, died)
    fold.tell(creature, died)
    creature.fell_in = creature.exhaustion = creature.drained = 0
    creature.bleeding_out = False
    creature.conditions = {
        name: held
        for name, held in creature.conditions.items()
        if not (creature.expiry(name) or held.record.bleeds or held.record.carries_numbers)
    }
    creature.timers, creature.owed = [], []
    end_convalescence(creature)


def _explain(fold: Fold, creature: Creature, died: Died) -> None:
    rules = fold.state.rules
    if died.rule in ("death", "collapse"):
        died.floor, died.house = floor(creature, rules), fold.house(*floor_rules(creature, rules))
    else:
        died.house = fold.house(f"conditions.{died.cause}")


def kill(fold: Fold, event: Killed) -> None:
    die(
        fold,
        fold.living(event.who),
        "disintegrated" if event.disintegrated else "referee",
        "referee",
        by=event.by,
    )


def end_conditions(fold: Fold, creature: Creature) -> None:
    ended = [each.condition for each in creature.running(Expiry) if each.due_at <= creature.clock]
    if (doom := creature.doom) and doom in ended:
        die(fold, creature, doom, "consequence")
    else:
        conditions.end(fold, creature, ended, "time")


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


def end_convalescence(creature: Creature) -> None:
    """And with it the count of unrested time."""
    creature.convalescence = None
    creature.unrested_rounds = 0
