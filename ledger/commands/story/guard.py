"""Stopping a referee from passing over a death or an owed save."""

from collections.abc import Iterable

import click

from ledger.book.draft import Draft
from ledger.errors import Refusal
from ledger.views.prose.conditions import as_a_noun
from ledger.views.prose.wording import listing, span
from projections.engine.events import DayRested, TimePassed
from projections.rules import foresight
from projections.rules.foresight import Stretch, hurting, rests_on_dice

ANYWAY = click.option("--anyway", is_flag=True, help="Go on past a character's death or an owed save.")


def guard_time(draft: Draft, event: TimePassed | DayRested, anyway: bool, times: int = 1) -> None:
    guard(draft, foresight.stretches(draft.state, event, times), anyway)


def guard(draft: Draft, stretches: Iterable[Stretch], anyway: bool) -> None:
    """The death of an NPC who follows nobody only brings a warning."""
    troubles = []
    for stretch in () if anyway else stretches:
        creature = stretch.creature
        troubles += [f"{creature.name} owes a save against {owed.against}" for owed in creature.owed]
        if (left := foresight.foreseen_death(draft.state, stretch)) is None:
            continue
        cause = f" of {listing([as_a_noun(each) for each in hurting(creature)])}" if hurting(creature) else ""
        likely = "could" if rests_on_dice(creature) else "would"
        if foresight.death_holds_up_time(creature):
            troubles.append(f"{creature.name} {likely} die in {span(left)}{cause}")
        else:
            draft.remarks.append(
                f"Warning: {creature.name} was left dying, with {span(left)} to live. `undo` takes this back."
            )
    if troubles:
        raise Refusal(
            "; ".join(troubles), "See to that first (`save`, `bind`, `cure`, `lift`), or add --anyway."
        )
