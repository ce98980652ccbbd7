"""The options, the presets and the games' tables."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec import Struct, convert, to_builtins

from projections.engine.clock import DAY, HOUR, TURN, WEEK

OPTIONS = {
    "wounds": ("basic", "expert", "advanced"),
    "hp": ("dice", "tier"),
    "falls": ("at-zero", "below-zero"),
    "death": ("con", "hit-die", "zero"),
    "exhaustion": ("none", "cards", "flat"),
    "exhaustion-ace": ("4", "3"),
    "stacking": ("worst", "sum"),
}

PRESETS = {
    name: dict(zip(("wounds", "hp", "falls", "death", "exhaustion"), values, strict=True))
    for name, values in {
        "basic": ("basic", "dice", "at-zero", "con", "none"),
        "expert": ("expert", "dice", "below-zero", "con", "none"),
        "advanced": ("advanced", "dice", "below-zero", "con", "none"),
        "attrition": ("basic", "dice", "below-zero", "hit-die", "cards"),
        "advantage": ("basic", "tier", "at-zero", "zero", "none"),
    }.items()
}


class Rules(Struct, frozen=True, rename="kebab"):
    wounds: str = "advanced"
    hp: str = "dice"
    falls: str = "below-zero"
    death: str = "con"
    exhaustion: str = "none"
    exhaustion_ace: str = "4"
    stacking: str = "worst"

    def options(self) -> dict[str, str]:
        return dict(to_builtins(self))

    def changed(self, options: Mapping[str, str]) -> "Rules":
        return convert({**self.options(), **options}, Rules)

    def spelled(self) -> str:
        """The shortest words that ask for these rules: the nearest preset and what differs from it."""
        mine = self.options().items()
        differences = {
            name: [f"{key}={value}" for key, value in mine if Rules().changed(preset).options()[key] != value]
            for name, preset in PRESETS.items()
        }
        nearest = min(differences, key=lambda name: len(differences[name]))
        return " ".join([nearest, *differences[nearest]])


# A band is an index into these three.
NEAR_MISS, MINOR, MAJOR, SERIOUS, DEADLY = range(5)
BAND_NAMES = ("near miss", "minor wound", "major wound", "serious wound", "deadly wound")
FACES = (None, "J", "Q", "K", "A")
FACE_NAMES = {"J": "Jack", "Q": "Queen", "K": "King", "A": "Ace"}

LOCATIONS = {
    2: "right-leg",
    3: "left-leg",
    4: "right-arm",
    5: "left-arm",
    6: "chest",
    7: "stomach",
    8: "back",
    9: "neck",
    10: "head",
}
LIMBS = ("right-leg", "left-leg", "right-arm", "left-arm")


class Consequence(NamedTuple):
    """What a failed save costs. It lasts `unit_rounds` times a roll of `die`, where it has those."""

    condition: str
    die: int = 0
    unit_rounds: int = 0


DEAD = Consequence("dead")
DISEMBOWELLED = Consequence("disembowelled", 4, 1)

CONSEQUENCES: dict[str, dict[str, tuple[Consequence, ...]]] = {
    "paralysis": {
        **{part: (Consequence(f"injured-{part}"),) for part in (*LIMBS, "chest", "stomach", "back")},
        "neck": (Consequence("bleeding-neck"),),
        "head": (Consequence("knocked-out", 8, 1), Consequence("concussed", 0, DAY)),
    },
    "death": {
        **{limb: (Consequence(f"severed-{limb}"),) for limb in LIMBS},
        "chest": (DEAD,),
        "stomach": (DISEMBOWELLED,),
        "back": (Consequence("paralysed"),),
        "neck": (DEAD,),
        "head": (Consequence("coma", 2, WEEK),),
    },
}

WOUND_CONDITIONS = frozenset(
    {each.condition for table in CONSEQUENCES.values() for row in table.values() for each in row} - {"dead"}
    | {f"weak-{part}" for part in LOCATIONS.values()}
)
AILMENTS = ("disease", "blindness", "deafness")


class Cure(NamedTuple):
    caster: str
    dice: str | None
    drain_rounds: int


CURES = {
    "light": Cure("Seer", "d8", TURN),
    "serious": Cure("Seer", "2d8+1", 2 * TURN),
    "critical": Cure("Seer", "3d8+3", 3 * TURN),
    "hands": Cure("Justiciar", None, TURN),
    "heal": Cure("Seer", "d4", 3 * TURN),
}
WAKING_DICE = "d3+1"
SALVE_DICE = "d3"

POOL_ROUNDS = {"dead": WEEK, "maimed": DAY, "below half": HOUR, "lightly hurt": 3}

MOST_HIT_DICE = 5
BEST_SAVE = 2

TOP_TIER_LEVEL = 28
TALENT_TYPES = ("cornerstone", "common", "capstone")
TIER_NAMES = {"expert": 3, "heroic": 4, "master": 5, "legendary": 7}
