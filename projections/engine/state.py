"""What the fold derives. Every `entry` field remembers where a thing came from, for `why`."""

import unicodedata
from functools import lru_cache
from typing import Literal, TypeVar

from msgspec import Struct, field, msgpack

from projections.engine.calendar import Calendar
from projections.engine.clock import DAY
from projections.engine.timers import ORDER, Collapse, Expiry, Herbs, PoolStay, Timer
from projections.rulebook.records import ConditionRecord, LocationRecord
from projections.rulebook.rulebook import Rulebook
from projections.rulebook.sheet import Sheet

FIRST_PARTY = "main"

T = TypeVar("T", bound=Timer)


class Condition(Struct):
    entry: int
    record: ConditionRecord
    temp_hp: int = 0
    secret: bool = False


class OwedSave(Struct):
    entry: int
    clock: int
    against: str
    card: int | None
    location: LocationRecord | None
    penalty: int
    # The part of it that secret conditions give.
    secret_penalty: int = 0


class MadeSave(Struct):
    """`lacking` is what the roll fell short by, and None if it was only declared.

    It is `fresh` until anything else happens to the creature. `used_in` is the blow that it lessened, or
    failed to.
    """

    entry: int
    passed: bool
    lacking: int | None
    wound: str | None
    fresh: bool = True
    used_in: int = 0
    secret: bool = False


class Supply(Struct):
    """`left` is as of `day`. On any later one a `daily` supply is whole again."""

    entry: int
    left: int
    day: int
    daily: int | None


class Initiative(Struct):
    entry: int
    fight: int
    score: int


class Convalescence(Struct):
    entry: int
    days: int = 0
    all_rest: bool = True


class Death(Struct):
    entry: int
    clock: int
    cause: str
    disintegrated: bool = False
    # As time passed.
    in_time: bool = False
    # The saves that were still owed: each one's blow, and what it was against.
    unrolled: tuple[tuple[int, str], ...] = ()


class MovedBlow(Struct):
    """One that this creature took, until an amendment. `blow_before` is the last that it still takes."""

    entry: int
    onto: str
    said_in: int
    clock: int
    blow_before: int


class LastBlow(Struct):
    """A blow on one target, with nothing since but its own card and luck."""

    entry: int
    by: str


class Juncture(Struct):
    """A point that the table may have seen otherwise.

    For a `death` as time passed, `detail` is its cause. For a `save` that a death left unrolled, `number` is
    the blow and `detail` what it was against. For a `set`, they are the HP given and what they were before.
    """

    kind: Literal["death", "save", "set"]
    entry: int
    who: str
    name: str
    number: int = 0
    detail: str = ""


class Creature(Struct, omit_defaults=True):
    id: str
    name: str
    sheet: Sheet
    max_hp: int
    hp: int
    # The entry in which it last stopped being whole.
    hurt_in: int
    clock: int
    # None while it waits alone.
    party: str | None
    # The time that it has passed in catching up with others.
    waited_rounds: int = 0

    # The HP that each level gave, where the log knows them. A monster may have been given no level.
    level_gains: dict[int, int] = {}
    has_level: bool = True

    # Wounds
    last_blow: int = 0
    blows: int = 0
    moved_blows: list[MovedBlow] = []
    # Later entries that speak of a blow or a save of this creature's, each with its outcome.
    awaited: dict[int, str] = {}
    exhaustion: int = 0
    exhausted_in: int = 0
    was_below_zero: bool = False
    conditions: dict[str, Condition] = {}
    owed: list[OwedSave] = []
    # Those made in this round.
    saves: list[MadeSave] = []

    # Bleed-out
    fell_in: int = 0
    bleeding_out: bool = False
    death: Death | None = None
    # Dead or unconscious since before this round.
    out_all_round: bool = False

    # Wounds that do not regenerate
    burns: int = 0

    # Drain
    drained: int = 0
    healing_day: int = 0
    healed_today: dict[str, int] = {}

    # Natural healing
    unrested_rounds: int = 0
    convalescence: Convalescence | None = None

    stock: dict[str, Supply] = {}
    initiative: Initiative | None = None

    timers: list[Timer] = []

    # Whether it has ever shared a party with a player character.
    has_met: bool = False

    def start(self, timer: Timer) -> None:
        self.timers.append(timer)
        self.timers.sort(key=lambda each: ORDER.index(type(each)))

    def stop(self, timer: Timer | None) -> None:
        self.timers = [each for each in self.timers if each is not timer]

    def running(self, kind: type[T]) -> list[T]:
        return [each for each in self.timers if type(each) is kind]

    def expiry(self, condition: str) -> Expiry | None:
        return next((each for each in self.running(Expiry) if each.condition == condition), None)

    def timer(self, kind: type[T]) -> T | None:
        """For the kinds of which it has one at most."""
        for each in self.timers:
            if type(each) is kind:
                return each
        return None

    @property
    def pool(self) -> PoolStay | None:
        return self.timer(PoolStay)

    @property
    def collapse(self) -> Collapse | None:
        return self.timer(Collapse)

    @property
    def herbs(self) -> Herbs | None:
        return self.timer(Herbs)

    @property
    def is_minded(self) -> bool:
        """All but a monster that follows no one."""
        return self.sheet.kind != "monster" or bool(self.sheet.follows)

    @property
    def is_hidden(self) -> bool:
        told = self.sheet.hidden
        return self.sheet.kind == "monster" and not self.has_met if told is None else told

    @property
    def wounds(self) -> int:
        return self.max_hp - self.hp - self.drained

    @property
    def temp_hp(self) -> int:
        return sum(held.temp_hp for held in self.conditions.values())

    @property
    def bleeding(self) -> bool:
        if self.bleeding_out or (self.conditions and any(each.bleeds for each in self.records())):
            return not (self.death or self.sheet.regenerates)
        return False

    @property
    def state(self) -> str:
        if self.death:
            return "dead"
        is_knocked_out = self.conditions and any(each.unconscious for each in self.records())
        return "unconscious" if self.fell_in or self.timer(Collapse) or is_knocked_out else "up"

    def stir(self) -> None:
        """After anything that may have brought it round."""
        self.out_all_round = self.out_all_round and self.state != "up"

    @property
    def doom(self) -> str | None:
        """The condition that will kill it when its time is up."""
        fatal = [each for each in self.running(Expiry) if self.conditions[each.condition].record.fatal]
        return min(fatal, key=lambda each: each.due_at).condition if fatal else None

    def unused_save(self) -> MadeSave | None:
        """The latest of this round that no wound called for and no blow has used."""
        usable = [each for each in self.saves if not (each.wound or each.used_in)]
        return usable[-1] if usable else None

    def records(self) -> list[ConditionRecord]:
        return [held.record for held in self.conditions.values()]


