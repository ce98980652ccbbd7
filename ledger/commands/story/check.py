"""`check`."""

import click

from ledger.book.draft import Draft
from ledger.commands.core import params
from ledger.commands.core.command import command
from ledger.commands.core.params import Value
from ledger.parsing import values
from ledger.parsing.sheet_keys import expectations
from projections.engine import events as ev
from projections.engine.events import CHECKED, Event


@command("story", "check", "check Bran hp=12 card=J", "check Oda conditions=none bleeding=no")
@click.argument("name", type=params.NAME)
@click.argument(
    "expected",
    nargs=-1,
    required=True,
    metavar="KEY=VALUE...",
    type=Value("KEY=VALUE", values.free_text, [f"{key}=" for key in CHECKED]),
    callback=params.together(expectations),
)
def check(draft: Draft, name: str, expected: dict[str, str]) -> list[Event]:
    """Assert what a sheet says. It is refused if the ledger disagrees.

    The keys are the fields of `status --json`. `review` lists a check that a correction breaks.
    """
    return [ev.Checked(creature.id, expected) for creature in draft.several([name])]
