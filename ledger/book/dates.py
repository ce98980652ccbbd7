"""The day that a typed date means in this campaign."""

from datetime import date

from ledger.book.history import History
from ledger.errors import Refusal
from projections.engine.clock import day_of
from projections.rulebook.rulebook import Rulebook


def read_day(text: str, history: History, rules: Rulebook, clock: int, ahead: bool) -> int:
    """With no year, the next such day from that clock's, or the last."""
    if text.strip().lower() != "today":
        from ledger.parsing.dates import day_of_date

        return day_of_date(text, history.calendar(), day_of(clock), ahead)
    if rules.real_time is None:
        raise Refusal(
            "`today` is no date in this campaign",
            "Give the real date of day 1 first: rules real-time=2026-03-04",
        )
    day = (date.today() - date.fromisoformat(rules.real_time)).days + 1
    if day < 1:
        raise Refusal(
            f"today is before {rules.real_time}, which is day 1", "Change it with `rules real-time=DATE`."
        )
    return day
