"""The calendar in force, and where the campaign stands in it."""

from dataclasses import dataclass

from projections.engine.calendar import Calendar


@dataclass(frozen=True)
class Almanac:
    calendar: Calendar | None
    today: int
