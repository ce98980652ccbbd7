"""What a person or a die supplied. Type names and fields are the file format: add, never change.

A field that names an entry or a creature has a type from `references`.
Where `dice` is set, the ledger rolled the number beside it.
An unknown field or value, at any depth, fails to decode. A `__post_init__` sees to that inside a dict.
"""

from collections.abc import Iterable, Iterator
from typing import Annotated, Any, ClassVar, Literal

from msgspec import Meta, Struct, convert, field

from projections.engine.calendar import Calendar
from projections.references import BystanderId, CreatureId, EntryNumber, KeysOf, Refers, references
from projections.rulebook.records import ConditionRecord, one_of
from projections.rulebook.rulebook import Records, check_known
from projections.rulebook.sheet import Sheet, SheetChanges

Card = Annotated[int, Meta(ge=2, le=10)]
Roller = Literal["table", "ledger"]
# The fields of a creature's standing that a check can name.
CHECKED = (
    *("name", "kind", "level", "hit_dice", "hp", "max_hp", "drained", "state", "bleeding", "dies_in"),
    *("card", "exhaustion", "penalty", "conditions", "owes", "temp_hp", "party"),
    *("id", "death_floor", "day", "played_by", "follows", "regenerates", "burns", "initiative", "stock"),
)
# Before the name of one thing, in a check of how many are left.
OF_STOCK = "stock."
CheckedKey = Annotated[str, one_of((*CHECKED, r"stock\..+"))]


