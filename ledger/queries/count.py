"""What a step counts for. It is the one count behind `stats`, a replay, a recap and a character's page."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Literal

from projections.engine import trace as tr
from projections.engine.trace import Step
from projections.rulebook.sheet import Sheet

Key = Literal[
    "blows_taken",
    "blows_dealt",
    "damage_taken",
    "damage_dealt",
    "falls",
    "deaths",
    "injuries",
    "hit",
    "damage",
    "save",
    "unsaid",
    "passed",
    "failed",
    "bought",
    "cures",
    "potions",
    "natural",
    "other",
    "rounds_hurt",
]
# Whose count, of what, and how much: None where the reader may not know.
Mark = tuple[str, Key, int | None]

LUCK: tuple[Key, ...] = ("hit", "damage", "save", "unsaid")
HEALING: tuple[Key, ...] = ("cures", "potions", "natural", "other")
# Even a 0 among these would tell of hidden HP, or of a hidden roll.
TELLING: tuple[Key, ...] = ("damage_taken", *HEALING, "rounds_hurt")
TELLING_OF_LUCK: tuple[Key, ...] = (*LUCK, "bought")

_SPENT_ON: dict[str | None, Key] = {each: each for each in LUCK}
_HEALED_BY: dict[type[Step], Key] = {
    tr.CureReceived: "cures",
    tr.Potion: "potions",
    tr.Mended: "natural",
    **dict.fromkeys((tr.Salve, tr.EffectHealed, tr.Regenerated, tr.PoolFinished), "other"),
    tr.RaisedFromDeath: "other",
}
# The whole table sees each of these, so that players count the same fights as the referee.
_DEEDS = {
    *(tr.Struck, tr.AttackRolled, tr.ClashRolled, tr.SaveMade, tr.LuckSpent, tr.Suffered, tr.LevelLost),
    *(tr.CureReceived, tr.SelfCured, tr.Potion, tr.Salve, tr.WasBound, tr.Fell, tr.Died),
}


class Count:
    def __init__(self) -> None:
        self.amounts: dict[Key, int] = defaultdict(int)
        self.times: dict[Key, int] = defaultdict(int)
        self.unknown: set[Key] = set()

    def add(self, key: Key, amount: int | None) -> None:
        self.times[key] += 1
        if amount is None:
            self.unknown.add(key)
        else:
            self.amounts[key] += amount

    def take_in(self, other: "Count") -> None:
        for key, times in other.times.items():
            self.times[key] += times
            self.amounts[key] += other.amounts[key]
        self.unknown |= other.unknown

    def hide_hp(self, may_spend: bool = True) -> None:
        self.unknown.update(TELLING, TELLING_OF_LUCK if may_spend else ())

    def total(self, *keys: Key) -> int | None:
        """None where any part of it is hidden."""
        return sum(self.amounts[key] for key in keys) if self.unknown.isdisjoint(keys) else None


def marks(step: Step) -> list[Mark]:
    who, change = step.who, step.change
    match step:
        case tr.Struck() | tr.Harmed():
            lost = change and -change
            found: list[Mark] = [(who, "damage_taken", lost)]
            if step.by_id:
                found.append((step.by_id, "damage_dealt", lost))
            if type(step) is tr.Struck:
                found.append((who, "blows_taken", 1))
                if step.by_id:
                    found.append((step.by_id, "blows_dealt", 1))
            return found
        case _ if key := _HEALED_BY.get(type(step)):
            # One who was slain outright may be raised with fewer HP than they died with.
            return [(who, key, change and max(0, change))]
        case tr.SelfCured():
            return [(who, "cures", step.healed)]
        case tr.LuckSpent():
            return [(who, _SPENT_ON.get(step.on, "unsaid"), change and -change)]
        case tr.SaveMade() if _was_bought(step):
            return [(who, "passed", 1), (who, "bought", 1)]
        case tr.SaveMade():
            return [(who, "passed" if step.passed else "failed", 1)]
        case tr.Fell(again=False) | tr.Collapsed():
            return [(who, "falls", 1)]
        case tr.Died():
            return [(who, "deaths", 1)]
        case tr.Suffered() if step.is_lasting_injury:
            return [(who, "injuries", 1)]
    return []


def _was_bought(save: tr.SaveMade) -> bool:
    """Luck that the roll did not need bought nothing. Where no roll was given, it is taken as needed."""
    if not (save.passed and save.spent):
        return False
    return save.roll is None or save.target is None or save.roll - save.penalty < save.target


def counts_of(steps: Iterable[Step]) -> defaultdict[str, Count]:
    """By the creature's id."""
    counts = defaultdict[str, Count](Count)
    for step in steps:
        for who, key, amount in marks(step):
            counts[who].add(key, amount)
    return counts


def is_counted(sheet: Sheet) -> bool:
    """Characters and followers, a beast among them. The rest are foes."""
    return sheet.kind != "monster" or sheet.follows is not None


def is_deed(step: Step) -> bool:
    """Whether it gives those concerned a part in the fight that is going on."""
    return type(step) in _DEEDS or (type(step) is tr.Harmed and not step.condition)
