"""`round` and `wait`."""

from collections.abc import Sequence

import click

from ledger import limits
from ledger.book.draft import Draft
from ledger.commands.core import params
from ledger.commands.core.command import command
from ledger.commands.story.guard import ANYWAY, guard
from ledger.parsing import values
from projections.engine.events import Event, TimePassed
from projections.rules.time import duration


@command("story", "round", "round", "round 3")
@click.argument(
    "rounds", metavar="[N]", default=1, type=params.number("the number of rounds", 1, limits.STEP_ROUNDS)
)
def next_round(draft: Draft, rounds: int) -> list[Event]:
    """Pass a round of combat, or several."""
    return [TimePassed("round", rounds)]


def _wait(typed: Sequence[str]) -> TimePassed:
    if typed[0].lower() == "until":
        return TimePassed("wait", until_minute=values.minute_of_day(" ".join(typed[1:])))
    return TimePassed("wait", values.duration_rounds(" ".join(typed)))


@command("story", "wait", "wait 2 turns", "wait 3 hours", "wait until 18:00")
@click.argument(
    "time",
    nargs=-1,
    required=True,
    metavar="N rounds|turns|hours|days|weeks",
    type=params.TIME_WORD,
    callback=params.together(_wait),
)
@ANYWAY
def wait(draft: Draft, time: TimePassed, anyway: bool) -> list[Event]:
    """Let time pass, without rest."""
    guard(draft, duration(time, draft.state.clock), anyway)
    return [time]
