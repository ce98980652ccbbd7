"""The options, and the presets that set several at once."""

from collections.abc import Mapping
from typing import Literal, get_args

WoundSystem = Literal["basic", "expert", "advanced"]
HpSource = Literal["class", "dice", "tier"]
Falls = Literal["at-zero", "below-zero"]
DeathFloor = Literal["con", "hit-die", "zero"]
Exhaustion = Literal["none", "cards", "flat"]
AcePenalty = Literal[4, 3]
Stacking = Literal["worst", "sum"]
FitDay = Literal["hidden", "shown"]
GoesFirst = Literal["low", "high"]

# As they are typed.
OPTIONS = {
    name: tuple(map(str, get_args(values)))
    for name, values in {
        "wounds": WoundSystem,
        "hp": HpSource,
        "falls": Falls,
        "death": DeathFloor,
        "exhaustion": Exhaustion,
        "exhaustion-ace": AcePenalty,
        "stacking": Stacking,
        "fit-day": FitDay,
        "initiative": GoesFirst,
    }.items()
}
CLASS_OR_DICE = {"class", "dice"}
PRESETS = {
    name: dict(zip(("wounds", "hp", "falls", "death", "exhaustion"), values, strict=True))
    for name, values in {
        "basic": ("basic", "class", "at-zero", "con", "none"),
        "expert": ("expert", "class", "below-zero", "con", "none"),
        "advanced": ("advanced", "class", "below-zero", "con", "none"),
        "attrition": ("basic", "dice", "below-zero", "hit-die", "cards"),
        "advantage": ("basic", "tier", "at-zero", "zero", "none"),
    }.items()
}

# Numbers that a house may change: the lowest and highest of each.
NUMBERS = {
    "death": (-100_000, 0),
    "rest": (0, 100_000),
    "no-rest": (0, 100_000),
    "convalescence": (0, 36_500),
    "bleed": (0, 100_000),
    "luck-cap": (0, 100_000),
}


def nearest_preset(options: Mapping[str, str]) -> str:
    """A stored change may leave its preset to this. Class and dice count alike, being of one game."""

    def distance(name: str) -> int:
        pairs = ({options[key], value} for key, value in PRESETS[name].items())
        return sum(len(pair) > 1 and pair != CLASS_OR_DICE for pair in pairs)

    return min(PRESETS, key=distance)
