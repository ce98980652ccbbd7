"""The whole corrected story, an entry at a time, for those who would query it as tables."""

from collections.abc import Iterator
from dataclasses import dataclass

from ledger.book.history import History
from ledger.queries.journal import status_of
from ledger.queries.typed_lines import current_line
from projections.engine.state import State
from projections.engine.trace import Step
from projections.fold import play


@dataclass(frozen=True)
class Passage:
    """`clock`, `party` and `fight` are as the entry began. `state` holds only until the next is read."""

    entry: int
    line: str | None
    status: str
    clock: int
    party: str
    fight: int | None
    steps: list[Step]
    state: State


def chronicle(history: History) -> Iterator[Passage]:
    """Corrections are no part of the story, and nor is what they struck out."""
    fold, scenes = history.before(1)
    state = fold.state
    for scene in scenes:
        if scene.events:
            clock, party, fight = state.clock, state.at_table, state.party.fight
            steps = fold.trace = list[Step]()
            play(fold, (scene,))
            line, status = current_line(history, scene.entry), status_of(history.timeline, scene.entry, steps)
            yield Passage(
                scene.entry, line, status, clock, party, fight.number if fight else None, steps, state
            )
