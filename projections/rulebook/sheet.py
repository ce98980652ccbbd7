"""What is written on a creature's sheet. Its fields are file format: add, never change."""

from typing import Annotated, Literal

from msgspec import Struct, field

from projections.references import BystanderId
from projections.rulebook.options import WoundSystem
from projections.rulebook.records import one_of
from projections.rulebook.tables import TALENT_TYPES

# The sides of each die, of which the highest roll counts.
DicePool = tuple[int, ...]


class Talent(Struct, frozen=True, forbid_unknown_fields=True):
    type: Annotated[str, one_of(TALENT_TYPES)]
    tier: int
    hp_per_tier: int


class Sheet(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    kind: Literal["pc", "npc", "monster"] = "pc"
    level: int = 1
    con: int | None = None
    con_bonus: int | None = None
    hit_die: int = 8
    hit_dice: str | None = None
    calling: str | None = field(default=None, name="class")
    save: int | None = None
    wounds: WoundSystem | None = None
    bonded: bool = False
    talents: tuple[Talent, ...] = ()
    attack: DicePool | None = None
    defence: DicePool | int | None = None
    damage: DicePool | None = None
    armour: DicePool | int | None = None
    save_vs: dict[str, int] = {}
    regenerates: int | None = None
    played_by: str | None = None
    follows: BystanderId | None = None
    # With None, a monster is hidden until it has shared a party with a player character.
    hidden: bool | None = None
    known_as: str | None = None


class SheetChanges(Sheet, frozen=True):
    """What a referee can overrule. The defaults mean nothing: only the keys that are given count."""

    name: str = ""
    hp: int = 0
    max_hp: int = 0
    exhaustion: Literal["J", "Q", "K", "A"] | None = None
    # None takes that kind's target away.
    save_vs: dict[str, int | None] = {}  # type: ignore[assignment]
