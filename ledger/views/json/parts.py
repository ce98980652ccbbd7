"""The pieces that many answers share."""

from collections.abc import Iterable
from typing import TypeVar

from msgspec import Struct

from ledger.views.json import contract
from projections.engine.calendar import Calendar
from projections.engine.clock import day_of, time_of
from projections.engine.trace import Step
from projections.queries.standing import Standing

S = TypeVar("S", bound=Struct)
SOME_STEPS_HAVE = ("location", "card", "condition", "against", "passed", "rounds")


def filled(shape: type[S], source: object, **given: object) -> S:
    """Takes each field that is not given from the source's attribute of that name."""
    return shape(
        **{name: getattr(source, name) for name in shape.__struct_fields__ if name not in given}, **given
    )


def clock(rounds: int, calendar: Calendar | None) -> contract.Clock:
    day = day_of(rounds)
    return contract.Clock(
        rounds, day, time_of(rounds), filled(contract.Date, calendar.date_of(day)) if calendar else None
    )


def creature(standing: Standing, calendar: Calendar | None) -> contract.Creature:
    return filled(
        contract.Creature,
        standing,
        clock=clock(standing.clock, calendar),
        countdowns=[filled(contract.Countdown, each) for each in standing.countdowns],
    )


def creatures(standings: Iterable[Standing], calendar: Calendar | None) -> list[contract.Creature]:
    return [creature(each, calendar) for each in standings]


def events(steps: Iterable[Step], calendar: Calendar | None) -> list[contract.Event]:
    return [
        filled(
            contract.Event,
            step,
            clock=clock(step.clock, calendar),
            id=step.who or None,
            name=step.name or None,
            rule=step.rule or None,
            **{fact: getattr(step, fact, None) for fact in SOME_STEPS_HAVE},
        )
        for step in steps
    ]
