"""A creature about to be added, and the readers for each thing on its sheet."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from ledger import limits
from ledger.errors import Refusal, quoted
from ledger.parsing import dice, hit_dice, values
from projections.engine.dice import Dice
from projections.rulebook.options import OPTIONS
from projections.rulebook.rulebook import Rulebook
from projections.rulebook.sheet import DicePool, Sheet, Talent
from projections.rulebook.tables import TOP_TIER_LEVEL
from projections.rules import levels

KINDS = ("pc", "npc", "monster")
FOLLOWERS = ("henchman", "henchwoman", "hireling", "retainer", "follower")


def kind(text: str) -> str:
    return "npc" if text.strip().lower() in FOLLOWERS else values.choice(text, "kind", KINDS)


def hit_points(text: str) -> Dice:
    amount = dice.amount(text)
    if not amount.terms and amount.bonus < 1:
        raise Refusal(f"maximum HP cannot be {quoted(text)}", "A creature has at least 1.")
    return amount


def hit_points_of_each(text: str) -> tuple[int, ...]:
    each = re.split(r"\s*(?:,?\s*(?:\band\b|&)|[,\s])\s*", text.strip()[: limits.TEXT_CHARACTERS])
    if len(each) > limits.COUNT:
        raise Refusal(f"that is HP for more than {limits.COUNT:,} creatures", "Add them in several lines.")
    return tuple(values.number(hp, "maximum HP", 1, limits.AMOUNT) for hp in each)


def hit_die(text: str) -> int:
    found = re.fullmatch(r"(?:1?d)?([0-9]{1,3})", text.strip().lower())
    if not found or int(found[1]) < 2:
        raise Refusal(f"{quoted(text)} is not a character's hit die", "Write it like d8, or say --monster.")
    return int(found[1])


def any_hit_dice(text: str) -> str:
    """Checked now, but kept as text: what it means depends on the kind of creature."""
    hit_dice.read(text)
    return text.strip()


def level(text: str) -> int:
    try:
        return values.number(text, "a level", 0, limits.SCORE)
    except Refusal as refusal:
        hint = f"Levels run from 1 to {limits.SCORE}, or to {TOP_TIER_LEVEL} in the Advantage Dice System."
        raise Refusal(refusal.reason, f"{hint} An NPC or a monster may be level 0.") from None


def supplies(text: str) -> tuple[tuple[int, str], ...]:
    """Such as `2 potions, 20 arrows`."""
    listed = [each.split(maxsplit=1) for each in re.split("[,;\n]", text) if each.strip()]
    if any(len(each) < 2 for each in listed):
        raise Refusal("each supply needs a number and then a name", "For example: 2 potions, 20 arrows")
    return tuple((values.number(count, "a count", 0, limits.AMOUNT), thing) for count, thing in listed)


def talents(text: str) -> tuple[Talent, ...]:
    return tuple(values.talent(part) for part in re.split(r"[,;\s]+", text.strip()))


def saves_by_kind(text: str) -> dict[str, int | None]:
    """Such as death=11,spells=14. A target of none takes that kind away."""
    found: dict[str, int | None] = {}
    for pair in re.split("[,;]", text):
        if not (parts := re.fullmatch(r"\s*([^=:]*[^=:\s])\s*[=:\s]\s*([^=:\s]+)\s*", pair[:200])):
            raise Refusal(f"{quoted(pair)} is no kind of save and its target", "Write it like death=11.")
        found[values.hyphenated(parts[1])] = None if parts[2].lower() == "none" else READERS["save"](parts[2])
    return found


READERS: dict[str, Callable[[str], Any]] = {
    "name": values.new_name,
    "kind": kind,
    "played_by": lambda text: " ".join(values.free_text(text).split()) or None,
    "hidden": values.yes_or_no,
    "known_as": values.new_name,
    "follows": values.new_name,
    "party": values.party_name,
    "stock": supplies,
    "hp": hit_points,
    "hp_each": hit_points_of_each,
    "count": values.between("the count", 1, limits.COUNT),
    "current": values.between("current HP", -limits.AMOUNT, limits.AMOUNT),
    "con": values.between("CON", 1, limits.SCORE),
    "con_bonus": values.between("the CON bonus", -limits.SCORE, limits.SCORE),
    "hd": any_hit_dice,
    "level": level,
    "calling": lambda text: values.free_text(text).strip(),
    "save": values.between("a save target", 1, limits.SCORE),
    "save_vs": saves_by_kind,
    "regenerates": values.between("regeneration", 0, limits.AMOUNT),
    "wounds": partial(values.choice, what="wound system", choices=OPTIONS["wounds"]),
    "bonded": values.yes_or_no,
    "talents": talents,
    "attack": dice.pool,
    "defence": values.pool_or_number,
    "damage": dice.pool,
    "armour": values.pool_or_number,
}


@dataclass(frozen=True)
class Recruit:
    name: str
    kind: str = "pc"
    hp: Dice | None = None
    current: int | None = None
    con: int | None = None
    con_bonus: int | None = None
    hd: str | None = None
    level: int | None = None
    average: bool = False
    calling: str | None = None
    save: int | None = None
    count: int | None = None
    wounds: str | None = None
    bonded: bool = False
    talents: tuple[Talent, ...] = ()
    attack: DicePool | None = None
    defence: DicePool | int | None = None
    damage: DicePool | None = None
    armour: DicePool | int | None = None
    save_vs: dict[str, int] | None = None
    regenerates: int | None = None
    played_by: str | None = None
    follows: str | None = None
    party: str | None = None
    hp_each: tuple[int, ...] | None = None
    stock: tuple[tuple[int, str], ...] = ()
    hidden: bool | None = None
    known_as: str | None = None

    def goes_by_class(self, rules: Rulebook) -> bool:
        """Whether the class table gives its HP."""
        if self.hp or self.hd or self.hp_each or self.average:
            return False
        sheet = Sheet(level=1 if self.level is None else self.level, calling=self.calling)
        return bool(levels.class_hp(rules, sheet))
