"""A fight, cut into rounds."""

from dataclasses import dataclass

from ledger.book.history import History
from ledger.queries import tally
from ledger.queries.as_of import in_slices
from ledger.queries.chapters import Chapter, correction_marks
from ledger.queries.course import Turn, courses
from ledger.queries.player_view import PlayerView
from ledger.queries.tally import Tally
from projections.engine.events import FightEnded, Noted
from projections.engine.fold import play
from projections.engine.trace import (
    CheckHeld,
    Corrected,
    Departed,
    DieRolled,
    FightBegan,
    FightOver,
    Note,
    Seated,
    Step,
    TimeWentBy,
    concerned,
)
from projections.queries.standing import Standing, standing

MOST_SLICED_ROUNDS = 60
# A card or a spend that comes late marks its entry too, but is ordinary play.
RULINGS = ("struck out", "amended", "inserted")
NO_PART_IN_IT = (TimeWentBy, FightBegan, FightOver, Departed, CheckHeld, DieRolled, Seated)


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
    """A fight has `lapsed` if a day went by with no end to it. `only` names the one whose part this is.

    `corrections` are for the referee alone.
    """

    fight: Chapter
    clock: int
    ended: bool
    lapsed: bool
    opening: list[Standing]
    rounds: list[Round]
    tallies: list[Tally]
    courses: dict[str, list[Turn]]
    corrections: list[Corrected]
    only: str | None

    @property
    def closest(self) -> list[Tally]:
        """One character's part cannot say who of them all it was."""
        return [] if self.only else tally.closest_to_death(self.tallies)


def replay(history: History, fight: Chapter, players: PlayerView | None) -> Replay:
    clock, opening, rounds = _play(history, fight)
    # The fight is as long as the whole table saw it to be, whoever's part is shown.
    last = rounds[-1]
    if len(rounds) > 1 and not last.closed and not _told(last.steps, players and players.widened):
        rounds.pop()
    for each in rounds:
        each.steps = _told(each.steps, players)
        each.standings = players.standings(each.standings) if players else each.standings
    opening = players.standings(opening) if players else opening
    steps = [step for each in rounds for step in each.steps]
    # Players are not shown each round's bleeding, but can see who lies in that danger.
    involved = concerned(steps) | {each.id for each in opening if each.bleeding}

    def taking_part(everyone: list[Standing]) -> list[Standing]:
        return [each for each in everyone if each.id in involved]

    if not involved & {each.id for each in opening}:
        involved |= {each.id for each in opening if each.kind == "pc"}
    opening = taking_part(opening)
    for each in rounds:
        each.standings = taking_part(each.standings)
    rounds = _with_lulls_joined(rounds)
    followed = courses(
        clock, opening, [(each.first, each.last, each.steps, each.standings) for each in rounds]
    )
    today = history.today()
    unended = [each for each in today.parties.values() if each.fight and each.fight.number == fight.number]
    return Replay(
        fight,
        clock,
        not unended,
        any(each.round is None for each in unended),
        opening,
        rounds,
        tally.add_up(opening, steps, followed),
        followed,
        [] if players else [step for step in steps if isinstance(step, Corrected) and step.action in RULINGS],
        players.name_in(today) if players else None,
    )


def _told(steps: list[Step], players: PlayerView | None) -> list[Step]:
    return [
        step for step in (players.steps(steps) if players else steps) if not isinstance(step, NO_PART_IN_IT)
    ]


def _play(history: History, fight: Chapter) -> tuple[int, list[Standing], list[Round]]:
    """The opening standings include those who join later, as they were on arrival."""
    fold, from_its_start = history.before(fight.entry)
    state, party, scenes = fold.state, fold.state.party, fight.scenes(fold, from_its_start)
    began = party.clock
    play(fold, (next(scenes),))
    opening = {each.id: standing(state, each) for each in state.members()}
    steps = fold.trace = list[Step]()
    rounds: list[Round] = []

    def close_round(last: int) -> None:
        present = [standing(state, each) for each in state.members(party.name)]
        rounds.append(Round(rounds[-1].last + 1 if rounds else 1, last, steps.copy(), present))
        steps.clear()

    for scene in scenes:
        steps += correction_marks(history, scene, party.clock)
        if scene.events and isinstance(scene.events[0], FightEnded):
            # Left unplayed, so that the dead are still on the field in the last round.
            notes = (each.text for each in scene.events if isinstance(each, Noted))
            steps += [Note(text, entry=scene.entry, clock=party.clock) for text in notes]
            continue
        for _ in in_slices(fold, scene, 1, MOST_SLICED_ROUNDS):
            if party.clock - began > (rounds[-1].last if rounds else 0):
                close_round(party.clock - began)
        opening |= {
            each.id: standing(state, each) for each in state.members(party.name) if each.id not in opening
        }
    if steps or not rounds:
        close_round(party.clock - began + 1)
        rounds[-1].closed = False
    return began, list(opening.values()), rounds


def _with_lulls_joined(rounds: list[Round]) -> list[Round]:
    joined: list[Round] = []
    for each in rounds:
        if joined and not each.steps and not joined[-1].steps:
            joined[-1] = Round(joined[-1].first, each.last, [], each.standings)
        else:
            joined.append(each)
    return joined
