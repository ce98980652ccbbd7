"""Counting the story in one pass, with no step kept: whose row each thing falls in, and time spent hurt."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from ledger.queries.count import Count, is_counted, is_deed, marks
from ledger.queries.evening import is_play
from ledger.queries.player_view import PlayerView, is_unseen
from projections.engine import trace as tr
from projections.engine.context import Fold
from projections.engine.state import Creature
from projections.engine.timeline import Scene
from projections.engine.trace import Step
from projections.fold import play

RAISINGS = {tr.LivesAgain, tr.RaisedFromDeath, tr.PoolFinished}
# These change who is counted, in which row, or whether their HP are hidden.
TURNS = {tr.Overruled, tr.Departed, tr.Moved, tr.RulesSet, tr.SessionBegan, tr.FightBegan}


@dataclass(frozen=True)
class Scope:
    """`who` holds ids, and `sessions` the first and last evening."""

    by: str = "character"
    who: tuple[str, ...] = ()
    party: str | None = None
    sessions: tuple[int, int] | None = None


@dataclass
class Score:
    count: Count = field(default_factory=Count)
    fights: set[int] = field(default_factory=set)

    @property
    def is_empty(self) -> bool:
        """For all that the reader can see."""
        return not (self.fights or any(map(self.count.total, self.count.times)))


@dataclass
class _Followed:
    """As of the step in hand, while `creature` already stands as the whole entry leaves it."""

    creature: Creature
    party: str | None
    dead: bool
    hurt_since: int | None


class Scorer:
    """`rows` are by a creature's id, a party's name or an evening's number. `met` is in roster order."""

    def __init__(self, fold: Fold, scope: Scope, players: PlayerView | None, session: int) -> None:
        self.rows = defaultdict[str | int | None, Score](Score)
        self.met: dict[str, Creature] = {}
        self._fold, self._state, self._scope, self._players = fold, fold.state, scope, players
        self._session = session
        self._fights: set[int] = set()
        self._followed: dict[str, _Followed] = {}
        self._seated: str | None = None
        for creature in fold.state.creatures.values():
            self._consider(creature)

    def read(self, scenes: Iterable[Scene]) -> None:
        fold, followed, players = self._fold, self._followed, self._players
        steps = fold.trace = list[Step]()
        for scene in scenes:
            play(fold, (scene,))
            for step in steps:
                if type(step) is tr.Arrived:
                    self._consider(fold.state.creatures[step.who])
            for step in players.steps(steps) if players else steps:
                if players:
                    step.who, step.by_id = (
                        players.true_id(step.who),
                        step.by_id and players.true_id(step.by_id),
                    )
                if step.who in followed or step.by_id in followed:
                    self._count(step)
            for step in steps:
                if step.who in followed:
                    self._time(followed[step.who], step)
                if type(step) in TURNS:
                    self._turn(step)
            if (
                self._seated != fold.state.at_table
                and is_play(scene)
                and not (players and is_unseen(fold.state, scene))
            ):
                self._seat()
            steps.clear()
            fold.findings.clear()
        self._close_all()

    def total(self) -> Score:
        whole = Score(fights=set(self._fights))
        for each in self.rows.values():
            whole.count.take_in(each.count)
            whole.fights |= each.fights
        return whole

    def _row(self, who: str | None) -> Score | None:
        """Where a creature's doings now count, if they do. To ask is to give it a row."""
        each, scope = self._followed.get(who or ""), self._scope
        if each is None or (scope.party and each.party != scope.party):
            return None
        row = self.rows[who if scope.by == "character" else self._group(each.party)]
        if self._players and (who in self._players.hidden or self._state.rules.hides_hp(each.creature.sheet)):
            row.count.hide_hp(may_spend=each.creature.sheet.kind == "pc")
        return row

    def _group(self, party: str | None) -> str | int | None:
        return party if self._scope.by == "party" else self._session

    def _count(self, step: Step) -> None:
        own, doers = self._row(step.who), self._row(step.by_id)
        for who, key, amount in marks(step):
            if row := own if who == step.who else doers:
                row.count.add(key, amount)
        if is_deed(step):
            self._take_part(step.who, own)
            self._take_part(step.by_id, doers)

    def _take_part(self, who: str | None, row: Score | None) -> None:
        party = self._state.parties.get(self._followed[who].party or "") if who and row else None
        if row and party and party.fight and party.round:
            row.fights.add(party.fight.number)

    def _time(self, each: _Followed, step: Step) -> None:
        """The dead are not hurt, but dead."""
        kind = type(step)
        each.dead = kind is tr.Died or (each.dead and kind not in RAISINGS)
        if each.dead or step.hp == step.max_hp:
            self._close(each, step.clock)
            each.hurt_since = None
        elif each.hurt_since is None:
            each.hurt_since = step.clock

    def _close(self, each: _Followed, clock: int) -> None:
        """Counts the time hurt so far. Whoever's clock has moved has a row already, hurt or not."""
        if each.hurt_since is not None and clock > each.hurt_since:
            if row := self._row(each.creature.id):
                row.count.add("rounds_hurt", clock - each.hurt_since)
            each.hurt_since = clock

    def _close_all(self) -> None:
        for each in self._followed.values():
            self._close(each, each.creature.clock)

    def _turn(self, step: Step) -> None:
        each = self._followed.get(step.who)
        if each:
            self._close(each, step.clock)
        match step:
            case tr.Overruled():
                self._consider(self._state.creatures[step.who])
                self._seated = None
            case tr.Departed():
                self._followed.pop(step.who, None)
            case tr.Moved() if each:
                each.party = step.party
                self._row(step.who)
            case tr.Moved() if self._players and step.who in self._state.creatures:
                self._consider(self._state.creatures[step.who])
            case tr.FightBegan() if not (self._players and step.number in self._players.hidden_fights):
                self._begin_fight(step.number)
            case tr.SessionBegan():
                self._close_all()
                self._session, self._seated = step.number, None
            case tr.RulesSet():
                self._close_all()
                self._seated = None

    def _consider(self, creature: Creature) -> None:
        who, named = creature.id, self._scope.who
        if (
            is_counted(creature.sheet)
            and (who in named or not named)
            and not (self._players and creature.is_hidden)
        ):
            dead = creature.death is not None
            hurt_since = creature.clock if creature.hp < creature.max_hp and not dead else None
            self._followed[who] = _Followed(creature, creature.party, dead, hurt_since)
            self.met[who] = creature
        else:
            self._followed.pop(who, None)

    def _seat(self) -> None:
        """The living who are at the table have a row, though nothing befall them."""
        self._seated = self._state.at_table
        for who, each in self._followed.items():
            if each.party == self._seated and not each.dead:
                self._row(who)

    def _begin_fight(self, number: int) -> None:
        """It counts for the party and the evening even if nobody comes to blows."""
        scope, party = self._scope, self._state.at_table
        if not scope.who and scope.party in (None, party):
            self._fights.add(number)
            if scope.by != "character":
                self.rows[self._group(party)].fights.add(number)
