"""What the table would not have let pass, found by comparing the story with the one that it was told."""

from collections import defaultdict
from collections.abc import Iterator

from ledger.book.history import History
from projections.engine.findings import Finding
from projections.engine.state import Creature, Juncture, State
from projections.fold import play
from projections.rules.foresight import is_dying
from projections.rules.hindsight import starting_point


def unforeseen(history: History, state: State, after: int = 0) -> list[Finding]:
    """Deaths as time passed, saves that a death left unrolled, and HP set by hand from something else.

    Only those after that place in the story.
    """
    timeline = history.timeline
    by_telling = defaultdict(list)
    for juncture in state.junctures:
        if (place := timeline.place(juncture.entry)[0]) > after:
            told_in = _told_in(history, juncture)
            if timeline.as_of(told_in).fingerprint(place) != timeline.fingerprint(place):
                by_telling[told_in].append(juncture)
    return [
        finding
        for told_in, junctures in by_telling.items()
        for finding in _unlike(history.as_of(told_in), history, junctures)
    ]


def _told_in(history: History, juncture: Juncture) -> int:
    """The last entry at which the table had its say: before any correction, or when it was upheld."""
    timeline, entry = history.timeline, juncture.entry
    first = timeline.settled(entry - 1).first_to_overtake(entry)
    said = [first - 1 if first else history.head, timeline.upheld_by.get(_subject(juncture), 0)]
    if juncture.kind == "set":
        said.append(timeline.amended_by.get(entry, entry))
    return max(said)


def _subject(juncture: Juncture) -> int:
    return juncture.number if juncture.kind == "save" else juncture.entry


def _unlike(then: History, now: History, junctures: list[Juncture]) -> Iterator[Finding]:
    """In one pass over the story as it was told then, which goes no further than it must."""

    def place(juncture: Juncture) -> tuple[int, ...]:
        entry = _subject(juncture)
        return (then if entry <= then.head else now).timeline.place(entry)

    ahead, watched = sorted(junctures, key=place, reverse=True), list[Juncture]()
    start, fold = then.checkpoint(min(place(ahead[-1])[0] - 1, then.head))
    roster = fold.state.creatures
    for scene in then.scenes(start):
        while ahead and place(ahead[-1]) <= then.timeline.place(scene.entry):
            juncture = ahead.pop()
            if juncture.kind != "set":
                watched.append(juncture)
            elif (creature := roster.get(juncture.who)) and starting_point(creature) != juncture.detail:
                yield _doubt(juncture, starting_point(creature))
        play(fold, (scene,))
        for juncture in [each for each in watched if not _hangs(each, roster.get(each.who))]:
            watched.remove(juncture)
            if not _befell(juncture, roster.get(juncture.who)):
                yield _finding(juncture)
        if not (ahead or watched):
            return
    for juncture in (*watched, *ahead):
        if juncture.kind != "set" and not _befell(juncture, roster.get(juncture.who)):
            yield _finding(juncture)


def _hangs(juncture: Juncture, creature: Creature | None) -> bool:
    """Whether the same may yet come of it."""
    if creature is None:
        return False
    if juncture.kind == "save":
        return any(owed.entry == juncture.number for owed in creature.owed)
    return is_dying(creature)


def _befell(juncture: Juncture, creature: Creature | None) -> bool:
    if not (creature and creature.death):
        return False
    if juncture.kind == "save":
        return (juncture.number, juncture.detail) in creature.death.unrolled
    return creature.death.in_time


def _finding(juncture: Juncture) -> Finding:
    name = juncture.name
    if juncture.kind == "save":
        reason = f"{name} dies in entry {juncture.entry} with a save against {juncture.detail} unrolled"
        return Finding(juncture.number, "owed", juncture.who, reason)
    dies = "bleeds to death" if juncture.detail == "bleeding" else f"dies ({juncture.detail})"
    return Finding(juncture.entry, "unattended", juncture.who, f"{name} now {dies} as time passes")


def _doubt(juncture: Juncture, was: str) -> Finding:
    reason = (
        f"it sets {juncture.name} to {juncture.number} HP from {juncture.detail}, "
        f"but was typed when that was {was}"
    )
    return Finding(juncture.entry, "doubtful", juncture.who, reason)
