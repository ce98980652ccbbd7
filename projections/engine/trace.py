"""The trace: a class for each kind of thing that the fold does, or pointedly does not.

A field that may be None is one that the players' view can withhold.
"""

from collections.abc import Iterable
from typing import Any, ClassVar

from msgspec import Struct

from projections.engine.calendar import Calendar
from projections.rulebook.records import ClassRecord, ConditionRecord


class _Step(Struct, kw_only=True, gc=False):
    """`Fold.tell` fills in when it happened and to whom. `hp` is the balance after it.

    `rule`, `ruling` and `house` name the game's rule, the decision of ours and the house rules that it
    rests on. `secret` means that the players may not see this creature's numbers.

    An `unseen` step is kept from them altogether, and is `marked` so for the referee. `by_unseen` keeps
    only its doer from them, and `cause_unseen` only its cause.
    """

    # The rule that it rests on, unless the step names another.
    RULE: ClassVar[str] = ""
    # It only speaks of a creature, to whom nothing happens.
    IS_TALK: ClassVar[bool] = False

    entry: int = 0
    clock: int = 0
    rule: str = ""
    ruling: str = ""
    house: tuple[str, ...] = ()
    who: str = ""
    name: str = ""
    by_id: str | None = None
    by: str | None = None
    secret: bool = False
    unseen: bool = False
    marked: bool = False
    by_unseen: bool = False
    cause_unseen: bool = False
    change: int | None = None
    hp: int | None = None
    max_hp: int | None = None

    @property
    def kind(self) -> str:
        """Its name in JSON."""
        return str(self.__struct_config__.tag)


# The campaign


class RulesSet(_Step, tag="rules"):
    rules: str
    first: bool


class SessionBegan(_Step, tag="session"):
    number: int
    title: str


class FightBegan(_Step, tag="fight"):
    number: int
    title: str


class FightOver(_Step, tag="fight-over"):
    number: int
    title: str


class CalendarChosen(_Step, tag="calendar"):
    calendar: Calendar


class BestiaryShelved(_Step, tag="bestiary"):
    title: str
    creatures: int


class Note(_Step, tag="note"):
    text: str


class TimeWentBy(_Step, tag="time"):
    how: str
    rounds: int
    only: list[str]
    excepted: list[str]
    # The names among those that the players can see, with their ids.
    seen: dict[str, str] = {}
    RULE = "time"


class Seated(_Step, tag="seated"):
    party: str
    new: bool
    RULE = "party"


class Moved(_Step, tag="moved"):
    """Into that party, or with none, to wait alone."""

    party: str | None
    RULE = "party"


class CaughtUp(_Step, tag="caught-up"):
    """Of its `rounds`, the first `rest_days` days are rest."""

    rounds: int
    rest_days: int
    travel: bool
    RULE = "catching-up"


class DowntimeTaken(_Step, tag="downtime"):
    day: int
    anyone_behind: bool
    anyone_seen_behind: bool = False
    RULE = "downtime"


class PassedOver(_Step, tag="passed-over"):
    group: str
    because: str | None = None
    # The id of the one whom it is named after, if it is no party.
    leader: str | None = None
    RULE = "downtime"


class Corrected(_Step, tag="corrected"):
    action: str
    why: str | None = None
    was: str | None = None


class Trouble(_Step, tag="trouble"):
    finding: str
    reason: str
    IS_TALK = True


class CheckHeld(_Step, tag="checked"):
    expected: dict[str, str]
    IS_TALK = True


class DieRolled(_Step, tag="rolled"):
    question: str
    value: int
    dice: str | None


# The roster


class Arrived(_Step, tag="added"):
    role: str
    dice: str | None = None
    assumed_bonus: int | None = None
    from_class: ClassRecord | None = None
    party: str | None = None
    follows: str | None = None
    # The id of that leader, unless they are hidden.
    leader: str | None = None
    known_as: str | None = None
    RULE = "sheet"


class Departed(_Step, tag="retired"):
    pass


class Overruled(_Step, tag="ruled"):
    changes: dict[str, Any] | None = None
    why: str | None = None
    # Its kind, where this brings it out of hiding.
    appears_as: str | None = None
    RULE = "referee"


class LevelLost(_Step, tag="level-lost"):
    level: int | None = None
    save: int | None = None
    RULE = "level-drain"


class LevelGained(_Step, tag="levelled"):
    level: int | None = None
    roll: int | None = None
    save: int | None = None
    RULE = "level"


