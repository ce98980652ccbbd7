"""Fights and sessions: finding one, and where it ends."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from msgspec import Struct

from ledger.book.history import History
from ledger.errors import Refusal, quoted
from ledger.queries.as_of import rounds_taken
from ledger.queries.player_view import PlayerView
from ledger.queries.result import Internal
from ledger.queries.typed_lines import own_line
from ledger.store import snapshots
from projections.engine.clock import DAY
from projections.engine.context import Fold
from projections.engine.events import (
    Added,
    Downtime,
    FightEnded,
    FightStarted,
    Joined,
    PartySeated,
    SessionStarted,
    named_in,
)
from projections.engine.state import Party, State, name_key
from projections.engine.timeline import Scene
from projections.engine.trace import Corrected, Step
from projections.fold import play

OPENERS: dict[str, type[FightStarted | SessionStarted]] = {"fight": FightStarted, "session": SessionStarted}
LISTED = 20


class Chapter(Struct, frozen=True):
    kind: Internal[str]
    number: int
    title: str
    entry: int

    @property
    def heading(self) -> str:
        if not self.number:
            return "The campaign so far"
        return f"{self.kind.capitalize()} {self.number}" + (f": {self.title}" if self.title else "")

    def scenes(self, fold: Fold, from_its_start: Iterable[Scene]) -> Iterator[Scene]:
        """Its own scenes, each of which the caller plays. Other parties' are played in passing."""
        party = fold.state.party
        for scene in from_its_start:
            first = type(scene.events[0]) if scene.events else None
            if self.kind == "fight" and scene.entry != self.entry:
                if party.round is None:
                    return
                if not concerns(fold.state, party, scene):
                    trace, fold.trace = fold.trace, None
                    play(fold, (scene,))
                    fold.trace = trace
                    continue
                # A fight that was never ended stops short of the days that follow it.
                if party.round + rounds_taken(scene, party) > DAY:
                    return
            if first is OPENERS[self.kind] and scene.entry != self.entry:
                return
            yield scene
            if first is FightEnded and self.kind == "fight":
                return

    def entries(self, history: History) -> set[int]:
        fold, scenes = history.before(self.entry)
        found = set()
        for scene in self.scenes(fold, scenes):
            play(fold, (scene,))
            found.add(scene.entry)
        return found


# What a recap covers until the first `session`.
WHOLE_CAMPAIGN = Chapter("session", 0, "", 1)


def concerns(state: State, party: Party, scene: Scene) -> bool:
    """Whether a scene that is about to be played happens to that party."""
    return party.name in _parties_in(state, scene)


def _parties_in(state: State, scene: Scene) -> set[str | None]:
    first = scene.events[0] if scene.events else None
    if isinstance(first, PartySeated | Downtime):
        seated = state.party_named(first.party) if isinstance(first, PartySeated) and first.members else None
        return {seated.name} if seated else set()
    named = [] if isinstance(first, Joined) else [state.creatures.get(who) for who in named_in(scene.events)]
    return {each.party for each in named if each} or {state.at_table}


def left_off(history: History) -> dict[int, int]:
    """For each fight that is still going on, by its first entry, its last so far. One reading finds all."""
    going_on = {
        each.fight.number: each.name for each in history.today().parties.values() if each.fight and each.round
    }
    if not going_on:
        return {}
    fights, last = listed(history, "fight"), dict[str | None, int]()
    fold, scenes = history.before(fights[min(going_on) - 1].entry)
    for scene in scenes:
        last |= dict.fromkeys(_parties_in(fold.state, scene), scene.entry)
        play(fold, (scene,))
    return {fights[number - 1].entry: last[party] for number, party in going_on.items()}


class Fights(Struct):
    fights: list[Chapter]


class Sessions(Struct):
    sessions: list[Chapter]


