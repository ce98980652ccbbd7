"""HP that were set by hand, where a correction has since changed what they were set from."""

from ledger.book.history import History
from projections.engine.events import Ruled
from projections.engine.findings import Finding


def doubtful_sets(history: History, after: int = 0) -> list[Finding]:
    """Those that stand at or after that place in the story."""
    timeline = history.timeline
    if not (timeline.pinned or timeline.since(after)):
        return []
    sets = [
        (entry, event)
        for entry, event in history.landmarks([Ruled], after)
        if isinstance(event, Ruled) and "hp" in event.changes
    ]
    return [found for entry, event in sets if (found := _doubt(history, entry, event))]


def _doubt(history: History, entry: int, event: Ruled) -> Finding | None:
    timeline = history.timeline
    meant_in = max(timeline.amended_by.get(entry, entry), timeline.upheld_by.get(entry, entry))
    then, place = history.as_of(meant_in), timeline.place(entry)[0]
    if then.timeline.fingerprint(place) == timeline.fingerprint(place):
        return None
    was, now = (_starting_point(each, entry, event.who) for each in (then, history))
    if was is None or now is None or was[1] == now[1]:
        return None
    reason = (
        f"it sets {now[0]} to {event.changes['hp']} HP from {now[1]}, but was typed when that was {was[1]}"
    )
    return Finding(entry, "doubtful", event.who, reason)


def _starting_point(history: History, entry: int, who: str) -> tuple[str, str] | None:
    creature = history.before(entry)[0].state.creatures.get(who)
    return (creature.name, f"{creature.hp}{' and dead' * bool(creature.death)}") if creature else None