# Blows and cards


class Struck(_Step, tag="blow"):
    location: str | None
    band: str | None
    card: str | None = None
    penalty: int = 0
    fatal: bool = False
    drawn_by: str | None = None
    dice: str | None = None
    source: str | None = None
    luck: int = 0
    # Which of the blows on this creature it is.
    nth: int = 0
    RULE = "blow"


class Harmed(_Step, tag="harm"):
    """`condition` is the effect whose tick it is."""

    condition: str | None = None
    source: str | None = None
    dice: str | None = None
    RULE = "harm"


class Halved(_Step, tag="halved"):
    """`save` is the entry of the save that earned it."""

    full: int
    left: int
    save: int | None = None
    RULE = "half"


class Shielded(_Step, tag="shielded"):
    condition: str
    absorbed: int
    left: int
    RULE = "temp-hp"


class Redrawn(_Step, tag="redrawn"):
    blow: int
    location: str | None
    RULE = "location"
    IS_TALK = True


class CardChanged(_Step, tag="card"):
    card: str | None
    penalty: int
    RULE = "band"


class Exhausted(_Step, tag="exhaustion"):
    card: str | None
    penalty: int
    RULE = "exhaustion"


class NoFurtherCard(_Step, tag="no-card"):
    RULE = "exhaustion"


class TookPlace(_Step, tag="initiative"):
    score: int
    modifier: int
    dice: str | None = None
    RULE = "initiative"
    IS_TALK = True


class AttackRolled(_Step, tag="attacked"):
    hit: bool
    attack: int | None = None
    defence: int | None = None
    RULE = "attack"


class ClashRolled(_Step, tag="clashed"):
    attack: int | None = None
    defence: int | None = None
    RULE = "clash"


class DamageRolled(_Step, tag="damage"):
    roll: int
    margin: int
    armour: int
    RULE = "attack"


# Saves, luck and conditions


class SaveOwed(_Step, tag="owed"):
    against: str
    needs: int | None = None
    secret_penalty: int = 0
    RULE = "save"


class Price(Struct):
    """What would turn a failed save: `hp`, which would leave that many, with that card or none."""

    hp: int
    leaves: int
    card: str | None
    card_changes: bool
    exhausts: bool


class SaveMade(_Step, tag="saved"):
    against: str
    passed: bool
    location: str | None
    roll: int | None = None
    target: int | None = None
    spent: int = 0
    penalty: int = 0
    dice: str | None = None
    price: Price | None = None
    secret_penalty: int = 0
    RULE = "save"


class Bought(_Step, tag="bought"):
    """`lacking` is what the save still falls short by."""

    save: int
    amount: int
    lacking: int
    RULE = "spend"
    IS_TALK = True


class AddedToBlow(_Step, tag="added-to-blow"):
    blow: int
    amount: int
    RULE = "spend"
    IS_TALK = True


class LuckSpent(_Step, tag="spent"):
    on: str | None
    RULE = "spend"


class Suffered(_Step, tag="afflicted"):
    condition: str
    record: ConditionRecord
    wears_off: bool
    # Apart from the record, since players may be shown one with its numbers gone.
    helps: bool
    rounds: int | None = None
    temp_hp: int | None = None

    @property
    def is_lasting_injury(self) -> bool:
        """A ghoul's paralysis is none."""
        return self.record.injury and not (self.record.maims and self.wears_off)


class Revealed(_Step, tag="revealed"):
    """`news` is the condition as it stands, which is how the players hear of it."""

    condition: str
    news: Suffered
    RULE = "referee"
    IS_TALK = True


class NotStacked(_Step, tag="not-stacked"):
    condition: str


class Spared(_Step, tag="already-healed"):
    condition: str
    RULE = "consequence"


class Recovered(_Step, tag="recovered"):
    condition: str


# Falling and dying


class Fell(_Step, tag="fell"):
    again: bool
    bleeds: bool
    RULE = "fall"


class LiesBound(_Step, tag="lies-bound"):
    RULE = "fall"


class GotUp(_Step, tag="got-up"):
    awake: bool
    RULE = "fall"


class Bled(_Step, tag="bled"):
    conditions: list[str]
    secret_conditions: tuple[str, ...] = ()
    RULE = "bleed"


class WasBound(_Step, tag="bound"):
    RULE = "bind"


class Staunched(_Step, tag="staunched"):
    RULE = "bind"


class StillDying(_Step, tag="still-dying"):
    condition: str
    RULE = "consequence"


