"""`check`."""

from collections.abc import Sequence

import click

from ledger import limits
from ledger.book.draft import Draft
from ledger.commands.core import params
from ledger.commands.core.command import command
from ledger.commands.core.params import Value
from ledger.parsing import values
from projections.engine import events as ev
from projections.engine.events import Event
from projections.queries.standing import CHECKED, LISTS, as_typed
from projections.rulebook.tables import FACE_NAMES


def _expectations(pairs: Sequence[str]) -> dict[str, str]:
    expected = {}
    for typed, text in map(values.key_and_value, pairs):
        key = values.choice(typed, "thing to check", CHECKED)
        if text.lower() in ("none", "null", ""):
            text = "none"
        elif key in LISTS:
            text = as_typed([values.condition(each) for each in text.split(",")])
        elif key == "bleeding":
            text = as_typed(values.yes_or_no(text))
        elif key in (
            "level",
            "hp",
            "max_hp",
            "drained",
            "dies_in",
            "penalty",
            "death_floor",
            "temp_hp",
            "day",
        ):
            text = str(values.number(text, key, -limits.STEP_ROUNDS, limits.STEP_ROUNDS))
        elif key in ("card", "exhaustion"):
            text = {name: face for face, name in FACE_NAMES.items()}.get(text.title(), text)
        expected[key] = text
    return expected


@command("story", "check", "check Bran hp=12 card=J", "check Oda conditions=none bleeding=no")
@click.argument("name", type=params.NAME)
@click.argument(
    "expected",
    nargs=-1,
    required=True,
    metavar="KEY=VALUE...",
    type=Value("KEY=VALUE", values.free_text, [f"{key}=" for key in CHECKED]),
    callback=params.together(_expectations),
)
def check(draft: Draft, name: str, expected: dict[str, str]) -> list[Event]:
    """Assert what a sheet says. It is refused if the ledger disagrees.

    The keys are the fields of `status --json`. `review` lists a check that a correction breaks.
    """
    return [ev.Checked(creature.id, expected) for creature in draft.several([name])]