class Event(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    type: ClassVar[str]


class NewerRulesUsed(Event, frozen=True):
    """Found in format 1 only, where it did the work of the format number. It means nothing."""

    type = "newer-rules-used"


class RulesChanged(Event, frozen=True):
    """`preset` is the one that was named, where the options alone would suggest another."""

    type = "rules-changed"
    options: dict[str, str]
    preset: str | None = None
    records: Records = {}

    def __post_init__(self) -> None:
        check_known(self)


class Started(RulesChanged, frozen=True):
    type = "campaign-started"
    seed: int | None = None


class Added(Event, frozen=True):
    """With no `max_hp`, level and talents decide it. `stem` is the name of a numbered batch.

    A sheet does not store a d8 or level 1. `typed_hit_die` keeps the one from giving way to the class's
    die, and `typed_level` says that a monster was given the other. Anyone else was, unless `no_level`.
    """

    type = "creature-added"
    who: CreatureId
    name: str
    sheet: Sheet
    max_hp: int | None = None
    current: int | None = None
    dice: str | None = None
    stem: str | None = None
    typed_hit_die: bool = False
    typed_level: bool = False
    # Otherwise the one at the table.
    party: str | None = None
    no_level: bool = False


class Ruled(Event, frozen=True):
    type = "sheet-set"
    who: CreatureId
    changes: Annotated[dict[str, Any], KeysOf(SheetChanges)]
    why: str

    def __post_init__(self) -> None:
        convert(self.changes, SheetChanges)


class Retired(Event, frozen=True):
    type = "creature-retired"
    who: CreatureId


class Levelled(Event, frozen=True):
    type = "level-gained"
    who: CreatureId
    roll: int | None = None
    average: bool = False


class LevelsLost(Event, frozen=True):
    type = "levels-lost"
    who: CreatureId
    levels: int = 1


class Blow(Event, frozen=True):
    """`save` is what a passed save leaves of it. `spend` is the striker's luck, on top of `amount`."""

    type = "blow-struck"
    who: CreatureId
    amount: int
    by: CreatureId | None = None
    dice: str | None = None
    source: str | None = field(default=None, name="with")
    half: bool = False
    save: Literal["half", "none"] | None = None
    spend: int = 0


class Harm(Blow, frozen=True):
    type = "harm-done"


class BlowMoved(Event, frozen=True):
    """Among an amendment's events: since entry `said_in`, the blow that struck `off` strikes `onto`."""

    type = "blow-moved"
    off: BystanderId
    onto: BystanderId
    said_in: EntryNumber


class CardDrawn(Event, frozen=True):
    """Answers the blow that entry `entry` dealt to `who`."""

    type = "card-drawn"
    entry: EntryNumber
    who: CreatureId
    card: Card
    drawn_by: Roller


class CardReplaced(Event, frozen=True):
    type = "card-replaced"
    entry: EntryNumber
    who: CreatureId
    card: Card


class Rolled(Event, frozen=True):
    """Answers a question that entry `entry` raised about `who`."""

    type = "die-rolled"
    entry: EntryNumber
    who: CreatureId
    question: str
    value: int
    rolled_by: Roller
    dice: str | None = None


class TicksRolled(Event, frozen=True):
    """The ledger's dice for each tick of an effect, rolled as it begins so that time never needs any."""

    type = "ticks-rolled"
    entry: EntryNumber
    who: CreatureId
    question: str
    values: tuple[int, ...]
    dice: str


class Saved(Event, frozen=True):
    """`blow` is the entry whose wound called for the save, if one did."""

    type = "save-made"
    who: CreatureId
    against: str
    blow: EntryNumber | None = None
    roll: int | None = None
    declared: Literal["pass", "fail"] | None = None
    target: int | None = None
    dice: str | None = None
    secret: bool = False


class Spent(Event, frozen=True):
    """With `with_save`, it stands or falls with the save in the same entry."""

    type = "hp-spent"
    who: CreatureId
    amount: int
    on: str | None = None
    with_save: bool = False


class Purchase(Event, frozen=True):
    """HP that `who` adds to their roll in entry `entry`, as if they had been typed with it."""

    entry: EntryNumber
    who: CreatureId
    amount: int


class SaveBought(Purchase, frozen=True):
    type = "save-bought"


class DamageBought(Purchase, frozen=True):
    type = "damage-bought"


class Bound(Event, frozen=True):
    type = "wounds-bound"
    who: CreatureId


class Afflicted(Event, frozen=True):
    """`effect` holds keys of a condition's record, which stand in for the rulebook's.

    If it `replaces`, a dose with other numbers and a length of its own takes the place of one that is held.
    """

    type = "condition-afflicted"
    who: CreatureId
    condition: str
    duration_rounds: int | None = None
    effect: dict[str, int | str] = {}
    replaces: bool = False
    secret: bool = False

    def __post_init__(self) -> None:
        convert(self.effect, ConditionRecord)


class Lifted(Event, frozen=True):
    type = "condition-lifted"
    who: CreatureId
    condition: str


class Revealed(Event, frozen=True):
    type = "condition-revealed"
    who: CreatureId
    condition: str


class Killed(Event, frozen=True):
    type = "creature-killed"
    who: CreatureId
    disintegrated: bool = False
    by: CreatureId | None = None


class Raised(Event, frozen=True):
    type = "creature-raised"
    who: CreatureId
    hp: int = 1
    con_loss: int = 0


class Cured(Event, frozen=True):
    type = "cure-cast"
    who: CreatureId
    by: CreatureId
    cure: str
    amount: int | None = None
    dice: str | None = None


class Healed(Event, frozen=True):
    """`uses` is the item's name as a supply, of which one goes if it is counted."""

    type = "potion-taken"
    who: CreatureId
    amount: int
    item: str | None = None
    dice: str | None = None
    uses: str | None = None
    giver: CreatureId | None = field(default=None, name="from")


class Salved(Event, frozen=True):
    type = "salve-applied"
    who: CreatureId
    amount: int
    dice: str | None = None
    giver: CreatureId | None = field(default=None, name="from")


class HerbsBegun(Event, frozen=True):
    type = "herbs-begun"
    who: CreatureId
    days: int
    giver: CreatureId | None = field(default=None, name="from")


class StockCounted(Event, frozen=True):
    type = "stock-counted"
    who: CreatureId
    thing: str
    count: int
    daily: bool = False


class StockChanged(Event, frozen=True):
    type = "stock-changed"
    who: CreatureId
    thing: str
    change: int


class InitiativeGiven(Event, frozen=True):
    type = "initiative-given"
    who: CreatureId
    score: int
    dice: str | None = None


class Bonded(Event, frozen=True):
    type = "blossom-bonded"
    who: CreatureId


class PoolEntered(Event, frozen=True):
    """With `lasting_only`, a condition that will end by itself does not lengthen the stay."""

    type = "pool-entered"
    who: CreatureId
    lasting_only: bool = False


class PoolLeft(Event, frozen=True):
    type = "pool-left"
    who: CreatureId


class Attacked(Event, frozen=True):
    type = "attack-made"
    who: CreatureId
    by: CreatureId


class Clashed(Event, frozen=True):
    type = "clash-fought"
    who: CreatureId
    other: CreatureId


class TimePassed(Event, frozen=True):
    """Either a number of rounds, or until the clock next shows `until_minute` past midnight.

    In a fight, time passes `until_round`, and `rounds` serves only if a correction takes the fight away.
    """

    type = "time-passed"
    how: Literal["round", "wait", "travel"]
    rounds: int = 0
    until_minute: int | None = None
    # Those who rest meanwhile.
    excepted: tuple[BystanderId, ...] = ()
    until_round: int | None = None


class DayRested(Event, frozen=True):
    """With no `only`, everyone rests but `excepted`."""

    type = "day-rested"
    only: tuple[BystanderId, ...] | None = None
    excepted: tuple[BystanderId, ...] = ()


class PartySeated(Event, frozen=True):
    """That party comes to the table, with any `members` moved into it, no earlier than 08:00 of `on_day`."""

    type = "party-seated"
    party: str
    members: tuple[CreatureId, ...] = ()
    on_day: int | None = None
    travel: bool = False


class Joined(Event, frozen=True):
    """They come into the party at the table."""

    type = "party-joined"
    members: tuple[CreatureId, ...]
    travel: bool = False


class Left(Event, frozen=True):
    type = "party-left"
    members: tuple[CreatureId, ...]


class Downtime(Event, frozen=True):
    """With no `until_day`, to the day of the latest clock."""

    type = "downtime-taken"
    until_day: int | None = None


class SessionStarted(Event, frozen=True):
    type = "session-started"
    title: str = ""


class FightStarted(Event, frozen=True):
    type = "fight-started"
    title: str


class FightEnded(Event, frozen=True):
    type = "fight-ended"


class Noted(Event, frozen=True):
    type = "note-taken"
    text: str


class Grouped(Event, frozen=True):
    """Its entry was recorded as one with all others that name the same `first`.

    They are the actions of one line or, with a `page`, a write-up, in which this one came from that `line`.
    """

    type = "entry-grouped"
    first: EntryNumber
    page: str | None = None
    line: int | None = None


TAKEN_BACK = "a merge that was taken back"


class Clash(Struct, frozen=True, forbid_unknown_fields=True):
    """Both copies touched one thing. These are the first of the entries that did, on each side."""

    about: str
    here: tuple[EntryNumber, ...]
    there: tuple[EntryNumber, ...]


class Merged(Event, frozen=True):
    """It closes a merge of the copy named `source`, which `added` those entries to the log.

    From its entry `first` on, that copy held `entries`, under those `seals`. The seal before was `follows`.
    """

    type = "copy-merged"
    source: str
    first: int
    follows: str
    entries: tuple[EntryNumber, ...]
    seals: tuple[str, ...]
    added: tuple[EntryNumber, ...] = ()
    clashes: tuple[Clash, ...] = ()


class EntryLost(Event, frozen=True):
    """Holds the place of a damaged entry in a salvaged copy, so that later ones keep their numbers."""

    type = "entry-lost"


class CalendarSet(Event, frozen=True):
    """The last one in the story names every day of the campaign, the past included."""

    type = "calendar-set"
    calendar: Calendar


class BestiaryKept(Event, frozen=True):
    """It takes the place of an earlier one of the same `name`.

    `table` is tab-separated text under a header: one string, since the fold decodes it and never looks in.
    """

    type = "bestiary-kept"
    name: str
    creatures: int
    table: str


class _Expected(Struct):
    """The one key of a check that is a reference. What it expects of `follows` is a name."""

    id: BystanderId


class Checked(Event, frozen=True):
    type = "sheet-checked"
    who: CreatureId
    expected: Annotated[dict[CheckedKey, str], KeysOf(_Expected)]


class Correction(Event, frozen=True):
    """It opens its entry. After an amendment or insertion come the events of its line.

    One entry may hold several amendments, or a move and an amendment, which stand or fall together.
    """

    target: EntryNumber
    why: str = ""

    @property
    def targets(self) -> tuple[int, ...]:
        return (self.target,)


class OfSeveral(Correction, frozen=True):
    others: tuple[EntryNumber, ...] = ()
    # It takes back what a merge brought, which the copy that played it must agree to.
    of_a_merge: bool = False

    @property
    def targets(self) -> tuple[int, ...]:
        return (self.target, *self.others)


class Undone(OfSeveral, frozen=True):
    type = "entry-undone"


class Voided(OfSeveral, frozen=True):
    type = "entry-voided"


class Restored(OfSeveral, frozen=True):
    type = "entry-restored"


class Upheld(OfSeveral, frozen=True):
    """The entry stands as it is, whatever doubt a correction has cast on it so far."""

    type = "entry-upheld"


class Amended(Correction, frozen=True):
    type = "entry-amended"
    line: str = ""


class Inserted(Correction, frozen=True):
    """It stands after `target`, or `before` it. Beside an entry that has moved, `target` is the move."""

    type = "entry-inserted"
    line: str = ""
    before: bool = False


class Moved(Correction, frozen=True, kw_only=True):
    """It takes a place as an insertion at `beside` would, and `target` is told there."""

    type = "entry-moved"
    beside: EntryNumber
    before: bool = False


def _kinds_of(family: type[Event]) -> Iterator[type[Event]]:
    for kind in family.__subclasses__():
        if "type" in vars(kind):
            yield kind
        yield from _kinds_of(kind)


EVENT_TYPES = {kind.type: kind for kind in _kinds_of(Event)}
CORRECTIONS = tuple(_kinds_of(Correction))


def named_in(events: Iterable[Event]) -> set[str]:
    """The ids of those who act or are acted on."""
    return set(references(events, Refers.CREATURE))
