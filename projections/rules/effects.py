"""Effects: conditions that hurt, heal, hinder or shield."""

from projections.engine.dice import dice_of, rounds_of, span_of
from projections.engine.findings import Impossible
from projections.rulebook.records import ConditionRecord

MOST_ROLLED_TICKS = 1_000


def every_rounds(record: ConditionRecord) -> int:
    return rounds_of(record.every) if record.every else 1


def fault_in(record: ConditionRecord, lasts: str | int | None) -> Impossible | None:
    """What is wrong with those numbers for that long, given as rounds or as the rulebook has it."""
    amounts = [dice_of(each) for each in (record.hurts, record.heals) if each]
    if record.every and not amounts:
        return Impossible(
            "it would tick every so often and do nothing", "Give --hurts or --heals with --every."
        )
    if isinstance(lasts, str):
        lasts = span_of(lasts).units.highest * span_of(lasts).unit_rounds
    if amounts and lasts and lasts < every_rounds(record):
        return Impossible("it would end before its first tick", "Give a longer --for, or a shorter --every.")
    if any(each.terms for each in amounts) and (
        not lasts or lasts // every_rounds(record) > MOST_ROLLED_TICKS
    ):
        return Impossible(
            f"dice are rolled afresh for each tick, so they need an end within {MOST_ROLLED_TICKS:,} ticks",
            "Give a --for as short as that, or a plain number in place of the dice.",
        )
    return None
