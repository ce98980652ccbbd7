"""What an entry did, as the referee is told straight after it."""

from typing import NamedTuple

from ledger.book.book import Outcome
from ledger.book.history import History
from ledger.queries.typed_lines import own_line
from projections.engine.events import Correction, Inserted, Moved
from projections.engine.trace import TimeWentBy
from projections.queries.standing import Standing, standing
from projections.rules.foresight import is_dying


class Aftermath(NamedTuple):
    """`corrected` is how each entry that it names reads, and `beside` the one next to which it put one."""

    outcome: Outcome
    standings: list[Standing]
    corrected: dict[int, str]
    beside: int

    @property
    def time_passed(self) -> bool:
        return _time_passed(self.outcome)


def recorded(outcome: Outcome, history: History) -> Aftermath:
    state, first = outcome.state, outcome.events[0]
    touched, time_passed = {step.who for step in outcome.steps}, _time_passed(outcome)
    standings = [
        standing(state, creature)
        for who, creature in state.creatures.items()
        if who in touched
        or (time_passed and creature.party == state.at_table and (creature.owed or is_dying(creature)))
    ]
    corrections = [each for each in outcome.events if isinstance(each, Correction)]
    named = [target for each in corrections if not hasattr(each, "line") for target in each.targets]
    anchor = first.target if isinstance(first, Inserted) else first.beside if isinstance(first, Moved) else 0
    beside = history.timeline.standing_at(anchor)
    return Aftermath(outcome, standings, {target: _reading(history, target) for target in named}, beside)


def _reading(history: History, entry: int) -> str:
    # A dry run may name an entry of its own, which is gone by now.
    if entry > history.head:
        return "part of this line"
    given = history.timeline.wording(entry) if entry in history.timeline.amended_by else None
    return given[0].line if given else own_line(history, entry)


def _time_passed(outcome: Outcome) -> bool:
    return any(isinstance(step, TimeWentBy) for step in outcome.steps)
