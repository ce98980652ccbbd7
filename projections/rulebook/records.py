"""The kinds of record in a rulebook. Their fields are the keys of a house-rules file.

Amounts and lengths of time are text, which `projections.engine.dice` reads.
"""

from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Meta, Struct, field
from msgspec.structs import replace

DEAD = "dead"
# The last wound healing, a Heal spell, going into a pool, and coming out of one.
Remedy = Literal["healing", "heal-spell", "entering-pool", "pool"]
Amount = Annotated[str, Meta(pattern=r"^[-+0-9dx/()]+$")]
Length = Annotated[str, Meta(pattern=r"^[-+0-9dx/()]+ (round|minute|turn|hour|day|week|year)s?$")]


def one_of(words: Iterable[str]) -> Meta:
    """For decoding, where the choices are a table and no `Literal`."""
    return Meta(pattern=f"^({'|'.join(words)})$")


class Record(Struct, frozen=True, rename="kebab", omit_defaults=True, forbid_unknown_fields=True):
    pass


class ClassRecord(Record, frozen=True):
    """`hp` are those at level 1. A class with a `hit-die` goes by that instead."""

    hit_die: int | None = None
    save: int | None = None
    hp: Annotated[int, Meta(ge=1)] | None = None
    hp_per_level: Annotated[int, Meta(ge=0)] | None = None


class CureRecord(Record, frozen=True):
    """`heals` is rolled when no amount is typed. Under `all-but` it is the wounds that are left."""

    by: str = ""
    drain: Length = "1 turn"
    heals: Amount | None = None
    title: str | None = None
    all_but: bool = False
    daily_per_level: int | None = None


class ConditionRecord(Record, frozen=True):
    """`lasts` is for a failed save, and `for` for `afflict` too. A `fatal` one kills when its time is up."""

    effect: str | None = None
    unconscious: bool = False
    fatal: bool = False
    bleeds: int = 0
    maims: bool = False
    injury: bool = False
    passes_to_healer: bool = False
    ended_by: tuple[Remedy, ...] = ()
    lasts: Length | None = None
    duration: Length | None = field(default=None, name="for")
    hurts: Amount | None = None
    heals: Amount | None = None
    every: Length | None = None
    source: str | None = field(default=None, name="with")
    penalty: int = 0
    bonus: int = 0
    temp: Amount | None = None

    @property
    def carries_numbers(self) -> bool:
        return bool(self.hurts or self.heals or self.penalty or self.bonus or self.temp)

    @property
    def helps(self) -> bool:
        return bool(self.heals or self.bonus or self.temp) and not (self.hurts or self.penalty)

    def with_numbers_of(self, other: "ConditionRecord") -> "ConditionRecord":
        return replace(self, **{key: getattr(other, key) for key in EFFECT_NUMBERS})


class LocationRecord(Record, frozen=True):
    """`paralysis` and `death` are what failing each save brings: conditions, or `dead`."""

    part: str = ""
    paralysis: tuple[str, ...] = ()
    death: tuple[str, ...] = ()


# The fields of a condition that `afflict` can give for the occasion.
EFFECT_NUMBERS = ("hurts", "heals", "every", "source", "penalty", "bonus", "temp")
