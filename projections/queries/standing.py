"""How a creature stands: the figures that `status` shows and `check` asserts."""

from typing import assert_never

from msgspec import Struct

from projections.engine.clock import day_of
from projections.engine.context import Fold
from projections.engine.events import OF_STOCK, Checked
from projections.engine.findings import Impossible
from projections.engine.state import Creature, State, name_key
from projections.engine.timers import Collapse, Drain, Expiry, Herbs, PoolStay, Tick, Timer
from projections.engine.trace import CheckHeld
from projections.rulebook.records import ConditionRecord
from projections.rulebook.tables import FACES
from projections.rules import bleed_out, cards, initiative, saves, secrets, supplies
from projections.rules.foresight import dies_in, rests_on_dice


class Countdown(Struct):
    """`what` is condition, tick, drain, trickle, collapse, pool or herbs."""

    what: str
    rounds: int
    amount: int | None = None
    condition: str | None = None


class Standing(Struct):
    """Whatever is left at its default is unknown, which is how the players' view hides it."""

    id: str
    name: str
    kind: str
    party: str | None
    clock: int
    played_by: str | None = None
    follows: str | None = None
    level: int | None = None
    hit_dice: str | None = None
    hp: int | None = None
    max_hp: int | None = None
    drained: int | None = None
    temp_hp: int | None = None
    regenerates: int | None = None
    burns: int | None = None
    state: str = "up"
    bleeding: bool = False
    dies_in: int | None = None
    card: str | None = None
    exhaustion: str | None = None
    penalty: int = 0
    conditions: list[str] = []
    owes: list[str] = []
    wound_system: str = "basic"
    secret: bool = True
    in_pool: bool = False
    worst_case: bool = False
    death_floor: int | None = None
    convalescent_day: int | None = None
    convalescence_days: int | None = None
    countdowns: list[Countdown] = []
    save_needs: list[int | None] = []
    records: dict[str, ConditionRecord] = {}
    wearing_off: list[str] = []
    stock: dict[str, int] | None = None
    daily: dict[str, int] = {}
    initiative: int | None = None
    lateness: int | None = None
    hidden: bool = False
    known_as: str | None = None
    secret_conditions: list[str] = []
    # For the players' filter: whether to drop it, a leader's id unless hidden, and it without its secrets.
    unseen: bool = False
    leader: str | None = None
    believed: "Standing | None" = None
    # An owed save takes the penalty that its blow left.
    save_penalties: list[int] = []

    @property
    def day(self) -> int:
        return day_of(self.clock)


LISTS = ("conditions", "owes")
FIELDS = (
    *("name", "kind", "level", "hit_dice", "hp", "max_hp", "drained", "state", "bleeding", "dies_in"),
    *("card", "exhaustion", "penalty", *LISTS, "temp_hp", "party", "stock", "initiative"),
)


def standing(state: State, creature: Creature) -> Standing:
    rules, sheet, believed = state.rules, creature.sheet, secrets.as_believed(creature)
    return Standing(
        id=creature.id,
        name=creature.name,
        kind=sheet.kind,
        party=creature.party,
        clock=creature.clock,
        played_by=sheet.played_by,
        follows=leader.name if (leader := state.creatures.get(sheet.follows or "")) else None,
        level=sheet.level,
        hit_dice=sheet.hit_dice,
        hp=creature.hp,
        max_hp=creature.max_hp,
        drained=creature.drained,
        regenerates=sheet.regenerates or None,
        burns=creature.burns if sheet.regenerates else None,
        temp_hp=creature.temp_hp,
        worst_case=rests_on_dice(creature),
        state=creature.state,
        bleeding=creature.bleeding,
        dies_in=dies_in(state, creature),
        card=cards.wound_card(creature, rules),
        exhaustion=FACES[creature.exhaustion],
        penalty=cards.penalty(creature, rules),
        conditions=sorted(creature.conditions),
        records={name: held.record for name, held in creature.conditions.items()},
        wearing_off=sorted(each.condition for each in creature.running(Expiry)),
        owes=[f"save-{owed.against}" for owed in creature.owed],
        wound_system=rules.wound_system(creature.sheet),
        secret=rules.hides_hp(sheet),
        in_pool=creature.pool is not None,
        death_floor=bleed_out.floor(creature, rules),
        convalescent_day=creature.convalescence.days + 1 if creature.convalescence else None,
        convalescence_days=rules.convalescence if creature.convalescence else None,
        countdowns=[_countdown(timer, creature.clock) for timer in creature.timers],
        save_needs=[saves.roll_needed(creature, owed) for owed in creature.owed],
        save_penalties=[owed.penalty for owed in creature.owed],
        stock=supplies.counts(creature),
        daily={thing: each.daily for thing, each in creature.stock.items() if each.daily is not None},
        initiative=initiative.score(state, creature),
        lateness=initiative.lateness(state, creature),
        hidden=state.marks_hidden(creature),
        known_as=sheet.known_as,
        secret_conditions=secrets.secret_conditions(creature),
        unseen=creature.is_hidden,
        leader=leader.id if leader and not leader.is_hidden else None,
        believed=None if believed is creature else standing(state, believed),
    )


def standings(state: State) -> list[Standing]:
    return [standing(state, creature) for creature in state.creatures.values()]


def _countdown(timer: Timer, now: int) -> Countdown:
    left = timer.due_at - now
    match timer:
        case Drain():
            return Countdown("trickle" if timer.trickles else "drain", left, timer.amount)
        case Tick():
            return Countdown("tick", left, condition=timer.condition)
        case Expiry():
            return Countdown("condition", left, condition=timer.condition)
        case Collapse():
            return Countdown("collapse", left)
        case PoolStay():
            return Countdown("pool", left)
        case Herbs():
            return Countdown("herbs", left, timer.days_left)
        case _:
            assert_never(timer)


def as_typed(value: object) -> str:
    """A status field in the words that `check` takes."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict):
        value = [f"{thing}:{count}" for thing, count in value.items()]
    if isinstance(value, list):
        value = ",".join(sorted(value)) or None
    return "none" if value is None else str(value)


def field_as_typed(found: Standing, key: str) -> str:
    if key.startswith(OF_STOCK):
        return as_typed((found.stock or {}).get(key.removeprefix(OF_STOCK)))
    return as_typed(getattr(found, key))


def check(fold: Fold, event: Checked) -> None:
    creature = fold.creature(event.who)
    found = standing(fold.state, creature)
    wrong = [
        f"{key}={actual}, not {expected}"
        for key, expected in event.expected.items()
        if name_key(actual := field_as_typed(found, key)) != name_key(expected)
    ]
    if wrong:
        raise Impossible(
            f"{creature.name} has {'; '.join(wrong)}", "`why NAME` shows how the ledger got there.", "untrue"
        )
    fold.tell(creature, CheckHeld(event.expected))
