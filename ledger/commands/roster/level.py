"""`level`."""

import click

from ledger import limits
from ledger.book.draft import Draft
from ledger.commands.core import params
from ledger.commands.core.command import command
from ledger.commands.core.params import Value
from ledger.parsing import values
from projections.engine.events import Event, Levelled, LevelsLost


def _roll_or_levels(ctx: click.Context, _: click.Parameter, text: str | None) -> int | str | None:
    if text is None or ctx.resilient_parsing:
        return text
    if ctx.params["lose"]:
        return values.number(text, "the levels lost", 1, limits.SCORE)
    return "average" if text.lower() == "average" else values.number(text, "the roll", 1, limits.AMOUNT)


@command("story", "level", "level Bran 7", "level Bran average", "level Bran --lose 2")
@click.argument("name", type=params.NAME)
@click.argument(
    "roll",
    required=False,
    metavar="[ROLL|average]",
    type=Value("ROLL", str, ["average"]),
    callback=_roll_or_levels,
)
@click.option("--lose", is_flag=True, is_eager=True, help="Drain a level, or as many as the number given.")
def level(draft: Draft, name: str, roll: int | str | None, lose: bool) -> list[Event]:
    """Gain a level, or lose one. From level 6, ROLL is the total of all five dice."""
    who = draft.one(name).id
    if not lose:
        return [Levelled(who, roll if isinstance(roll, int) else None, roll == "average")]
    return [LevelsLost(who, int(roll or 1))]
