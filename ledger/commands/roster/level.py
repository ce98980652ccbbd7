"""`level`."""

import click

from ledger import limits
from ledger.book.draft import Draft
from ledger.commands.core import params
from ledger.commands.core.command import command
from ledger.commands.core.params import Value
from ledger.parsing import values
from projections.engine.events import Event, Levelled, LevelsLost


def _level_roll(text: str) -> int | str:
    return "average" if text.lower() == "average" else values.number(text, "the roll", 1, limits.AMOUNT)


@command("story", "level", "level Bran 7", "level Bran average", "level Bran --lose 2")
@click.argument("name", type=params.NAME)
@click.argument(
    "roll", required=False, metavar="[ROLL|average]", type=Value("ROLL", _level_roll, ["average"])
)
@click.option("--lose", is_flag=True, help="Drain a level, or as many as the number given.")
def level(draft: Draft, name: str, roll: int | str | None, lose: bool) -> list[Event]:
    """Gain a level, or lose one. From level 6, ROLL is the total of all five dice."""
    who = draft.one(name).id
    if not lose:
        return [Levelled(who, roll if isinstance(roll, int) else None, roll == "average")]
    return [LevelsLost(who, values.number(str(roll or 1), "the levels lost", 1, limits.SCORE))]
