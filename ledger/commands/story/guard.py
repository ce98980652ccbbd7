"""Stopping a referee from passing over a death or an owed save."""

import click

from ledger.book.draft import Draft
from ledger.errors import Refusal
from ledger.views.prose.wording import listing, span
from projections.engine.clock import DAY
from projections.engine.events import DayRested
from projections.rules.foresight import dies_during, hurting, rests_on_dice
from projections.rules.time import is_among

ANYWAY = click.option("--anyway", is_flag=True, help="Go on past a character's death or an owed save.")


def guard(draft: Draft, rounds: int, anyway: bool, rest: DayRested | None = None) -> None:
    troubles = []
    for creature in () if anyway or draft.restoring else draft.state.members():
        troubles += [f"{creature.name} owes a save against {owed.against}" for owed in creature.owed]
        days = rounds // DAY if rest and is_among(creature, rest) else 0
        left = (
            dies_during(draft.state, creature, days, rounds - days * DAY)
            if creature.sheet.kind == "pc"
            else None
        )
        if left is not None:
            troubles.append(
                f"{creature.name} {'could' if rests_on_dice(creature) else 'would'} die in {span(left)}"
            )
            troubles[-1] += f" of {listing(hurting(creature))}" if hurting(creature) else ""
    if troubles:
        raise Refusal(
            "; ".join(troubles), "See to that first (`save`, `bind`, `cure`, `lift`), or add --anyway."
        )
