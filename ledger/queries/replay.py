"""A fight, cut into rounds."""

from collections.abc import Iterable

from msgspec import Struct, field

from ledger.book.history import History
from ledger.queries.as_of import in_slices
from ledger.queries.chapters import Chapter, correction_marks
from ledger.queries.player_view import PlayerView, is_unseen
from ledger.queries.reckoning import Tally, Turn, add_up, closest_to_death, courses, is_certain
from ledger.queries.result import Internal, Steps, Time
from projections.engine import trace as tr
from projections.engine.events import FightEnded, InitiativeGiven, Noted
from projections.engine.state import Creature
from projections.engine.trace import Step, concerned
from projections.fold import play
from projections.queries.standing import Standing, standing

MOST_SLICED_ROUNDS = 60
# A card or a spend that comes late marks its entry too, but is ordinary play.
RULINGS = ("struck out", "amended", "inserted")
NO_PART_IN_IT = (
    tr.TimeWentBy,
    tr.FightBegan,
    tr.FightOver,
    tr.Departed,
    tr.CheckHeld,
    tr.DieRolled,
    tr.Seated,
)


class Round(Struct):
    """Rounds `first` to `last`, and how the creatures stand after them.

    `acting` is how those with initiative stood as it began, or when they were last given it.
    """

    first: int
    last: int
    steps: Steps
    standings: list[Standing] = field(name="creatures")
    acting: Internal[list[Standing]] = []


class Replay(Struct):
    """`closest_to_death` is null where the reader cannot know which of `closest_among` it was.

    `length` is in rounds. A fight has `lapsed` if a day went by with no end to it.
    """

    fight: int
    title: str
    clock: Time
    ended: bool
    length: int
    rounds: list[Round]
    summary: list[Tally]
    closest_to_death: str | None
    closest_in_round: int | None
    closest_among: list[str]
    corrected: list[int]
    lapsed: bool
    opening: Internal[list[Standing]]
    courses: Internal[dict[str, list[Turn]]]
    closest: Internal[list[Tally]]
    corrections: Internal[list[tr.Corrected]]
    # The ids of the whole party, whoever took part or is shown.
    company: Internal[list[str]]
    # The one character whose part this is.
    only: Internal[str | None]


def replay(
    history: History, fight: Chapter, players: PlayerView | None, left_off: int | None = None
) -> Replay:
    """Knowing the entry at which an unended fight was `left_off` saves reading the rest of the log."""
    number, clock, opening, rounds = _play(history, fight, players is not None, left_off)
    company = [players.id_of(each.id) if players else each.id for each in opening if each.kind != "monster"]
    for each in rounds:
        each.steps = _told(each.steps, players)
        each.standings = players.standings(each.standings) if players else each.standings
        each.acting = players.widened.standings(each.acting) if players else each.acting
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
    unended = [each for each in today.parties.values() if each.fight and each.fight.number == number]
    only, tallies = players.name_in(today) if players else None, add_up(opening, steps, followed)
    # One character's part cannot say who of them all it was.
    closest = [] if only else closest_to_death(tallies)
    surely = closest[0] if closest and is_certain(closest) else None
    corrections = (
        []
        if players
        else [step for step in steps if isinstance(step, tr.Corrected) and step.action in RULINGS]
    )
    return Replay(
        fight=fight.number,
        title=fight.title,
        clock=clock,
        ended=not unended,
        length=rounds[-1].last,
        rounds=rounds,
        summary=tallies,
        closest_to_death=surely.name if surely else None,
        closest_in_round=surely.low.round if surely and surely.low and surely.low.exact else None,
        closest_among=[each.name for each in closest],
        corrected=[each.entry for each in corrections],
        lapsed=any(each.round is None for each in unended),
        opening=opening,
        courses=followed,
        closest=closest,
        corrections=corrections,
        company=company,
        only=only,
    )


def opens_a_round(steps: Iterable[Step], for_players: bool) -> bool:
    """A last `round` closes one round, and the next counts only if something then happens to someone."""
    known = (step for step in steps if not (for_players and step.unseen))
    return any(step.who and not (step.IS_TALK or isinstance(step, NO_PART_IN_IT)) for step in known)


def _told(steps: list[Step], players: PlayerView | None) -> list[Step]:
    return [
        step for step in (players.steps(steps) if players else steps) if not isinstance(step, NO_PART_IN_IT)
    ]


def _play(
    history: History, fight: Chapter, for_players: bool, left_off: int | None
) -> tuple[int, int, list[Standing], list[Round]]:
    """Its true number, its clock, and the opening standings, with later comers as they were on arrival."""
    fold, from_its_start = history.before(fight.entry)
    state, party, scenes = fold.state, fold.state.party, fight.scenes(fold, from_its_start)
    began = party.clock
    play(fold, (next(scenes),))
    number = state.fights

    def members() -> list[Creature]:
        return [each for each in state.members(party.name) if not (for_players and each.is_hidden)]

    opening = {each.id: standing(state, each) for each in members()}
    steps = fold.trace = list[Step]()
    rounds: list[Round] = []

    acting: list[Standing] = []

    def close_round(last: int) -> None:
        present = [standing(state, each) for each in members()]
        rounds.append(Round(rounds[-1].last + 1 if rounds else 1, last, steps.copy(), present, acting.copy()))
        steps.clear()
        acting[:] = [each for each in present if each.initiative is not None]

    if fight.entry == left_off:
        state, scenes = history.today(), iter(())
    for scene in scenes:
        steps += correction_marks(history, scene, party.clock)
        if scene.events and isinstance(scene.events[0], FightEnded):
            # Left unplayed, so that the dead are still on the field in the last round.
            notes = (each.text for each in scene.events if isinstance(each, Noted))
            steps += [tr.Note(text, entry=scene.entry, clock=party.clock) for text in notes]
            continue
        for _ in in_slices(fold, scene, 1, MOST_SLICED_ROUNDS):
            if party.round is None:
                # Waiting for a newcomer has taken it past its day.
                steps[:] = [step for step in steps if step.entry != scene.entry]
            elif party.clock - began > (rounds[-1].last if rounds else 0):
                close_round(party.clock - began)
        if (
            scene.events
            and isinstance(scene.events[0], InitiativeGiven)
            and not (for_players and is_unseen(state, scene))
        ):
            acting[:] = [standing(state, each) for each in members() if each.initiative]
        opening |= {each.id: standing(state, each) for each in members() if each.id not in opening}
        if scene.entry == left_off:
            state = history.today()
            break
    if opens_a_round(steps, for_players) or not rounds:
        close_round(rounds[-1].last + 1 if rounds else 1)
    else:
        rounds[-1].steps += steps
    return number, began, list(opening.values()), rounds


def _with_lulls_joined(rounds: list[Round]) -> list[Round]:
    joined: list[Round] = []
    for each in rounds:
        if joined and not each.steps and not joined[-1].steps:
            joined[-1] = Round(joined[-1].first, each.last, [], each.standings)
        else:
            joined.append(each)
    return joined
