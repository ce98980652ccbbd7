"""`initiative`."""

import re
from collections.abc import Sequence

import click

from ledger import limits
from ledger.book.draft import Draft
from ledger.book.names import names_someone
from ledger.commands.core import params
from ledger.commands.core.command import command
from ledger.errors import UnknownName, quoted
from ledger.parsing import dice, values
from projections.engine.dice import Dice, dice_of
from projections.engine.events import Event, InitiativeGiven
from projections.rules.initiative import DICE


def _names_and_score(typed: Sequence[str]) -> tuple[Sequence[str], Dice]:
    *names, last = typed
    if names and re.fullmatch(r"-?[0-9.]+", last):
        return names, Dice((), values.number(last, "a score", -limits.SCORE, limits.SCORE))
    if names and re.fullmatch(r"(?i)[0-9]*d[0-9]+[-+0-9d]*", last):
        return names, dice.amount(last)
    return typed, dice_of(DICE)


@command("story", "initiative", "initiative Bran Kesh 3", 'initiative "gnoll*" d6+2', 'initiative "*"')
@click.argument(
    "given",
    nargs=-1,
    required=True,
    metavar="NAME... [SCORE]",
    type=params.NAME,
    callback=params.together(_names_and_score),
)
def initiative(draft: Draft, given: tuple[Sequence[str], Dice]) -> list[Event]:
    """Give a place in the order of a fight.

    With no score, the ledger rolls a d6 for each. The lowest goes first, and exhaustion is added.
    """
    for word in given[0]:
        if re.fullmatch(r"[-+]?[0-9]+,?", word) and not names_someone(draft.state, word):
            raise UnknownName(
                f"nobody is named {quoted(word)}",
                "A line gives one score, after all of its names: initiative Bran Kesh 3",
            )
    return [
        InitiativeGiven(each.id, *draft.roll(given[1], at_least=-limits.AMOUNT))
        for each in draft.several(given[0])
    ]
