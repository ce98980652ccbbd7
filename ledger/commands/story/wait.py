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
from ledger.views.prose.wording import counted
from projections.engine.clock import DAY, FIRST_MORNING, clock_at
from projections.engine.events import Event, TimePassed


def _rounds(text: str) -> tuple[int, bool]:
    """The number, and whether it is so many more."""
    return values.number(text, "the number of rounds", 1, limits.STEP_ROUNDS), text.strip().startswith("+")


@command("story", "round", "round", "round 3", "round +3")
@click.argument("which", metavar="[N | +N]", default="+1", type=params.Value("N", _rounds))
def next_round(draft: Draft, which: tuple[int, bool]) -> list[Event]:
    """Go on to the next round of combat, or to round N.

    +N passes that many rounds. Outside a fight, so does N.
    """
    (number, is_more), now = which, draft.state.party.round
    if is_more or now is None:
        return [TimePassed("round", number)]
    if number < now:
        raise Refusal(
            f"it is round {now} of the fight, and round {number} is over",
            f"To pass {counted(number, 'round')}: round +{number}. To go back, use `undo`, or `insert` what "
            "was left out. If this is a new fight, begin it with `fight TITLE`.",
        )
    if number == now:
        draft.remarks.append(f"It is round {now} already.")
        return []
    return [TimePassed("round", number - now, until_round=number)]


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