class Died(_Step, tag="died"):
    cause: str
    floor: int | None = None
    source: str | None = None
    RULE = "death"


class RaisedFromDeath(_Step, tag="raised-from-death"):
    con_lost: int | None = None
    con: int | None = None
    RULE = "raise"


class LivesAgain(_Step, tag="raised"):
    RULE = "referee"


# Natural healing


class WeekBegun(_Step, tag="convalescent"):
    again: bool
    days: int
    RULE = "convalescence"


class NoHealing(_Step, tag="no-healing"):
    day: int | None = None
    days: int | None = None
    because: str | None = None
    RULE = "convalescence"


class Mended(_Step, tag="mended"):
    """`days` is the length of the convalescence that it ends."""

    days: int | None = None


class HerbsTaken(_Step, tag="herbs"):
    days: int
    replaces: bool = False
    RULE = "herbs"


# Healing by others


class Potion(_Step, tag="potion"):
    offered: int | None = None
    item: str | None = None
    dice: str | None = None
    RULE = "potion"


class EffectHealed(_Step, tag="effect-healed"):
    condition: str
    dice: str | None = None
    RULE = "effect"


class Regenerated(_Step, tag="regenerated"):
    RULE = "regeneration"


class Salve(_Step, tag="salve"):
    offered: int | None = None
    dice: str | None = None
    RULE = "salve"


class CureReceived(_Step, tag="cured"):
    cure: str
    title: str
    offered: int | None = None
    all_but: int | None = None
    dice: str | None = None
    RULE = "drain"


class SelfCured(_Step, tag="self-cured"):
    cure: str
    title: str
    healed: int | None = None
    drained: int | None = None
    rounds: int | None = None
    RULE = "drain"


class Drained(_Step, tag="drained"):
    rounds: int
    RULE = "drain"


class DrainReturned(_Step, tag="returned"):
    from_entry: int = 0
    left: int = 0
    RULE = "drain"


class Collapsed(_Step, tag="collapsed"):
    rounds: int | None = None
    RULE = "collapse"


class Woke(_Step, tag="woke"):
    awake: bool
    RULE = "collapse"


class Stocked(_Step, tag="stocked"):
    """`added` is below 0 for what was used, and None for a fresh count."""

    thing: str
    left: int
    added: int | None
    daily: int | None
    is_a_players: bool
    RULE = "stock"
    IS_TALK = True


class BondMade(_Step, tag="bonded"):
    RULE = "pool"


class EnteredPool(_Step, tag="pool-entered"):
    rounds: int | None = None
    RULE = "pool"


class PoolForfeited(_Step, tag="pool-forfeited"):
    RULE = "pool"


class PoolFinished(_Step, tag="pool-finished"):
    raised: bool
    RULE = "pool"


# The words for a step and the players' view both match on this, so mypy finds a kind that they miss.
Step = (
    RulesSet
    | SessionBegan
    | FightBegan
    | FightOver
    | CalendarChosen
    | BestiaryShelved
    | Note
    | TimeWentBy
    | Seated
    | Moved
    | CaughtUp
    | DowntimeTaken
    | PassedOver
    | Corrected
    | Trouble
    | CheckHeld
    | DieRolled
    | Arrived
    | Departed
    | Overruled
    | LevelGained
    | LevelLost
    | Struck
    | Harmed
    | Halved
    | Shielded
    | EffectHealed
    | Redrawn
    | CardChanged
    | Exhausted
    | NoFurtherCard
    | TookPlace
    | AttackRolled
    | ClashRolled
    | DamageRolled
    | SaveOwed
    | SaveMade
    | LuckSpent
    | Bought
    | AddedToBlow
    | Suffered
    | Revealed
    | NotStacked
    | Spared
    | Recovered
    | Fell
    | LiesBound
    | GotUp
    | Bled
    | WasBound
    | Staunched
    | StillDying
    | Died
    | LivesAgain
    | RaisedFromDeath
    | WeekBegun
    | NoHealing
    | Mended
    | HerbsTaken
    | Potion
    | Salve
    | Regenerated
    | CureReceived
    | SelfCured
    | Drained
    | DrainReturned
    | Collapsed
    | Woke
    | Stocked
    | BondMade
    | EnteredPool
    | PoolForfeited
    | PoolFinished
)


def concerned(steps: Iterable[Step]) -> set[str]:
    """The ids of those that the steps happened to, and of those who did them."""
    return {who for step in steps for who in (step.who, step.by_id) if who}
