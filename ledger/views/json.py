"""A result as JSON. Null stands for what players may not see.

What comes from the engine passes only by a face here, which lists its public fields.
"""

from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any, Literal, get_args

from msgspec import Struct
from msgspec.structs import FieldInfo, fields

from ledger.queries.result import Time
from ledger.views.prose.narration import Line, texts
from projections.engine import calendar as calendars
from projections.engine.calendar import Calendar
from projections.engine.clock import day_of, time_of
from projections.engine.trace import Step
from projections.queries import standing

Card = Literal["J", "Q", "K", "A"]
SOME_STEPS_HAVE = ("location", "card", "condition", "against", "passed", "rounds")


class Date(Struct):
    """A festival's name stands as its month."""

    year: int
    month: str
    day: int
    weekday: str | None


class Clock(Struct):
    rounds: int
    day: int
    time: str
    date: calendars.Date | None


class Countdown(Struct):
    """`what` is condition, tick, drain, trickle, collapse, pool or herbs. `amount` is HP or days."""

    what: str
    rounds: int
    amount: int | None
    condition: str | None


class Creature(Struct):
    """`worst_case` says that `dies_in` takes the dice of an effect at their worst."""

    name: str
    kind: Literal["pc", "npc", "monster"]
    level: int | None
    hit_dice: str | None
    hp: int | None
    max_hp: int | None
    drained: int | None
    state: Literal["up", "unconscious", "dead"]
    bleeding: bool
    dies_in: int | None
    card: Card | None
    exhaustion: Card | None
    penalty: int
    conditions: list[str]
    owes: list[str]
    temp_hp: int | None
    worst_case: bool
    regenerates: int | None
    burns: int | None
    party: str | None
    clock: Time
    day: int
    played_by: str | None
    follows: str | None
    id: str
    death_floor: int | None
    countdowns: list[standing.Countdown]
    stock: dict[str, int] | None
    initiative: int | None
    hidden: bool
    known_as: str | None
    secret_conditions: list[str]


class Event(Struct):
    """One thing that happened, of which `told` is the prose. `hp` is the balance after it."""

    kind: str
    entry: int
    clock: Time
    id: str | None
    name: str | None
    by: str | None
    rule: str | None
    change: int | None
    hp: int | None
    max_hp: int | None
    location: str | None
    card: Card | None
    condition: str | None
    against: str | None
    passed: bool | None
    rounds: int | None


class Story(Struct):
    told: list[str]
    events: list[Event]


FACES: dict[type, type[Struct]] = {
    standing.Standing: Creature,
    standing.Countdown: Countdown,
    calendars.Date: Date,
}


@cache
def public_fields(shape: type[Struct]) -> list[tuple[FieldInfo, set[str]]]:
    """Each with its marks from `queries.result`."""
    if not shape.__module__.startswith("ledger."):
        raise TypeError(f"{shape.__name__} is no result, and has no face in JSON")
    marked = [(field, _marks(field.type)) for field in fields(shape)]
    return [(field, marks) for field, marks in marked if "internal" not in marks]


def _marks(hint: object) -> set[str]:
    return {mark for each in (hint, *get_args(hint)) for mark in getattr(each, "__metadata__", ())}


def data(result: Struct, calendar: Calendar | None) -> dict[str, Any]:
    shape = FACES.get(type(result), type(result))
    found: dict[str, Any] = {}
    for field, marks in public_fields(shape):
        value = getattr(result, field.name)
        if shape.__struct_config__.omit_defaults and value == field.default:
            continue
        if "time" in marks and value is not None:
            value = _clock(value, calendar)
        elif "steps" in marks:
            value = Story(texts(value, calendar), list(map(_event, value)))
        if "inline" in marks:
            found |= data(value, calendar)
        else:
            found[field.encode_name] = _value(value, calendar)
    return found


def _value(value: object, calendar: Calendar | None) -> object:
    match value:
        case None | int() | str() | float():
            return value
        case Struct():
            return data(value, calendar)
        case Line():
            return value.text
        case Path():
            return str(value)
        case Mapping():
            return {key: _value(each, calendar) for key, each in value.items()}
        case Iterable():
            return [_value(each, calendar) for each in value]
    raise TypeError(f"{type(value).__name__} has no face in JSON")


def _clock(rounds: int, calendar: Calendar | None) -> Clock:
    day = day_of(rounds)
    return Clock(rounds, day, time_of(rounds), calendar.date_of(day) if calendar else None)


def _event(step: Step) -> Event:
    whose = (step.who or None, step.name or None, step.by, step.rule or None)
    facts = {fact: getattr(step, fact, None) for fact in SOME_STEPS_HAVE}
    return Event(step.kind, step.entry, step.clock, *whose, step.change, step.hp, step.max_hp, **facts)
