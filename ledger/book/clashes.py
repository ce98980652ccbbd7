"""What two copies that were played apart have both touched."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple

from ledger.book.history import History
from projections.engine import events as ev
from projections.engine.state import State, name_key
from projections.engine.timeline import Events
from projections.fold import play
from projections.references import first_name_of, renumbered_id

MOST_LISTED = 12
RULES = ("the rules", "")


class Side(NamedTuple):
    """The entries that one copy alone has: what each touched, and the party that was at the table for it."""

    touched: dict[tuple[str, str], list[int]]
    tables: dict[int, str]


def side(history: History, entries: Collection[int]) -> Side:
    found, timeline = Side(defaultdict(list), {}), history.timeline
    if not entries:
        return found
    fold, scenes = history.before(min(entries, key=timeline.place))
    for scene in scenes:
        if scene.entry not in entries:
            play(fold, (scene,))
            continue
        found.tables[scene.entry], before = fold.state.at_table, _whereabouts(fold.state)
        play(fold, (scene,))
        moved = (key for key, now in _whereabouts(fold.state).items() if before.get(key) != now)
        for key in {*moved, *_named(scene.events), *_corrected(history, scene.entry, entries)}:
            found.touched[key].append(scene.entry)
    return found


def _whereabouts(state: State) -> dict[tuple[str, str], object]:
    parties = {
        ("party", name): (each.clock, each.fight and each.fight.number)
        for name, each in state.parties.items()
    }
    return {
        **parties,
        **{("creature", who): (each.clock, each.party) for who, each in state.creatures.items()},
    }


def _named(events: Events) -> Iterator[tuple[str, str]]:
    yield from (("creature", who) for who in ev.named_in(events))
    for event in events:
        if isinstance(event, ev.RulesChanged | ev.CalendarSet):
            yield RULES
        elif isinstance(event, ev.Added) and event.sheet.kind != "monster":
            # Two wolves are two wolves, but two Korrins are likely one.
            yield "name", name_key(event.name)


def _corrected(history: History, entry: int, own: Collection[int]) -> Iterator[tuple[str, str]]:
    """A correction touches whatever the entry that both have does."""
    correction = history.timeline.correction(entry)
    if (
        not correction
        or entry in history.timeline.struck_by
        or isinstance(correction, ev.Inserted | ev.Upheld)
    ):
        return
    events = history.recorded(entry)
    for target in {
        t for each in events if isinstance(each, ev.Correction) for t in each.targets if t not in own
    }:
        both = [*history.recorded(target), *events]
        yield from _named(both)
        if any(
            isinstance(each, ev.TimePassed | ev.DayRested | ev.FightStarted | ev.FightEnded) for each in both
        ):
            yield "party", history.before(target)[0].state.at_table


def between(ours: Side, theirs: Side, number: Callable[[int], int], state: State) -> list[ev.Clash]:
    """`number` gives the number here of an entry of theirs."""
    found: list[tuple[str, set[int], set[int]]] = []
    for (kind, key), entries in sorted(theirs.touched.items(), key=lambda each: each[0][0] == "creature"):
        if kind == "creature":
            key = renumbered_id(key, number)
        here, there = set(ours.touched.get((kind, key), ())), set(map(number, entries))
        # Time that passed for a party is told once, and not again for each of its members.
        is_told = kind == "creature" and any(
            here <= a and there <= b for about, a, b in found if "'s clock" in about
        )
        if here and not is_told:
            found.append((_about(kind, key, state), here, there))
    return [ev.Clash(about, _some(here), _some(there)) for about, here, there in found]


def _about(kind: str, key: str, state: State) -> str:
    if kind == "creature":
        return state.creatures[key].name if key in state.creatures else first_name_of(key)
    return {"party": f"{key}'s clock", "name": f"a newcomer named {key.title()}"}.get(kind, kind)


def _some(entries: Collection[int]) -> tuple[int, ...]:
    return tuple(sorted(entries)[:MOST_LISTED])


def takings_back(
    ours: History, theirs: History, new: Collection[int], here: Callable[[int], int | None]
) -> list[tuple[int, list[int]]]:
    """Each entry of theirs that takes back a merge, with the entries in force here that it would strike."""
    found = []
    for entry in new:
        undone = theirs.timeline.correction(entry)
        if isinstance(undone, ev.OfSeveral) and undone.of_a_merge and entry not in theirs.timeline.struck_by:
            known = filter(None, map(here, undone.targets))
            if struck := sorted(each for each in known if each not in ours.timeline.struck_by):
                found.append((entry, struck))
    return found
