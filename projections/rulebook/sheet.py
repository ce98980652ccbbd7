"""What is written on a creature's sheet. Its fields are file format: add, never change."""

from msgspec import Struct, field

# The sides of each die, of which the highest roll counts.
DicePool = tuple[int, ...]


class Talent(Struct, frozen=True):
    type: str
    tier: int
    hp_per_tier: int


class Sheet(Struct, frozen=True, omit_defaults=True):
    kind: str = "pc"
    level: int = 1
    con: int | None = None
    con_bonus: int | None = None
    hit_die: int = 8
    hit_dice: str | None = None
    calling: str | None = field(default=None, name="class")
    save: int | None = None
    wounds: str | None = None
    bonded: bool = False
    talents: tuple[Talent, ...] = ()
    attack: DicePool | None = None
    defence: DicePool | int | None = None
    damage: DicePool | None = None
    armour: DicePool | int | None = None
    save_vs: dict[str, int] = {}
    regenerates: int | None = None
    played_by: str | None = None
    follows: str | None = None
