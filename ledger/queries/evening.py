"""One evening's play, for those who were at the table."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from ledger.book.history import History
from ledger.queries.as_of import in_slices, rounds_taken
from ledger.queries.chapters import Chapter, concerns, listed
from ledger.queries.count import is_counted
from ledger.queries.player_view import PlayerView, is_unseen
from ledger.queries.replay import opens_a_round, replay
from ledger.queries.roll_call import Changes, RollCall
from projections.engine import events as ev
from projections.engine.clock import DAY
from projections.engine.context import Fold
from projections.engine.state import Creature, Party
from projections.engine.timeline import Scene
from projections.engine.trace import Arrived, CaughtUp, FightBegan, FightOver, Step
from projections.queries.standing import Standing, standing
from projections.rules.time import duration, is_among

MOST_SLICED_DAYS = 400
# What a referee types before an evening's play begins, whoever was left at the table.
PRELIMINARIES = (ev.SessionStarted, ev.PartySeated, ev.Left, ev.Downtime, ev.Noted, ev.RulesChanged)


def is_play(scene: Scene) -> bool:
    return bool(scene.events) and not isinstance(scene.events[0], PRELIMINARIES)


@dataclass
class Sample:
    """How everyone stood. `midway` is true within a stretch of time, and false after an entry.

    One who has not changed has the very same `Standing` as in the sample before.
    """

    party: str
    clock: int
    standings: list[Standing]
    midway: bool = False


class _Glance(NamedTuple):
    party: str
    clock: int
    changes: Changes
    midway: bool


@dataclass
class FightPart:
    """As much of a fight as fell in this evening. `length` is in rounds, from its start."""

    number: int
    title: str
    began_earlier: bool
    rounds_before: int
    length: int = 1
    ended: bool = False
    lapsed: bool = False
    entries: set[int] = field(default_factory=set)
    # As the whole table saw them, whoever's recap it is.
    steps: list[Step] = field(default_factory=list)


@dataclass
class Evening:
    """`time_spent` gives each one's rounds of rest, travel and waiting, where not all went together.

    `only` names the one character whose evening this is, and `company` holds the ids of all who were there.
    `last_seen` includes those who have left.
    """

    session: Chapter
    steps: list[Step]
    samples: list[Sample]
    monsters: set[str]
    fights: list[FightPart]
    time_spent: dict[str, Counter[str]]
    is_open_table: bool
    only: str | None
    company: set[str]
    last_seen: dict[str, Standing]

    def spans(self) -> dict[str, tuple[int, int]]:
        """Each party's first and last clock."""
        first = {each.party: each.clock for each in reversed(self.samples)}
        return {each.party: (first[each.party], each.clock) for each in self.samples}


