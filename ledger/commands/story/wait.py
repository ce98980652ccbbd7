"""`round`, `wait` and `travel`: time that passes without rest."""

from collections.abc import Sequence

import click

from ledger import limits
from ledger.book.draft import Draft
from ledger.commands.core import params
from ledger.commands.core.command import command
from ledger.commands.story import lengths
from ledger.commands.story.guard import ANYWAY, guard_time
from ledger.errors import Refusal
from ledger.parsing import values
from projections.engine.clock import DAY, FIRST_MORNING, clock_at
from projections.engine.events import Event, TimePassed


@command("story", "round", "round", "round 3")
@click.argument(
    "rounds", metavar="[N]", default=1, type=params.number("the number of rounds", 1, limits.STEP_ROUNDS)
)
def next_round(draft: Draft, rounds: int) -> list[Event]:
    """Pass a round of combat, or several."""
    return [TimePassed("round", rounds)]


@command("story", "wait", "wait 2 turns", "wait 3 hours", "wait until 18:00", "wait until day 9 18:00")
@click.argument(
    "typed", nargs=-1, required=True, metavar="N rounds|turns|hours|days|weeks", type=params.TIME_WORD
)
@ANYWAY
def wait(draft: Draft, typed: Sequence[str], anyway: bool) -> list[Event]:
    """Let time pass, without rest."""
    text = " ".join(typed)
    if not lengths.is_until(typed):
        length = lengths.without_months(draft, text, draft.state.clock)
    else:
        date, minute = values.date_and_time(" ".join(typed[1:]))
        if not date:
            event = TimePassed("wait", until_minute=minute)
            guard_time(draft, event, anyway)
            return [event]
        length = _until(draft, date, FIRST_MORNING if minute is None else minute)
    event = TimePassed("wait", values.duration_rounds(length))
    guard_time(draft, event, anyway)
    return [event]


def _until(draft: Draft, date: str, minute: int) -> str:
    now = draft.state.clock
    then = clock_at(draft.day(date, now), minute)
    if then <= now:
        raise Refusal(
            f"{draft.moment(then)} has already passed", f"It is {draft.moment(now)}. Give a later time."
        )
    days, left = divmod(then - now, DAY)
    return f"{then - now} rounds" if left else f"{days} days"


@command("story", "travel", "travel 3 days", "travel 2 weeks --except Bran", "travel until day 40")
@click.argument(
    "typed", nargs=-1, required=True, metavar="N days|weeks|months | until DATE", type=params.TIME_WORD
)
@click.option("--except", "excepted", type=params.NAME, multiple=True, help="Someone who rests meanwhile.")
@ANYWAY
def travel(draft: Draft, typed: Sequence[str], excepted: Sequence[str], anyway: bool) -> list[Event]:
    """Spend days on the road: 1 HP a day."""
    text = " ".join(typed)
    if lengths.is_until(typed):
        length = f"{lengths.days_until(draft, ' '.join(typed[1:]))} days"
    else:
        length = lengths.without_months(draft, text, draft.state.clock)
    event = TimePassed(
        "travel", values.duration_rounds(length), excepted=tuple(each.id for each in draft.at_table(excepted))
    )
    guard_time(draft, event, anyway)
    return [event]
