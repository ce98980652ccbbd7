"""What an entry did, as the referee is told straight after it."""

from typing import NamedTuple

from ledger.book.book import Outcome
from ledger.book.history import History
from projections.engine.events import Amended, Correction, Inserted
from projections.engine.trace import TimeWentBy
from projections.queries.standing import Standing, standing
from projections.rules.foresight import is_dying


class Aftermath(NamedTuple):
    """`corrected` is how each entry that it takes back or restores reads."""

    outcome: Outcome
    standings: list[Standing]
    corrected: dict[int, str]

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
    if not isinstance(first, Correction) or isinstance(first, Amended | Inserted):
        return Aftermath(outcome, standings, {})
    return Aftermath(outcome, standings, {target: _reading(history, target) for target in first.targets})


def _reading(history: History, entry: int) -> str:
    amendment = history.timeline.correction(history.timeline.amended_by.get(entry, 0))
    return getattr(amendment, "line", None) or history.log.header(entry).line


def _time_passed(outcome: Outcome) -> bool:
    return any(isinstance(step, TimeWentBy) for step in outcome.steps)
