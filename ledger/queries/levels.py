"""How near death a creature is: the one measure behind every chart and "closest to death".

It is 1 at full HP, 0 at 0 HP and -1 at the creature's own death floor.
"""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from projections.engine.trace import CardChanged, Collapsed, Died, Fell, Step, Struck
from projections.queries.standing import Standing

T = TypeVar("T")

# Keeps apart the ends that a range does not include.
HAIR = 1e-9
ALIVE = -1 + HAIR
CARDS = {
    None: (0.75 + HAIR, 1.0),
    "J": (0.5 + HAIR, 0.75),
    "Q": (0.25 + HAIR, 0.5),
    "K": (0.0, 0.25),
    "A": (ALIVE, -HAIR),
}


class Level(NamedTuple):
    """It lies from `least` to `most`, which differ where HP are hidden. `drawn` is None without a card."""

    least: float
    most: float
    drawn: float | None
    hp: int | None = None
    card: str | None = None

    @property
    def dead(self) -> bool:
        return self.most == -1


def level_of(who: Standing) -> Level:
    if who.state == "dead":
        return _dead(who)
    if who.hp is not None and who.max_hp is not None:
        return _exact(who.hp, who.max_hp, who.death_floor)
    if who.wound_system == "basic":
        return Level(0.0 if who.state == "up" else ALIVE, 1.0, None)
    return _by_card(who.card, who)


def after(step: Step, level: Level, who: Standing) -> Level:
    """Where a step leaves one who was at `level`. The dead stay so until they are next seen standing."""
    if level.dead or isinstance(step, Died) or (isinstance(step, Struck) and step.fatal):
        return _dead(who)
    if step.hp is not None and step.max_hp is not None:
        return _exact(step.hp, step.max_hp, who.death_floor)
    if who.hp is not None:
        return level
    if who.wound_system == "basic":
        return Level(ALIVE, 0.0, None) if isinstance(step, Fell | Collapsed) else level
    return _by_card(step.card, who) if isinstance(step, Struck | CardChanged) else level


def _dead(who: Standing) -> Level:
    return Level(-1.0, -1.0, None if who.hp is None and who.wound_system == "basic" else -1.0)


def _exact(hp: int, max_hp: int, floor: int | None) -> Level:
    share = hp / max_hp if hp >= 0 else max(ALIVE, -hp / (floor or -1))
    return Level(share, share, share, hp)


def _by_card(card: str | None, who: Standing) -> Level:
    least, most = CARDS[card]
    # Expert wounds have no Ace, so their King goes all the way down.
    bottomless = card == "K" and who.wound_system == "expert"
    return Level(ALIVE if bottomless else least, most, round((least + most) / 2, 3), card=card)


def thinned(points: Sequence[T], heights: Sequence[float], most: int) -> list[T]:
    """At most that many points. Both ends stay, and the lowest and highest of each stretch between."""
    if len(points) <= most:
        return list(points)
    size = -(-len(points) // (most // 2 - 1))
    kept = {0, len(points) - 1}
    for start in range(0, len(points), size):
        stretch = range(start, min(len(points), start + size))
        kept |= {min(stretch, key=heights.__getitem__), max(stretch, key=heights.__getitem__)}
    return [points[index] for index in sorted(kept)]
