"""One character over the whole campaign: how they stand, what befell them, and the course of their HP."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import takewhile
from typing import Any, NamedTuple

from msgspec import Struct, structs

from ledger.book.history import History
from ledger.errors import UnknownName
from ledger.queries.basis import Basis, watched
from ledger.queries.board import Board, board
from ledger.queries.chapters import Chapter, added_in, listed
from ledger.queries.count import Count, is_deed, marks
from ledger.queries.levels import Level, after, level_of
from ledger.queries.player_view import PlayerView
from ledger.store import snapshots
from ledger.store.kept import Kept
from projections.engine import trace as tr
from projections.engine.context import Fold
from projections.engine.events import RulesChanged
from projections.engine.state import Creature, Fight, State
from projections.engine.timeline import Scene
from projections.engine.trace import Step
from projections.fold import play
from projections.queries.standing import Standing, standing
from projections.references import first_name_of

MILESTONES = (
    *(tr.Arrived, tr.Departed, tr.Moved, tr.Collapsed, tr.Died, tr.LevelGained, tr.LevelLost),
    *(tr.LivesAgain, tr.RaisedFromDeath, tr.PoolFinished),
)
# A draft is kept this far from the log's end, so that most corrections leave it true.
STRETCHES_BEHIND = 4


class Point(NamedTuple):
    clock: int
    level: Level


class Happening(NamedTuple):
    step: Step
    session: Chapter | None
    fight: Fight | None


@dataclass
class Life:
    """`who` is how they stand today, or stood on retiring.

    `wounds` counts the blows on each part, and `open_wounds` those of them that are not seen to have healed.
    """

    who: Standing
    retired: bool = False
    points: list[Point] = field(default_factory=list)
    story: list[Happening] = field(default_factory=list)
    fights: dict[int, Fight] = field(default_factory=dict)
    wounds: dict[str, int] = field(default_factory=dict)
    # The ids of their party today, or their own alone.
    company: list[str] = field(default_factory=list)
    count: Count = field(default_factory=Count)
    open_wounds: Counter[str] = field(default_factory=Counter)
    # It says when they are free and fit, if it lists them.
    board: Board | None = None
    # Told to their own player, who is given no number that other parties' play would change.
    is_own: bool = False

    @property
    def healed_wounds(self) -> Counter[str]:
        return Counter(self.wounds) - self.open_wounds


class _Draft(Struct):
    """The lives as far as `place`. `departed` are those of them whom the state no longer holds."""

    place: int
    state: State
    lives: dict[str, Life] = {}
    departed: dict[str, Creature] = {}
    injuries: set[tuple[str, str]] = set()


def life(history: History, who: str, players: PlayerView | None) -> Life:
    """`who` is a creature's id, on the roster or retired."""
    who = players.true_id(who) if players else who
    found = _follow(history, players, who)
    if who not in found:
        raise UnknownName(
            f"{first_name_of(who) or who} is not in the story", "`status --all` lists everyone."
        )
    found[who].is_own = bool(players and players.only)
    return found[who]


def lives(history: History, players: PlayerView | None) -> list[Life]:
    """Everyone who is no monster, in one reading of the log."""
    return [each for each in _follow(history, players, None).values() if each.who.kind != "monster"]


