"""Exact odds for the Advantage Dice System. icepool counts every way that the dice can fall."""

from typing import Any

from msgspec import Struct

from projections.rulebook.sheet import DicePool
from projections.rules.attacks import damage_dealt

NEARLY_CERTAIN = 0.999
MOST_STEPS = 2_000
WORK_BUDGET = 3_000_000


class Odds(Struct):
    """The distributions give the chance that the first, second, third... is the one that kills.

    Their long tails are left off. Where nothing can kill, they are empty and the means are null.
    """

    hp: int
    hit_chance: float
    mean_damage: float
    mean_hits: float | None
    mean_attacks: float | None
    hits_to_kill: list[float]
    attacks_to_kill: list[float]


def odds(
    attack: DicePool, defence: DicePool | int, damage: DicePool, armour: DicePool | int, hp: int
) -> Odds:
    import icepool

    def die(pool: DicePool | int) -> Any:
        if isinstance(pool, int):
            return icepool.Die([pool])
        return icepool.Pool([icepool.d(sides) for sides in pool]).highest(1).sum()

    margin = die(attack) - die(defence)
    chance = float(margin.probability(">=", 0))
    if not chance:
        return Odds(hp, 0.0, 0.0, None, None, [], [])
    on_a_hit = margin.reroll(lambda each: each < 0, depth="inf")
    # The sum is taken first, which spares icepool a pass over every triple.
    dealt = icepool.map(
        lambda total, stopped: damage_dealt(total, 0, stopped), die(damage) + on_a_hit, die(armour)
    )
    if not dealt.max_outcome():
        return Odds(hp, chance, 0.0, None, None, [], [])
    per_hit = {amount: ways / dealt.denominator() for amount, ways in dealt.items() if ways}
    per_attack = {amount: share * chance for amount, share in per_hit.items()}
    per_attack[0] = per_attack.get(0, 0.0) + 1 - chance
    hits = _mean_steps(per_hit, hp)
    return Odds(
        hp, chance, float(dealt.mean()), hits, hits / chance, _steps(per_hit, hp), _steps(per_attack, hp)
    )


def _mean_steps(per_step: dict[int, float], hp: int) -> float:
    harmful = {amount: share for amount, share in per_step.items() if amount}
    means, harm_chance = [0.0], sum(harmful.values())
    for left in range(1, hp + 1):
        onward = sum(share * means[left - amount] for amount, share in harmful.items() if amount < left)
        means.append((1 + onward) / harm_chance)
    return means[hp]


def _steps(per_step: dict[int, float], hp: int) -> list[float]:
    alive, kills, work = {hp: 1.0}, list[float](), 0
    while sum(kills) < NEARLY_CERTAIN and len(kills) < MOST_STEPS and work < WORK_BUDGET:
        work += len(alive) * len(per_step)
        after: dict[int, float] = {}
        for left, chance in alive.items():
            for amount, share in per_step.items():
                remaining = max(0, left - amount)
                after[remaining] = after.get(remaining, 0.0) + chance * share
        kills.append(after.pop(0, 0.0))
        alive = after
    return kills
