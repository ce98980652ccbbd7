"""Lengths of time that depend on the date. They are worked out when typed, and stored as days."""

import re
from collections.abc import Sequence

from ledger import limits
from ledger.book.draft import Draft
from ledger.errors import Refusal
from ledger.parsing import values
from projections.engine.clock import DAY, YEAR, day_of

DAYS_IN_A_MONTH = 30
_MONTHS = re.compile(r"(?i)\s*([0-9]{1,6}|an?\s)\s*months?\s*")


def without_months(draft: Draft, text: str, clock: int) -> str:
    """The same text, unless it is a number of months."""
    if not (found := _MONTHS.fullmatch(text)):
        return text
    months = values.number(found[1] if found[1].isdecimal() else "1", "the months", 1, 1_200)
    calendar, today = draft.history().calendar(), day_of(clock)
    return f"{calendar.months_later(today, months) - today if calendar else months * DAYS_IN_A_MONTH} days"


def is_until(typed: Sequence[str]) -> bool:
    return typed[0].lower() == "until"


def days_until(draft: Draft, date: str) -> int:
    now = draft.state.clock
    day = draft.day(date, now)
    if day <= day_of(now):
        how = "is today" if day == day_of(now) else "has already passed"
        raise Refusal(f"{draft.date(day)} {how}", f"It is {draft.moment(now)}. Give a later date.")
    return within_one_step(day - day_of(now))


def within_one_step(days: int) -> int:
    if days * DAY > limits.STEP_ROUNDS:
        raise Refusal(
            f"that is {days * DAY // YEAR:,} years off, past the limit of 100 in one step",
            "Take smaller steps.",
        )
    return days
