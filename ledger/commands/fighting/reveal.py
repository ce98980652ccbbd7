"""`reveal`."""

from collections.abc import Sequence

import click

from ledger.book import names
from ledger.book.draft import Draft
from ledger.commands.core import params
from ledger.commands.core.command import command
from ledger.commands.fighting.afflict import holders
from ledger.errors import Refusal, some_of
from ledger.parsing import values
from projections.engine import events as ev
from projections.engine.state import Creature
from projections.rules.secrets import secret_conditions


@command("story", "reveal", "reveal Lurker", 'reveal "gnoll*"', "reveal Bran cursed")
@click.argument("name", type=params.NAME)
@click.argument("later", nargs=-1, metavar="[NAME]... [CONDITION]", type=params.CONDITION)
def reveal(draft: Draft, name: str, later: Sequence[str]) -> list[ev.Event]:
    """Let the players see a hidden creature, or a secret condition, from now on."""
    is_held = values.hyphenated(" ".join(later)) in draft.several([name])[0].conditions if later else False
    if is_held or not all(names.names_someone(draft.state, each) for each in later):
        targets, condition = holders(draft, name, later)
        return [ev.Revealed(each.id, condition) for each in targets]
    named = draft.several([name, *later])
    if not (hidden := [each for each in named if each.is_hidden]):
        raise Refusal(f"the players can see {some_of(each.name for each in named)} already", _hint(named[0]))
    return [ev.Ruled(each.id, {"hidden": False}, "revealed") for each in hidden]


def _hint(creature: Creature) -> str:
    if secret := secret_conditions(creature):
        return f"To reveal a condition, name it too: {some_of(secret)}."
    if creature.sheet.known_as:
        return "To give away the true name: `set NAME known-as=none --why TEXT`."
    return "`status` marks what is secret."