def _follow(history: History, players: PlayerView | None, only: str | None) -> dict[str, Life]:
    """It takes up the draft that was kept, where that is still true, and keeps a later one."""
    view = players and watched(players.widened)
    kept = Kept(history.log, f"lives {players is None} {only!r}", history.cache)
    basis, draft = kept.load(tuple[Basis, _Draft], _thawed) or (None, None)
    if not (basis and draft and draft.place <= basis.holds_to(history, view)):
        first = (only and added_in(history, only)) or 1
        place, fold = history.checkpoint(history.timeline.place(first)[0] - 1)
        draft = _Draft(place, fold.state)
    biographer = _Biographer(draft, history, view, only)
    settled = (history.head // snapshots.EVERY - STRETCHES_BEHIND) * snapshots.EVERY
    for end, scenes in () if biographer.is_done else history.stretches(draft.place):
        for scene in takewhile(lambda _: not biographer.is_done, scenes):
            biographer.play(scene)
        if biographer.lives and (end == settled or biographer.is_done):
            kept.save((Basis.of(history, view), biographer.draft(end)), _frozen)
        if biographer.is_done:
            break
    found = biographer.finish()
    notices = board(history.head, history.today(), None, players and replace(players, only=only))
    companies = {each.who.id: company for company in notices.companies for each in company.notices}
    own = {each.who.id: each for each in notices.creatures}
    for each in found.values():
        if notice := own.get(each.who.id):
            company = structs.replace(companies[each.who.id], notices=[notice])
            each.board = structs.replace(notices, creatures=[notice], companies=[company])
    return found


def _frozen(count: Count) -> object:
    return count.amounts, count.times, count.unknown


def _thawed(kind: object, stored: Any) -> object:
    if kind is not Count:
        return Counter(stored)
    count = Count()
    count.amounts.update(stored[0])
    count.times.update(stored[1])
    count.unknown.update(stored[2])
    return count


class _Biographer:
    def __init__(self, draft: _Draft, history: History, players: PlayerView | None, only: str | None) -> None:
        self.fold = Fold(draft.state, pinned=history.timeline.pinned)
        self.sessions, self.players, self.only = listed(history, "session"), players, only
        self.state, self.lives, self.injuries = draft.state, draft.lives, draft.injuries
        self.creatures = {who: draft.departed.get(who) or self.state.creatures[who] for who in self.lives}

    def draft(self, place: int) -> _Draft:
        departed = {
            who: each for who, each in self.creatures.items() if self.state.creatures.get(who) is not each
        }
        return _Draft(place, self.state, self.lives, departed, self.injuries)

    @property
    def is_done(self) -> bool:
        return self.only in self.lives and self.lives[self.only].retired

    def play(self, scene: Scene) -> None:
        steps = self.fold.trace = list[Step]()
        play(self.fold, (scene,))
        changes_rules = any(isinstance(event, RulesChanged) for event in scene.events)
        if self.only and not (changes_rules or any(self.only in (step.who, step.by_id) for step in steps)):
            return
        own: dict[str, list[Step]] = defaultdict(list)
        places: dict[str, list[int]] = defaultdict(list)
        for place, step in enumerate(steps):
            places[step.who].append(place)
            if step.who and not (self.players and step.unseen) and self._follows(step.who):
                own[step.who].append(step)
        self._count(self.players.steps(steps) if self.players else steps)
        if changes_rules:
            own |= {who: own[who] for who in self.lives if who in self.state.creatures}
        for who, mine in own.items():
            # The passing of time goes along, since it decides what players may be told of its days.
            told = [steps[place] for place in sorted(places[""] + places[who])] if self.players else mine
            self._note(who, self.players.steps(told) if self.players else told)

    def _follows(self, who: str) -> bool:
        if who not in self.lives and (creature := self.state.creatures.get(who)):
            if who != self.only if self.only else creature.sheet.kind == "monster":
                return False
            if self.players and creature.is_hidden:
                return False
            self.creatures[who] = creature
            self.lives[who] = Life(self._seen(who))
        return who in self.lives

    def _seen(self, who: str) -> Standing:
        """One who has gone into hiding stands as they were last seen."""
        if self.players and self.creatures[who].is_hidden:
            return self.lives[who].who
        found = standing(self.state, self.creatures[who])
        return self.players.standings([found])[0] if self.players else found

    def _fight(self, who: str) -> Fight | None:
        party = self.state.parties.get(self.creatures[who].party or "")
        fight = party.fight if party and party.round else None
        return next(iter(self.players.fights([fight])), None) if fight and self.players else fight

    def _true_id(self, shown: str) -> str:
        return self.players.true_id(shown) if self.players else shown

    def _count(self, steps: Iterable[Step]) -> None:
        for step in steps:
            for shown, key, amount in marks(step):
                if (who := self._true_id(shown)) in self.lives:
                    self.lives[who].count.add(key, amount)
            for who in map(self._true_id, (step.who, step.by_id or "")) if is_deed(step) else ():
                if who in self.lives and (fight := self._fight(who)):
                    self.lives[who].fights[fight.number] = fight

    def _note(self, who: str, steps: Iterable[Step]) -> None:
        found = self.lives[who]
        found.who = seen = self._seen(who)
        session = self.sessions[self.state.sessions - 1] if self.state.sessions else None
        for step in steps:
            if step.who != seen.id:
                continue
            # Hidden HP get one point an entry, so that no day within a rest is given away.
            if found.points and seen.hp is not None:
                _mark(found, step.clock, after(step, found.points[-1].level, seen))
            if isinstance(step, tr.Struck) and step.location:
                found.wounds[step.location] = found.wounds.get(step.location, 0) + 1
                found.open_wounds[step.location] += 1
            found.retired |= isinstance(step, tr.Departed)
            if self._is_news(step):
                found.story.append(Happening(step, session, self._fight(who)))
        _mark(found, seen.clock, level_of(seen))
        if found.open_wounds and _looks_whole(seen):
            found.open_wounds = Counter({part: 1 for part in found.open_wounds if _is_injured(seen, part)})

    def _is_news(self, step: Step) -> bool:
        match step:
            case tr.Suffered() if step.is_lasting_injury:
                self.injuries.add((step.who, step.condition))
                return True
            case tr.Recovered():
                return (step.who, step.condition) in self.injuries
            case tr.Fell():
                return not step.again
        return isinstance(step, MILESTONES)

    def finish(self) -> dict[str, Life]:
        members = cache(self.state.members)
        for who, found in self.lives.items():
            if not found.retired:
                found.who = self._seen(who)
            party = members(found.who.party) if found.who.party and not found.retired else []
            found.company = [
                self.players.id_of(each.id) if self.players else each.id
                for each in party or [self.creatures[who]]
                if each.sheet.kind != "monster" and not (self.players and each.is_hidden and each.id != who)
            ]
            found.points.append(Point(found.who.clock, level_of(found.who)))
        return self.lives


def _looks_whole(seen: Standing) -> bool:
    """Where HP are hidden only the card can tell, since the day of full HP is a secret too."""
    if seen.hp is None or seen.max_hp is None:
        return seen.state == "up" and not seen.card
    return seen.state != "dead" and seen.hp + (seen.drained or 0) >= seen.max_hp


def _is_injured(seen: Standing, part: str) -> bool:
    return any(name.endswith(f"-{part}") for name in seen.conditions)


def _mark(found: Life, clock: int, level: Level) -> None:
    if not found.points or found.points[-1].level != level:
        found.points.append(Point(clock, level))
