"""`rest`."""

from collections.abc import Sequence

import click

from ledger.book.draft import Draft
from ledger.commands.core import params
from ledger.commands.core.command import command
from ledger.commands.core.params import Value
from ledger.commands.story.guard import ANYWAY, guard
from ledger.errors import Refusal
from ledger.parsing import values
from projections.engine import events as ev
from projections.engine.clock import DAY
from projections.engine.events import Event


def _days_and_names(typed: Sequence[str]) -> tuple[int, Sequence[str]]:
    split = 1 if typed[0][-1:].isalpha() and len(typed[0]) > 2 else 2
    return values.whole_days(" ".join(typed[:split])), typed[split:]


@command("story", "rest", "rest 7 days", "rest 2 weeks Bran Oda", "rest 3 days --except Dorn")
@click.argument(
    "stay",
    nargs=-1,
    required=True,
    metavar="N days|weeks [NAME]...",
    type=Value("WORD", values.free_text, lambda ctx: ["days", "weeks", *params.roster_names(ctx)]),
    callback=params.together(_days_and_names),
)
@click.option("--except", "excepted", type=params.NAME, multiple=True, help="Someone who does not rest.")
@ANYWAY
def rest(draft: Draft, stay: tuple[int, Sequence[str]], excepted: Sequence[str], anyway: bool) -> list[Event]:
    """Rest whole days: everyone, or those named. The time passes for all."""
    days, resting = stay[0], draft.several(stay[1])
    for creature in resting:
        if creature.death:
            raise Refusal(f"{creature.name} is dead and cannot rest", "Leave that name out.")
    only, others = (
        tuple(each.id for each in resting) or None,
        tuple(each.id for each in draft.several(excepted)),
    )
    day = ev.DayRested(only, others)
    guard(draft, days * DAY, anyway, day)
    return [day] * days
