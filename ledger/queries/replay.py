"""A fight, cut into rounds."""

from dataclasses import dataclass, replace

from ledger.book.history import History
from ledger.queries import tally
from ledger.queries.as_of import in_slices, takes_time
from ledger.queries.chapters import Chapter, correction_marks, listed
from ledger.queries.player_view import PlayerView
from ledger.queries.tally import Tally
from projections.engine.events import FightEnded, Noted
from projections.engine.fold import play
from projections.engine.trace import (
    CheckHeld,
    Departed,
    DieRolled,
    FightBegan,
    FightOver,
    Note,
    Step,
    TimeWentBy,
    concerned,
)
from projections.queries.standing import Standing, standing, standings

MOST_SLICED_ROUNDS = 60
NO_PART_IN_IT = (TimeWentBy, FightBegan, FightOver, Departed, CheckHeld, DieRolled)


@dataclass
class Round:
    """Rounds `first` to `last`, and how everyone stands after them. The last may not be `closed`."""

    first: int
    last: int
    steps: list[Step]
    standings: list[Standing]
    closed: bool = True


@dataclass
class Replay:
    fight: Chapter
    clock: int
    ended: bool
    opening: list[Standing]
    rounds: list[Round]
    tallies: list[Tally]


def replay(history: History, fight: Chapter, players: PlayerView | None) -> Replay:
    clock, ended, opening, rounds = _play(history, fight)
    if players:
        opening = players.standings(opening)
        rounds = [
            replace(each, steps=players.steps(each.steps), standings=players.standings(each.standings))
            for each in rounds
        ]
    for each in rounds:
        each.steps = [step for step in each.steps if not isinstance(step, NO_PART_IN_IT)]
    if len(rounds) > 1 and not rounds[-1].closed and not rounds[-1].steps:
        rounds.pop()
    steps = [step for each in rounds for step in each.steps]
    involved = concerned(steps)

    def taking_part(everyone: list[Standing]) -> list[Standing]:
        return [each for each in everyone if each.id in involved]

    if not involved & {each.id for each in opening}:
        involved |= {each.id for each in opening if each.kind == "pc"}
    opening = taking_part(opening)
    for each in rounds:
        each.standings = taking_part(each.standings)
    tallies = tally.add_up(opening, steps)
    return Replay(fight, clock, ended, opening, _with_lulls_joined(rounds), tallies)


def _play(history: History, fight: Chapter) -> tuple[int, bool, list[Standing], list[Round]]:
    """The opening standings include those who join later, as they were on arrival."""
    fold, scenes = history.before(fight.entry)
    state, began = fold.state, fold.state.clock
    play(fold, (next(scenes),))
    opening = {each.id: each for each in standings(state)}
    steps: list[Step] = []
    fold.trace = steps
    rounds: list[Round] = []

    def close_round(last: int) -> None:
        rounds.append(Round(rounds[-1].last + 1 if rounds else 1, last, steps.copy(), standings(state)))
        steps.clear()

    ended = False
    for scene in fight.scenes(scenes):
        steps += correction_marks(history, scene, state.clock)
        if scene.events and isinstance(scene.events[0], FightEnded):
            # Left unplayed, so that the dead are still on the field in the last round.
            steps += [
                Note(each.text, entry=scene.entry, clock=state.clock)
                for each in scene.events
                if isinstance(each, Noted)
            ]
            ended = True
            continue
        for _ in in_slices(fold, scene, 1, MOST_SLICED_ROUNDS):
            if takes_time(scene):
                close_round(state.clock - began)
        opening |= {who: standing(state, each) for who, each in state.creatures.items() if who not in opening}
    if steps or not rounds:
        close_round(state.clock - began + 1)
        rounds[-1].closed = False
    ended = ended or fight.number < len(listed(history, "fight"))
    return began, ended, list(opening.values()), rounds


def _with_lulls_joined(rounds: list[Round]) -> list[Round]:
    joined: list[Round] = []
    for each in rounds:
        if joined and not each.steps and not joined[-1].steps:
            joined[-1] = Round(joined[-1].first, each.last, [], each.standings)
        else:
            joined.append(each)
    return joined