class Fight(Struct):
    number: int
    title: str
    began_at: int


class Party(Struct):
    """Those who are together. They share its clock."""

    name: str
    clock: int = 0
    fight: Fight | None = None
    # Whether anyone whom the players can see has ever been in it.
    is_known: bool = False

    @property
    def round(self) -> int | None:
        """None also where a fight was never ended, and a day has gone by."""
        fought = self.clock - self.fight.began_at if self.fight else DAY
        return fought + 1 if fought < DAY else None


class State(Struct):
    rules: Rulebook = Rulebook()
    seed: int | None = None
    creatures: dict[str, Creature] = {}
    ids_by_name: dict[str, str] = {}
    # Names that have left the roster or been changed, the latest last.
    gone: dict[str, str] = {}
    parties: dict[str, Party] = field(default_factory=lambda: {FIRST_PARTY: Party(FIRST_PARTY)})
    at_table: str = FIRST_PARTY
    sessions: int = 0
    fights: int = 0
    # No rule reads it. It is here so that a snapshot spares the search for it.
    calendar: Calendar | None = None
    # Findings are counted here and listed by a replay, so that snapshots stay small.
    findings: int = 0
    first_finding_in: int = 0
    junctures: list[Juncture] = []
    last_blow: LastBlow | None = None
    # By id. A false name outlasts its bearer's place on the roster.
    known_as: dict[str, str] = {}
    # Those who were added with --hidden and have been so ever since, retired or not.
    strangers: list[str] = []
    hidden_fights: list[int] = []
    # Who is at the table for the players, while a hidden party is.
    last_known_at_table: str = FIRST_PARTY

    @property
    def party(self) -> Party:
        """The one at the table."""
        return self.parties[self.at_table]

    @property
    def clock(self) -> int:
        return self.parties[self.at_table].clock

    @property
    def is_open_table(self) -> bool:
        """Whether anyone has ever been, or now is, anywhere but in the first party."""
        return len(self.parties) > 1 or any(each.party is None for each in self.creatures.values())

    @property
    def is_known_open_table(self) -> bool:
        """For all that the players can see."""
        if any(each.is_known and name != FIRST_PARTY for name, each in self.parties.items()):
            return True
        return any(each.party is None and not each.is_hidden for each in self.creatures.values())

    @property
    def latest_clock(self) -> int:
        everyone: list[Party | Creature] = [*self.parties.values(), *self.creatures.values()]
        return max(each.clock for each in everyone)

    @property
    def has_onlookers(self) -> bool:
        """Until it has, there is nobody to hide from, and the referee is spared the marks."""
        return any(each.is_known for each in self.parties.values())

    def hides(self, party: Party) -> bool:
        """Every campaign has a first party, so that one is no secret until monsters have it to themselves."""
        if party.is_known or party.name != FIRST_PARTY:
            return not party.is_known
        return any(each.party == FIRST_PARTY and not each.sheet.hidden for each in self.creatures.values())

    @property
    def known_at_table(self) -> str:
        return self.last_known_at_table if self.hides(self.party) else self.at_table

    def marks_hidden(self, creature: Creature) -> bool:
        return creature.is_hidden and bool(creature.sheet.hidden or self.has_onlookers)

    def party_named(self, name: str) -> Party | None:
        if name in self.parties:
            return self.parties[name]
        return next((each for each in self.parties.values() if name_key(each.name) == name_key(name)), None)

    def copy(self) -> "State":
        return msgpack.decode(msgpack.encode(self), type=State)

    def members(self, party: str | None = None) -> list[Creature]:
        name = party or self.at_table
        return [creature for creature in self.creatures.values() if creature.party == name]

    def alone_with(self, creature: Creature) -> "State":
        """A copy that holds one creature, to run forward."""
        twin = msgpack.decode(msgpack.encode(creature), type=Creature)
        twin.party = FIRST_PARTY
        return State(
            self.rules, creatures={twin.id: twin}, parties={FIRST_PARTY: Party(FIRST_PARTY, twin.clock)}
        )


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """Names are the same whatever their case, spacing, apostrophes or Unicode form."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace("’", "'").split())
