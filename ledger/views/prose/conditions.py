"""What a condition does, in words made from its record."""

from projections.rulebook.records import ConditionRecord, Remedy

RESCUES: dict[Remedy, str] = {
    "healing": "full healing",
    "heal-spell": "a Heal",
    "entering-pool": "a pool",
}


def with_effect(name: str, record: ConditionRecord, wears_off: bool) -> str:
    effects = [
        record.effect,
        record.unconscious and "unconscious",
        record.bleeds and f"{record.bleeds} HP a round",
        record.fatal and (f"needs {rescue(record)}" if rescue(record) else "fatal"),
        record.maims and "pool" in record.ended_by and not wears_off and "needs a pool",
    ]
    said = ", ".join(each for each in effects if isinstance(each, str))
    return f"{name} ({said})" if said else name


def rescue(record: ConditionRecord) -> str:
    """What ends a fatal condition in time."""
    return " or ".join(text for remedy, text in RESCUES.items() if remedy in record.ended_by)
