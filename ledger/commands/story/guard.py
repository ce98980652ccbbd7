"""Stopping a referee from passing over a death or an owed save."""

import click

from ledger.book.draft import Draft
from ledger.errors import Refusal
from ledger.views.prose.wording import span
from projections.queries.standing import dies_in

ANYWAY = click.option("--anyway", is_flag=True, help="Go on past a character's death or an owed save.")


def guard(draft: Draft, rounds: int, anyway: bool) -> None:
    troubles = []
    for creature in () if anyway else draft.state.creatures.values():
        troubles += [f"{creature.name} owes a save against {owed.against}" for owed in creature.owed]
        left = dies_in(draft.state, creature) if creature.sheet.kind == "pc" else None
        if left is not None and left <= rounds:
            troubles.append(f"{creature.name} would die in {span(left)}")
    if troubles:
        raise Refusal("; ".join(troubles), "See to that first (`save`, `bind`, `cure`), or add --anyway.")
