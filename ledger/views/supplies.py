"""What is left of the things that are counted."""

from msgspec import Struct

from ledger.views.medium import Medium
from ledger.views.prose import summary
from projections.queries.standing import Standing


class Stocks(Struct):
    entry: int
    creatures: list[Standing]


def draw(out: Medium, stocks: Stocks) -> None:
    out.say_each(f"{each.name}: {summary.supplies(each)}." for each in stocks.creatures)
    if not stocks.creatures:
        out.say("Nothing is counted. Try: stock NAME 2 potions")
