"""What a condition does, in words made from its record."""

import re

from ledger.views.prose.wording import how_often, modifier
from projections.rulebook.records import ConditionRecord, Remedy
from projections.rules.conditions import every_rounds

RESCUES: dict[Remedy, str] = {
    "healing": "full healing",
    "heal-spell": "a Heal",
    "entering-pool": "a pool",
}
NOUNS = {"poisoned": "poison", "diseased": "disease", "paralysed": "paralysis", "paralyzed": "paralysis"}
_ADJECTIVE = re.compile(
    r"(?i)(?:.*[- ])?(?:(?!hatred)\w{2,}[^e\W]ed|\w*(?:frozen|bitten|broken|stricken)"
    r"|stung|burnt|blind|deaf|sick|ill|drunk|ablaze|aflame|asleep|on[- ]fire|knocked[- ]out)"
)


def as_a_noun(name: str) -> str:
    """For "dies of ...": conditions are often named by adjectives."""
    return NOUNS.get(name) or (f"being {name}" if _ADJECTIVE.fullmatch(name) else name)


def with_effect(name: str, record: ConditionRecord, wears_off: bool) -> str:
    effects = [
        record.effect,
        record.unconscious and "unconscious",
        record.bleeds and f"{record.bleeds} HP a round",
        record.hurts and f"hurts {record.hurts} {how_often(every_rounds(record))}",
        record.source and f"with {record.source}",
        record.heals and f"heals {record.heals} {how_often(every_rounds(record))}",
        record.penalty != record.bonus and f"{modifier(record.penalty - record.bonus)} on rolls",
        record.fatal and (f"needs {rescue(record)}" if rescue(record) else "fatal"),
        record.maims and "pool" in record.ended_by and not wears_off and "needs a pool",
    ]
    said = ", ".join(each for each in effects if isinstance(each, str))
    return f"{name} ({said})" if said else name


def rescue(record: ConditionRecord) -> str:
    """What ends a fatal condition in time."""
    return " or ".join(text for remedy, text in RESCUES.items() if remedy in record.ended_by)
