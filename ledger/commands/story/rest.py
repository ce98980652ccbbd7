"""`rest`."""

from collections.abc import Sequence

import click

from ledger import limits
from ledger.book.draft import Draft
from ledger.book.names import names_someone
from ledger.commands.core import params
from ledger.commands.core.command import command
from ledger.commands.core.params import Value
from ledger.commands.story import lengths
from ledger.commands.story.guard import ANYWAY, guard_time
from ledger.errors import Refusal
from ledger.parsing import values
from projections.engine.events import DayRested, Event
from projections.engine.state import State
from projections.queries.forecast import days_until_full


@command(
    "story",
    "rest",
    "rest 7 days",
    "rest 2 weeks Bran Oda",
    "rest 3 days --except Dorn",
    "rest until day 40",
    "rest until full",
)
@click.argument(
    "stay",
    nargs=-1,
    required=True,
    metavar="N days|weeks|months | until DATE|full [NAME]...",
    type=Value(
        "WORD", values.free_text, lambda ctx: ["days", "weeks", "until", "full", *params.roster_names(ctx)]
    ),
)
@click.option("--except", "excepted", type=params.NAME, multiple=True, help="Someone who does not rest.")
@ANYWAY
def rest(draft: Draft, stay: Sequence[str], excepted: Sequence[str], anyway: bool) -> list[Event]:
    """Rest whole days: the party, or those named. The time passes for it all."""
    days, names = _days_and_names(draft, stay)
    resting = draft.at_table(names)
    for creature in resting:
        if creature.death:
            raise Refusal(f"{creature.name} is dead and cannot rest", "Leave that name out.")
    day = DayRested(
        tuple(each.id for each in resting) or None, tuple(each.id for each in draft.at_table(excepted))
    )
    days = days or _days_until_full(draft.state, day)
    # Each day is stored with its names.
    named = len(day.only or ()) + len(day.excepted)
    if named * days > limits.REST_NAMES_BY_DAYS:
        raise Refusal(
            f"{named:,} names for {days:,} days is past the limit of {limits.REST_NAMES_BY_DAYS:,} "
            "for names times days",
            "Name nobody, so that the whole party rests, or rest fewer days.",
        )
    if (present := len(draft.state.members())) * days > limits.REST_CREATURES_BY_DAYS:
        raise Refusal(
            f"{present:,} creatures for {days:,} days is past the limit of "
            f"{limits.REST_CREATURES_BY_DAYS:,} for creatures times days",
            "Rest fewer days, or first `retire` those who no longer matter.",
        )
    guard_time(draft, day, anyway, days)
    return [day] * days


def _days_and_names(draft: Draft, typed: Sequence[str]) -> tuple[int | None, Sequence[str]]:
    """The days (None for until full) and the names."""
    if not lengths.is_until(typed):
        split = 1 if typed[0][-1:].isalpha() and len(typed[0]) > 2 else 2
        length = lengths.without_months(draft, " ".join(typed[:split]), draft.state.clock)
        return values.whole_days(length), typed[split:]
    if [word.lower() for word in typed[1:2]] == ["full"]:
        return None, typed[2:]
    split = len(typed)
    while (
        split > 2 and not _is_a_date(draft, typed[1:split]) and names_someone(draft.state, typed[split - 1])
    ):
        split -= 1
    return lengths.days_until(draft, " ".join(typed[1:split])), typed[split:]


def _is_a_date(draft: Draft, typed: Sequence[str]) -> bool:
    try:
        return bool(draft.day(" ".join(typed), draft.state.clock))
    except Refusal:
        return False


def _days_until_full(state: State, day: DayRested) -> int:
    waits = []
    for creature, days in days_until_full(state, day):
        if days is None:
            raise Refusal(
                f"rest alone would never bring {creature.name} to full HP",
                "See to them first (`forecast` shows why), or leave them out with --except.",
            )
        waits.append(days)
    if not any(waits):
        raise Refusal("they are at full HP already", "To rest all the same, give the days: rest 1 day.")
    return max(waits)
