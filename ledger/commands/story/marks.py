"""`session`, `fight`, `note` and `check`: marks in the story, which change no sheet."""

from collections.abc import Sequence

import click

from ledger import limits
from ledger.book.draft import Draft
from ledger.commands.core import params
from ledger.commands.core.command import command
from ledger.commands.core.params import Value
from ledger.commands.stock import thing_named
from ledger.errors import Unreadable, WrongCall
from ledger.parsing import values
from ledger.parsing.sheet_keys import expectations
from projections.engine import events as ev
from projections.engine.events import CHECKED, Event
from projections.engine.state import Creature, State

ENDINGS = (
    "end",
    "ends",
    "ended",
    "over",
    "is over",
    "done",
    "is done",
    "finished",
    "not over",
    "is not over",
)


@command("story", "session", 'session "The drowned shrine"', "session")
@click.argument("title", nargs=-1, metavar="[TITLE]", type=params.TEXT)
def session(draft: Draft, title: Sequence[str]) -> list[Event]:
    """Begin an evening of play."""
    return [ev.SessionStarted(values.free_text(" ".join(title)))]


@command("story", "fight", 'fight "Ambush at the ford"', "fight --end")
@click.argument("title", nargs=-1, metavar="TITLE", type=params.TEXT)
@click.option("--end", is_flag=True, help="End it, and retire the dead monsters.")
def fight(draft: Draft, title: Sequence[str], end: bool) -> list[Event]:
    """Begin a fight, or end one. Beginning one ends the last."""
    if " ".join(title).lower().rstrip("?!. ") in ENDINGS and not end:
        raise Unreadable("that would begin a fight of that name", "To end the fight: fight --end")
    if bool("".join(title).strip()) == end:
        raise WrongCall("Give a title to begin a fight, or --end to end one.")
    return [ev.FightEnded() if end else ev.FightStarted(values.free_text(" ".join(title)))]


@command("story", "note", 'note "Bran owes the ferryman 3 gold"')
@click.argument("text", nargs=-1, required=True, metavar="TEXT", type=params.TEXT)
def note(draft: Draft, text: Sequence[str]) -> list[Event]:
    """Write a note in the log. Players never see it."""
    return [ev.Noted(values.free_text(" ".join(text)))]


def _fields_and_supplies(typed: Sequence[str]) -> tuple[dict[str, str], list[str]]:
    """A key that is no field may name a supply, which only the roster can tell."""
    others = [each for each in typed if values.key_and_value(each)[0] not in CHECKED]
    return expectations([each for each in typed if each not in others]), others


def _of_supply(state: State, creature: Creature, pair: str) -> dict[str, str]:
    key, text = values.key_and_value(pair)
    thing = thing_named(state, key.removeprefix(ev.OF_STOCK).replace("_", " "))
    if not (thing in creature.stock or key.startswith(ev.OF_STOCK)):
        return expectations([pair])
    count = "none" if text.lower() == "none" else values.number(text, "a count", 0, limits.STEP_ROUNDS)
    return {ev.OF_STOCK + thing: str(count)}


@command("story", "check", "check Bran hp=12 card=J potions=2", "check Oda conditions=none bleeding=no")
@click.argument("name", type=params.NAME)
@click.argument(
    "expected",
    nargs=-1,
    required=True,
    metavar="KEY=VALUE...",
    type=Value("KEY=VALUE", values.free_text, [f"{key}=" for key in CHECKED]),
    callback=params.together(_fields_and_supplies),
)
def check(draft: Draft, name: str, expected: tuple[dict[str, str], list[str]]) -> list[Event]:
    """Assert what a sheet says. It is refused if the ledger disagrees.

    The keys are the fields of `status --json`, and whatever `stock` counts.
    `review` lists a check that a correction breaks.
    """
    fields, others = expected
    return [
        ev.Checked(
            each.id,
            fields
            | {key: count for pair in others for key, count in _of_supply(draft.state, each, pair).items()},
        )
        for each in draft.several([name])
    ]
