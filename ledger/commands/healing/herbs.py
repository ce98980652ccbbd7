"""`herbs`."""

from collections.abc import Sequence

import click

from ledger.book.draft import Draft
from ledger.commands.core import params
from ledger.commands.core.command import command
from ledger.commands.core.params import Value
from ledger.commands.story.lengths import without_months
from ledger.errors import WrongCall
from ledger.parsing import values
from projections.engine import events as ev
from projections.engine.events import Event


def _course(typed: Sequence[str]) -> tuple[Sequence[str], str]:
    if len(typed) < 2:
        raise WrongCall("Give who takes the herbs, and then for how long.")
    split = max(1, len(typed) - (1 if typed[-1][:1].isdigit() or " " in typed[-1] else 2))
    return typed[:split], " ".join(typed[split:])


@command("story", "herbs", "herbs Bran 5 days", "herbs Bran Oda 1 week")
@click.argument(
    "course",
    nargs=-1,
    required=True,
    metavar="NAME... N days",
    type=Value("WORD", values.free_text, lambda ctx: ["days", "weeks", *params.roster_names(ctx)]),
    callback=params.together(_course),
)
def herbs(draft: Draft, course: tuple[Sequence[str], str]) -> list[Event]:
    """Begin a course of herbs: 1 HP a day."""
    takers = draft.several(course[0])
    length = without_months(draft, course[1], takers[0].clock)
    return [ev.HerbsBegun(creature.id, values.whole_days(length)) for creature in takers]
