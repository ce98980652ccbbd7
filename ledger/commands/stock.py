"""`stock`: counting potions, arrows and spells."""

import re
from collections.abc import Sequence
from typing import Any, TypeVar

import click

from ledger import limits
from ledger.book.draft import Draft
from ledger.commands.core import params
from ledger.commands.core.command import command
from ledger.commands.core.workspace import Workspace
from ledger.errors import Refusal, WrongCall, quoted, some_of
from ledger.parsing import things, values, words
from ledger.queries import status
from ledger.views import supplies as view
from ledger.views.answer import Answer
from ledger.views.prose.summary import so_many
from projections.engine import events as ev
from projections.engine.state import State
from projections.rules import supplies

T = TypeVar("T", bound=ev.Event)
GIVER = click.option(
    "--from", "giver", type=params.NAME, help="Whose supply it comes from, if not their own."
)


def thing_named(state: State, typed: str) -> str:
    counted = (thing for each in state.creatures.values() for thing in each.stock)
    return things.thing(typed, counted, state.rules.all_cures())


def supplied(draft: Draft, events: Sequence[T]) -> list[ev.Event]:
    """Those events, if there is enough left for them."""
    if short := supplies.shortfall(draft.state, events):
        name, thing = short.holder.name, short.thing
        mend = words.join(["stock", name, f"+{short.needs - short.has}", thing])
        raise Refusal(
            f"{name} has {so_many(short.has, thing)}, and this would use {short.needs:,}",
            f"If there are more: {mend}",
        )
    return list(events)


def _how_many_of_what(typed: Sequence[str]) -> tuple[str, int, str] | None:
    """The sign, the number and the thing."""
    if not typed:
        return None
    found = re.fullmatch(r"([-+−]?)([0-9][0-9,]*)", typed[0])
    if not found or len(typed) < 2:
        raise WrongCall("Give how many, and then of what.", "For example: stock Bran 2 potions")
    return found[1], values.number(found[2], "a count", 0, limits.AMOUNT), " ".join(typed[1:])


@command(
    "story", "stock", "stock Bran 2 potions", "stock Kesh -6 arrows", "stock Ilse 2 light --daily", "stock"
)
@click.argument("name", required=False, type=params.NAME)
@click.argument(
    "supply",
    nargs=-1,
    metavar="[[+|-]N THING]",
    type=params.TEXT,
    callback=params.together(_how_many_of_what),
)
@click.option("--daily", is_flag=True, help="It renews at midnight.")
def stock(draft: Draft, name: str | None, supply: tuple[str, int, str] | None, daily: bool) -> list[ev.Event]:
    """Count a supply, or show what is left.

    Once counted, potions, salves, herbs and cures are used up by the healing that they do.
    """
    if not (name and supply):
        raise WrongCall("Give whose it is, how many, and of what.", "For example: stock Ilse 2 light --daily")
    sign, number, typed = supply
    holders, thing = draft.several([name]), things.checked(thing_named(draft.state, typed))
    if not sign:
        return [ev.StockCounted(each.id, thing, number, daily) for each in holders]
    if daily or not number:
        raise Refusal(
            "--daily takes the day's whole number" if daily else f"{sign}0 would change nothing",
            "Leave out the sign to say how many there are.",
        )
    for each in holders:
        if sign != "+" and thing not in each.stock:
            counted = f"Counted: {some_of(each.stock)}. " if each.stock else ""
            raise Refusal(
                f"{each.name} has no count of {quoted(thing)}, and a count cannot go below 0",
                f"{counted}Say how many are left: {words.join(['stock', each.name, 'N', thing])}",
            )
    change = number if sign == "+" else -number
    return supplied(draft, [ev.StockChanged(each.id, thing, change) for each in holders])


@stock.reads_when(lambda given: not (given["supply"] or given["daily"]))
def show(workspace: Workspace, name: str | None, **_: Any) -> Answer[view.Stocks]:
    found = status.status(workspace.current(), [name] if name else ())
    return Answer(view.Stocks(found.entry, [each for each in found.creatures if each.stock]), view.draw)
