"""`level`."""

import click

from ledger import limits
from ledger.book.draft import Draft
from ledger.commands.core import params
from ledger.commands.core.command import command
from ledger.commands.core.params import Value
from ledger.parsing import values
from projections.engine.events import Event, Levelled


def _level_roll(text: str) -> int | str:
    return "average" if text.lower() == "average" else values.number(text, "the roll", 1, limits.AMOUNT)


@command("story", "level", "level Bran 7", "level Bran average", "level Bran")
@click.argument("name", type=params.NAME)
@click.argument(
    "roll", required=False, metavar="[ROLL|average]", type=Value("ROLL", _level_roll, ["average"])
)
def level(draft: Draft, name: str, roll: int | str | None) -> list[Event]:
    """Raise a level. From level 6, ROLL is the total of all five dice."""
    return [Levelled(draft.one(name).id, roll if isinstance(roll, int) else None, roll == "average")]
