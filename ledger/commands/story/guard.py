"""Stopping a referee from passing over a death or an owed save."""

from collections.abc import Iterable
from typing import NamedTuple

import click

from ledger.book.draft import Draft
from ledger.errors import Refusal
from ledger.views.prose.conditions import as_a_noun
from ledger.views.prose.wording import listing, span
from projections.engine.clock import DAY
from projections.engine.events import DayRested, TimePassed
from projections.engine.state import Creature
from projections.rules import time
from projections.rules.foresight import dies_during, hurting, rests_on_dice

ANYWAY = click.option("--anyway", is_flag=True, help="Go on past a character's death or an owed save.")


class Stretch(NamedTuple):
    """Time that one creature is about to pass, of which the first days are rest."""

    creature: Creature
    rest_days: int
    rounds: int


def guard_time(draft: Draft, event: TimePassed | DayRested, anyway: bool, times: int = 1) -> None:
    rounds = time.duration(event, draft.state.clock) * times

    def rests(creature: Creature) -> bool:
        return (
            time.is_among(creature, event) if isinstance(event, DayRested) else creature.id in event.excepted
        )

    guard(
        draft, (Stretch(each, rounds // DAY * rests(each), rounds) for each in draft.state.members()), anyway
    )


def guard(draft: Draft, stretches: Iterable[Stretch], anyway: bool) -> None:
    """The death of an NPC who follows nobody only brings a warning."""
    troubles = []
    for creature, rest_days, rounds in () if anyway else stretches:
        troubles += [f"{creature.name} owes a save against {owed.against}" for owed in creature.owed]
        sheet = creature.sheet
        left = (
            dies_during(draft.state, creature, rest_days, rounds)
            if sheet.follows or sheet.kind != "monster"
            else None
        )
        if left is None:
            continue
        cause = f" of {listing([as_a_noun(each) for each in hurting(creature)])}" if hurting(creature) else ""
        likely = "could" if rests_on_dice(creature) else "would"
        if sheet.follows or sheet.kind == "pc":
            troubles.append(f"{creature.name} {likely} die in {span(left)}{cause}")
        else:
            draft.remarks.append(
                f"Warning: {creature.name} was left dying, with {span(left)} to live. `undo` takes this back."
            )
    if troubles:
        raise Refusal(
            "; ".join(troubles), "See to that first (`save`, `bind`, `cure`, `lift`), or add --anyway."
        )
