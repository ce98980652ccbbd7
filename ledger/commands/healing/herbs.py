"""`herbs`."""

from collections.abc import Sequence

import click

from ledger.book.draft import Draft
from ledger.commands.core import params
from ledger.commands.core.command import command
from ledger.commands.core.params import Value
from ledger.errors import WrongCall
from ledger.parsing import values
from projections.engine import events as ev
from projections.engine.events import Event


def _course(typed: Sequence[str]) -> tuple[Sequence[str], int]:
    if len(typed) < 2:
        raise WrongCall("Give who takes the herbs, and then for how long.")
    split = max(1, len(typed) - (1 if typed[-1][:1].isdigit() or " " in typed[-1] else 2))
    return typed[:split], values.whole_days(" ".join(typed[split:]))


@command("story", "herbs", "herbs Bran 5 days", "herbs Bran Oda 1 week")
@click.argument(
    "course",
    nargs=-1,
    required=True,
    metavar="NAME... N days",
    type=Value("WORD", values.free_text, lambda ctx: ["days", "weeks", *params.roster_names(ctx)]),
    callback=params.together(_course),
)
def herbs(draft: Draft, course: tuple[Sequence[str], int]) -> list[Event]:
    """Begin a course of herbs: 1 HP a day."""
    return [ev.HerbsBegun(creature.id, course[1]) for creature in draft.several(course[0])]
