"""Ways into a long log: who has been in it, and the evening, fight and round of each entry."""

from collections.abc import Collection
from typing import NamedTuple

from ledger.book.history import History
from ledger.queries.chapters import concerns
from ledger.queries.player_view import PlayerView
from projections.engine.events import Added, FightEnded, FightStarted, Ruled, SessionStarted
from projections.engine.state import Fight, State
from projections.engine.timeline import Scene
from projections.fold import play

# The headings that the cast is listed under, in order.
CHARACTERS, FOLLOWERS, RETIRED = "Characters", "Followers and NPCs", "Retired"


def cast(history: History, today: State, players: PlayerView | None = None) -> dict[str, dict[str, str]]:
    """Everyone who has ever been on the roster and is no monster: under each heading, names by id."""
    sheets: dict[str, tuple[str, str]] = {}
    for _, event in history.landmarks([Added, Ruled]):
        if isinstance(event, Added):
            sheets[event.who] = (event.name, event.sheet.kind)
        elif isinstance(event, Ruled) and event.who in sheets:
            name, kind = sheets[event.who]
            sheets[event.who] = (event.changes.get("name", name), event.changes.get("kind", kind))
    found: dict[str, dict[str, str]] = {CHARACTERS: {}, FOLLOWERS: {}, RETIRED: {}}
    for who, (name, kind) in sheets.items():
        if present := today.creatures.get(who):
            name, kind = present.name, present.sheet.kind
        if players:
            if who in players.strangers:
                continue
            who, name = players.id_of(who), players.name_of(who, name)
        if kind != "monster":
            found[RETIRED if not present else CHARACTERS if kind == "pc" else FOLLOWERS][who] = name
    return {heading: names for heading, names in found.items() if names}


class Setting(NamedTuple):
    """`evening` is 0 before the first."""

    evening: int
    fight: Fight | None = None
    round: int | None = None


def settings(history: History, entries: Collection[int]) -> dict[int, Setting]:
    """Where each entry stands in the story. One that only corrects another stands nowhere."""
    waiting = {entry for entry in entries if not history.timeline.is_remark(entry)}
    found: dict[int, Setting] = {}
    if not waiting:
        return found
    fold, scenes = history.before(min(waiting, key=history.timeline.place))
    last = Setting(0)
    for scene in scenes:
        first = scene.events[0] if scene.events else None
        setting = _setting(fold.state, scene) if scene.entry in waiting else None
        play(fold, (scene,))
        if setting:
            if isinstance(first, FightStarted | SessionStarted):
                setting = _setting(fold.state, scene)
            # Ending a fight begins no round of it.
            last = last if isinstance(first, FightEnded) and last.fight == setting.fight else setting
            found[scene.entry] = last
            if len(found) == len(waiting):
                break
    return found


def _setting(state: State, scene: Scene) -> Setting:
    for party in state.parties.values():
        if party.round and concerns(state, party, scene):
            return Setting(state.sessions, party.fight, party.round)
    return Setting(state.sessions)