class _Onlooker:
    """With `only`, it goes where that character goes, and keeps their time."""

    def __init__(self, fold: Fold, players: PlayerView | None) -> None:
        self.fold, self.state, self.only = fold, fold.state, players.only if players else None
        self.for_players = players is not None
        self.company: set[str] = set()
        self.witnessed: set[int] = set()
        self.steps = fold.trace = list[Step]()
        self.roll_call = RollCall(fold)
        self.order = dict.fromkeys(self.state.creatures)
        self.glances = [self._glance(None, False)]
        self.parties: set[str] = set()
        self.present: set[str] = set()
        self.fights: dict[int, FightPart] = {}
        self.time_spent: dict[str, Counter[str]] = {}
        self.split = False
        # The party last seated, and those who may have come to it, or into sight, since.
        self.last_seated: str | None = None
        self.unseated: set[str] = set()
        self.last_seen: dict[str, Standing] = {}

    def _glance(self, scene: Scene | None, midway: bool) -> _Glance:
        state = self.state
        if own := state.creatures.get(self.only or ""):
            name = own.sheet.known_as or own.name
            return _Glance(own.party or f"{name}, alone", own.clock, {own.id: standing(state, own)}, midway)
        party = state.parties[state.known_at_table] if self.for_players else state.party
        return _Glance(party.name, party.clock, {} if self.only else self.roll_call.take(scene), midway)

    def play(self, scene: Scene) -> None:
        state, told = self.state, len(self.steps)
        plays = is_play(scene) and not (self.for_players and is_unseen(state, scene))
        if plays:
            self.seat()
        if plays and concerns(state, state.party, scene):
            self._note_fight(scene, began_earlier=True)
        self._count_time(scene)
        fighting = self._fights_going_on(scene)
        slices = in_slices(self.fold, scene, DAY, MOST_SLICED_DAYS)
        self.glances += [self._glance(scene, more) for more in slices]
        self.order |= {event.who: None for event in scene.events if isinstance(event, ev.Added)}
        self.unseated |= {*self.fold.touched, *ev.named_in(scene.events)}
        for step in self.steps[told:]:
            if isinstance(step, CaughtUp):
                spent = self.time_spent.setdefault(step.who, Counter())
                spent["rest"] += step.rest_days * DAY
                spent["travel" if step.travel else "wait"] += step.rounds - step.rest_days * DAY
            elif isinstance(step, FightBegan):
                self._note_fight(scene, began_earlier=False)
            elif isinstance(step, FightOver) and step.number in self.fights:
                self.fights[step.number].ended = True
        if plays:
            self.seat()
        for party, part, clock in fighting:
            if party.fight and party.fight.number == part.number and party.round:
                opened = party.clock == clock and opens_a_round(self.steps[told:], self.for_players)
                part.length = max(part.length, party.round - 1 + opened)
        if (fight := state.party.fight) and fight.number in self.fights:
            self.fights[fight.number].lapsed = state.party.round is None

    def _fights_going_on(self, scene: Scene) -> list[tuple[Party, FightPart, int]]:
        """Those that a scene is about to be part of, each with its party and that party's clock."""
        return [
            (party, self.fights[party.fight.number], party.clock)
            for party in self.state.parties.values()
            if party.fight and party.fight.number in self.fights and concerns(self.state, party, scene)
        ]

    def seat(self) -> None:
        state = self.state
        party = state.parties[state.known_at_table] if self.for_players else state.party
        self.parties.add(party.name)
        is_fresh = party.name != self.last_seated or self.only in self.unseated
        come = state.creatures.values() if is_fresh else map(state.creatures.get, self.unseated)
        members = {each.id: each for each in come if each and each.party == party.name}
        self.last_seated = party.name
        self.unseated = {who for who, each in members.items() if self.for_players and each.is_hidden}
        seated = [each for who, each in members.items() if who not in self.unseated]
        self.present |= {each.id for each in seated}
        own = state.creatures.get(self.only or "")
        if self.only is None or (own and own.party == party.name and not own.is_hidden):
            self.company |= {each.id for each in seated if each.sheet.kind != "monster"}
            if fight := party.fight:
                self.witnessed.add(fight.number)

    def _seen(self) -> list[_Glance]:
        if self.only is None:
            return self.glances
        own = [each for each in self.glances if each.changes] or self.glances[:1]
        # One who has retired no longer stands anywhere.
        is_there = self.only in self.state.creatures
        return own if is_there else [*own, own[-1]._replace(changes={self.only: None})]

    def samples(self, players: PlayerView | None) -> Iterator[Sample]:
        """Of those who were present, wherever anything is other than in the one before."""
        now: Changes = {who: None for who in self.order if who in self.present}
        waiting, last = Changes(), None
        for party, clock, changes, midway in self._seen():
            waiting |= changes
            if (players and midway) or not (self.only or party in self.parties):
                continue
            differs, last = last != (party, clock, midway), (party, clock, midway)
            for who, each in waiting.items():
                if who in now:
                    shown = next(iter(players.standings([each])), None) if players and each else each
                    if shown != now[who]:
                        now[who], differs = shown, True
                        self.last_seen |= {shown.id: shown} if shown else {}
            waiting = {}
            if differs:
                yield Sample(party, clock, list(filter(None, now.values())), midway)

    def _note_fight(self, scene: Scene, began_earlier: bool) -> None:
        party = self.state.party
        if (fight := party.fight) and party.round and party.round + rounds_taken(scene, party) <= DAY:
            begun = FightPart(fight.number, fight.title, began_earlier, party.round - 1)
            closes_only = began_earlier and isinstance(scene.events[0], ev.FightStarted)
            if fight.number in self.fights or not closes_only:
                self.fights.setdefault(fight.number, begun).entries.add(scene.entry)

    def _count_time(self, scene: Scene) -> None:
        for event in scene.events:
            if isinstance(event, ev.TimePassed | ev.DayRested):
                self.split |= isinstance(event, ev.TimePassed) and any(
                    not self.for_players or self.fold.is_seen(who) for who in event.excepted
                )
                for creature in self.state.members():
                    spent = self.time_spent.setdefault(creature.id, Counter())
                    spent[_how(creature, event)] += duration(event, self.state.party)


def _how(creature: Creature, event: ev.TimePassed | ev.DayRested) -> str:
    if isinstance(event, ev.DayRested):
        return "rest" if is_among(creature, event) else "wait"
    return "rest" if creature.id in event.excepted else "travel" if event.how == "travel" else "wait"


def evening(history: History, session: Chapter, players: PlayerView | None) -> Evening:
    fold, scenes = history.before(session.entry)
    own = players.only if players else None
    state, onlooker = fold.state, _Onlooker(fold, players)
    monsters = {who for who, each in state.creatures.items() if not is_counted(each.sheet)}
    for scene in session.scenes(fold, scenes):
        onlooker.play(scene)
    if not onlooker.parties:
        onlooker.seat()
    if own:
        onlooker.present.add(own)
    steps = [step for step in onlooker.steps if not step.who or step.who in onlooker.present]
    arrivals = (step for step in steps if isinstance(step, Arrived))
    monsters |= {step.who for step in arrivals if step.role == "monster" and not step.follows}
    samples = list(onlooker.samples(players))
    is_open_table = state.is_known_open_table if players else state.is_open_table
    shown_id = players.id_of if players else str
    time_spent = {shown_id(who): each for who, each in onlooker.time_spent.items()}
    told_apart = samples[-1].standings if is_open_table or onlooker.split else []
    spent = {each.name: +time_spent[each.id] for each in told_apart if each.id in time_spent}
    fights = [each for each in onlooker.fights.values() if not own or each.number in onlooker.witnessed]
    fights = [each for each in fights if not (players and each.number in players.hidden_fights)]
    for fight in fights:
        if fight.began_earlier and fight.ended and fight.length <= fight.rounds_before:
            # Only the earlier evening knows whether its last round was fought.
            fight.length = replay(
                history, listed(history, "fight")[fight.number - 1], players and players.widened
            ).length
        fought = [step for step in steps if step.entry in fight.entries]
        fight.steps = players.widened.steps(fought) if players else fought
        fight.number = players.fight_number(fight.number) if players else fight.number
    steps = players.steps(steps) if players else steps
    only = players.name_in(history.today()) if players and players.only else None
    monsters, company = set(map(shown_id, monsters)), set(map(shown_id, onlooker.company))
    return Evening(
        session, steps, samples, monsters, fights, spent, is_open_table, only, company, onlooker.last_seen
    )
