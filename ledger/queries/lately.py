"""A character's or a party's own entries, latest first, however much others have played since."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from ledger.book.history import History
from ledger.queries.player_view import PlayerView
from ledger.store.snapshots import EVERY
from projections.engine import trace as tr
from projections.engine.clock import DAY
from projections.engine.context import Fold
from projections.engine.events import Amended
from projections.engine.state import State
from projections.engine.timeline import Scene
from projections.engine.trace import Step
from projections.fold import play
from projections.queries.standing import Standing

# Steps of no creature's that still belong to one party. The rest are the whole campaign's.
OF_A_PARTY = (tr.FightBegan, tr.FightOver, tr.TimeWentBy, tr.PassedOver)
_Subject = tuple[Literal["creature", "party"], str]


class _Passage(NamedTuple):
    """All of an entry's steps, and whose are the subject's own. The id of no one, "", is among a party's."""

    steps: list[Step]
    whose: set[str]


@dataclass
class _Stretch:
    """The story between two snapshots. `older` are those who have a story before it."""

    older: set[_Subject]
    passages: dict[_Subject, list[_Passage]] = field(default_factory=lambda: defaultdict(list))


class Lately:
    """A stretch is replayed when a story first reaches back to it, and kept until a correction does."""

    def __init__(self, history: History, earlier: "Lately | None") -> None:
        self._history, self._hash = (
            replace(history, shows_progress=False),
            history.log.header(history.head).hash,
        )
        self._stretches: dict[int, _Stretch] = {}
        self._idle: dict[int, set[_Subject]] = {}
        self._named: dict[str, set[int]] = {}
        if earlier:
            limit = earlier._true_before(history) - EVERY
            self._stretches = {start: each for start, each in earlier._stretches.items() if start < limit}
            self._idle = {start: each for start, each in earlier._idle.items() if start < limit}

    def _true_before(self, later: History) -> int:
        head = self._history.head
        if later.head < head or later.log.header(head).hash != self._hash:
            return 0
        return min(later.timeline.parts_from(self._history.timeline, head), head)

    def of_character(self, who: str, players: PlayerView) -> Iterator[list[Step]]:
        """What they did and what befell them, an entry at a time."""
        for passage in self._back(("creature", who)):
            yield [step for step in players.steps(passage.steps) if who in (step.who, step.by_id)]

    def of_party(self, name: str, players: PlayerView) -> Iterator[list[Step]]:
        for steps, whose in self._back(("party", name)):
            seen, whose = players.steps(steps), set(map(players.id_of, whose))
            yield [step for step in seen if step.who in whose and (step.who or isinstance(step, OF_A_PARTY))]

    def wounded_parts(self, who: Standing, players: PlayerView) -> Counter[str]:
        """Blows by part, since last whole. For one whose HP are hidden, since they last held no card."""
        if not (who.card if who.secret else (who.hp or 0) + (who.drained or 0) != who.max_hp):
            return Counter()
        blows: list[tr.Struck] = []
        for step in (step for entry in self.of_character(who.id, players) for step in reversed(entry)):
            if step.who == who.id:
                if _was_unhurt(step, who, blows):
                    break
                if isinstance(step, tr.Struck):
                    blows.append(step)
        return Counter(step.location for step in reversed(blows) if step.location)

    def _back(self, subject: _Subject) -> Iterator[_Passage]:
        for start in reversed(range(0, self._history.head, EVERY)):
            if subject in self._idle.get(start, ()):
                continue
            if start not in self._stretches and self._sat_out(subject, start):
                self._idle.setdefault(start, set()).add(subject)
                continue
            stretch = self._stretches.get(start) or self._replay(start)
            yield from reversed(stretch.passages.get(subject, ()))
            if subject not in stretch.older:
                return

    def _sat_out(self, subject: _Subject, start: int) -> bool:
        """One who ends a stretch as they began it, and is never named in it, needs no replay of it."""
        (first, before), (last, after) = map(self._history.checkpoint, (start, start + EVERY))
        if (first, last) != (start, start + EVERY) or last >= self._history.head:
            return False
        resting = _at_rest(before.state, subject)
        if not resting or resting != _at_rest(after.state, subject):
            return False
        return not any(start in self._stretches_naming(name) for name in resting)

    def _stretches_naming(self, name: str) -> set[int]:
        if name not in self._named:
            timeline, entries = self._history.timeline, self._history.log.naming(name)
            corrections = [event for entry in entries for event in timeline.corrections.get(entry, ())]
            entries += [each.target for each in corrections if isinstance(each, Amended)]
            self._named[name] = {(timeline.place(entry)[0] - 1) // EVERY * EVERY for entry in entries}
        return self._named[name]

    def _replay(self, start: int) -> _Stretch:
        """Where snapshots are missing, the stretches on the way are kept too, so none is replayed twice."""
        after, fold = self._history.checkpoint(start)
        for end, scenes in self._history.stretches(after):
            if after % EVERY or after in self._stretches:
                fold.trace = None
                play(fold, scenes)
            else:
                self._stretches[after] = _sorted_out(fold, scenes)
            if (after := end) > start:
                break
        return self._stretches[start]


def _at_rest(state: State, subject: _Subject) -> dict[str, object]:
    """All that there is of the subject, by the names that events use. Nothing, of a party at the table."""
    kind, name = subject
    if kind == "creature":
        return {name: state.creatures[name]} if name in state.creatures else {}
    if name == state.at_table or name not in state.parties:
        return {}
    return {name: state.parties[name], **{each.id: each for each in state.members(name)}}


def _was_unhurt(step: Step, who: Standing, since: list[tr.Struck]) -> bool:
    if not who.secret:
        return step.hp is not None and step.hp == step.max_hp
    if isinstance(step, tr.Struck):
        # A scratch of another day heals with no card to give back.
        return step.card is None and bool(since) and step.clock + DAY <= since[-1].clock
    return isinstance(step, tr.CardChanged) and step.card is None


def _sorted_out(fold: Fold, scenes: Iterable[Scene]) -> _Stretch:
    state = fold.state
    was_in = {who: each.party or "" for who, each in state.creatures.items()}
    found = _Stretch({("creature", who) for who in was_in})
    found.older.update(("party", name) for name in state.parties)
    for scene in scenes:
        steps = fold.trace = list[Step]()
        play(fold, (scene,))
        whose: dict[_Subject, set[str]] = defaultdict(set)
        for step in steps:
            if not step.who:
                whose["party", state.at_table].add("")
                continue
            if creature := state.creatures.get(step.who):
                # Both parties hear of a move.
                whose["party", was_in.get(step.who, "")].add(step.who)
                was_in[step.who] = creature.party or ""
            whose["party", was_in.get(step.who, "")].add(step.who)
            for who in filter(None, (step.who, step.by_id)):
                whose["creature", who].add(who)
        for subject, ids in whose.items():
            found.passages[subject].append(_Passage(steps, ids))
    return found