def listed(history: History, kind: str, players: PlayerView | None = None) -> list[Chapter]:
    openings = enumerate(history.landmarks([OPENERS[kind]]), 1)
    found = [Chapter(kind, number, getattr(event, "title", ""), entry) for number, (entry, event) in openings]
    return players.fights(found) if players and kind == "fight" else found


def _count(state: State, kind: str) -> int:
    return state.fights if kind == "fight" else state.sessions


def _numbered(history: History, kind: str, number: int, total: int) -> Chapter:
    """Sought from the last snapshot before it, which is found by a guess, then strides back, then halves.

    Each look further back settles all later corrections anew, so the guess saves many.
    """
    after, begun = 0, 0
    low, high, stride = 0, history.head // snapshots.EVERY, 0
    probe = max(1, high * number // total)
    while low < high:
        place, fold = history.checkpoint(probe * snapshots.EVERY)
        if _count(fold.state, kind) < number:
            low, after, begun = probe, place, _count(fold.state, kind)
        else:
            high, stride = place // snapshots.EVERY - 1, 2 * stride + 1
        probe = max(0 if low else high - stride, (low + high + 1) // 2)
    openings = (
        (scene.entry, event)
        for scene in history.scenes(after)
        for event in scene.events
        if type(event) is OPENERS[kind]
    )
    entry, event = next(islice(openings, number - begun - 1, None))
    return Chapter(kind, number, getattr(event, "title", ""), entry)


def find(history: History, kind: str, typed: str | None, players: PlayerView | None = None) -> Chapter:
    """By number, by title (the latest to bear it) or by part of one title. The last by default."""
    total, key = _count(history.today(), kind), name_key(typed or "")
    hidden = len(players.hidden_fights) if players and kind == "fight" else 0
    if not (total := total - hidden):
        raise Refusal(f"no {kind} has been recorded", f"Start one with `{kind} TITLE`.")
    if not typed or (re.fullmatch("[1-9][0-9]{0,9}", key) and int(key) <= total):
        number = int(key) if typed else total
        return (
            listed(history, kind, players)[number - 1] if hidden else _numbered(history, kind, number, total)
        )
    chapters = listed(history, kind, players)
    found = [each for each in chapters if name_key(each.title) == key][-1:] or [
        each for each in chapters if key in name_key(each.title) and not key.isdecimal()
    ]
    if len(found) == 1:
        return found[0]
    shown = found or chapters
    lines = [f"  {each.number}  {each.title}" for each in shown[-LISTED:]]
    if len(shown) > LISTED:
        lines.insert(0, f"  ({len(shown) - LISTED} earlier ones are left out)")
    problem = (
        f"{quoted(typed)} fits several {kind}s:"
        if found
        else f"there is no {kind} {quoted(typed)}. The {kind}s are:"
    )
    raise Refusal(problem, "Give a number or a title.", lines)


def correction_marks(history: History, scene: Scene, clock: int) -> list[Step]:
    """Steps that say how a scene differs from what was first recorded."""
    timeline, entry = history.timeline, scene.entry
    if entry not in timeline.patches or timeline.is_remark(entry):
        return []
    if entry in timeline.struck_by:
        action, by = "struck out", timeline.struck_by[entry]
    elif entry in timeline.amended_by:
        action, by = "amended", timeline.amended_by[entry]
    elif entry in timeline.inserted_after:
        action, by = "inserted", entry
    elif entry in timeline.moved_by:
        action, by = "moved here", timeline.moved_by[entry]
    elif scene.draws:
        action, by = "given the table's card", scene.draws[-1][1]
    elif scene.purchases:
        action, by = "raised with luck afterwards", scene.purchases[-1][0]
    else:
        return []
    correction = timeline.correction(by)
    was = own_line(history, entry) if action in ("struck out", "amended") else None
    return [Corrected(action, correction.why if correction else None, was, entry=entry, clock=clock)]


def added_in(history: History, who: str) -> int | None:
    return next(
        (entry for entry, event in history.landmarks([Added]) if getattr(event, "who", "") == who), None
    )
