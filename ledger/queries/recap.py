"""One evening's play."""

from dataclasses import dataclass

from ledger.book.history import History
from ledger.queries.as_of import in_slices
from ledger.queries.chapters import Chapter
from ledger.queries.player_view import PlayerView
from projections.engine.clock import DAY
from projections.engine.state import State
from projections.engine.trace import Arrived, Step
from projections.queries.standing import Standing, standing

MOST_SLICED_DAYS = 400


@dataclass
class Sample:
    """How the party stood. `midway` is true within a stretch of time, and false after an entry."""

    clock: int
    standings: list[Standing]
    midway: bool = False


@dataclass
class Recap:
    session: Chapter
    steps: list[Step]
    samples: list[Sample]
    monsters: set[str]


def recap(history: History, session: Chapter, players: PlayerView | None) -> Recap:
    fold, scenes = history.before(session.entry)
    state = fold.state
    steps: list[Step] = []
    fold.trace = steps
    monsters = {who for who, each in state.creatures.items() if each.sheet.kind == "monster"}
    samples = [Sample(state.clock, _party(state))]
    for scene in session.scenes(scenes):
        samples += [
            Sample(state.clock, _party(state), more) for more in in_slices(fold, scene, DAY, MOST_SLICED_DAYS)
        ]
    monsters |= {step.who for step in steps if isinstance(step, Arrived) and step.role == "monster"}
    if players:
        steps = players.steps(steps)
        samples = [
            Sample(each.clock, players.standings(each.standings)) for each in samples if not each.midway
        ]
    distinct = [each for before, each in zip([None, *samples], samples, strict=False) if each != before]
    return Recap(session, steps, distinct, monsters)


def _party(state: State) -> list[Standing]:
    return [standing(state, each) for each in state.creatures.values() if each.sheet.kind != "monster"]
