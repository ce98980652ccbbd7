"""What two copies that were played apart have both touched."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple

from ledger.book.history import History
from projections.engine import events as ev
from projections.engine.context import Fold
from projections.engine.state import State, name_key
from projections.engine.timeline import Events
from projections.fold import play
from projections.references import first_name_of, renumbered_id
from projections.rules.story import MOST_LISTED, OTHER_RULES

RULES = ("the rules", "")


class Side(NamedTuple):
    """The entries that one copy alone has: what each touched, the party that was at the table for it,
    and how it left each creature.
    """

    touched: dict[tuple[str, str], list[int]]
    tables: dict[int, str]
    outcomes: dict[tuple[int, str], object]


def side(history: History, entries: Collection[int]) -> Side:
    found, timeline = Side(defaultdict(list), {}, {}), history.timeline
    if not entries:
        return found
    fold, scenes = history.before(min(entries, key=timeline.place))
    for scene in scenes:
        if scene.entry not in entries:
            play(fold, (scene,))
            continue
        found.tables[scene.entry], before = fold.state.at_table, _whereabouts(fold.state)
        fold.findings.clear()
        play(fold, (scene,))
        moved = (key for key, now in _whereabouts(fold.state).items() if before.get(key) != now)
        for key in {*moved, *_named(scene.events), *_corrected(history, scene.entry, entries)}:
            found.touched[key].append(scene.entry)
            if key[0] == "creature":
                found.outcomes[scene.entry, key[1]] = _outcome(fold, key[1])
    return found


def _outcome(fold: Fold, who: str) -> object:
    creature = fold.state.creatures.get(who)
    troubles = {each.kind for each in fold.findings if each.who in (who, "") and each.kind != "doubtful"}
    return creature and (
        creature.hp,
        creature.max_hp,
        bool(creature.death),
        set(creature.conditions),
        troubles,
    )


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
        if isinstance(event, ev.RulesChanged):
            yield RULES
        elif isinstance(event, ev.CalendarSet):
            yield "the calendar", ""
        elif isinstance(event, ev.BestiaryKept):
            # The later one takes the other's place.
            yield f"the bestiary {event.name}", ""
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
    return [ev.Clash(about, some(here), some(there)) for about, here, there in found]


def of_rules(ours: Side, theirs: Side, number: Callable[[int], int], merged: History) -> list[ev.Clash]:
    """Where one side alone changed the rules, and the other's entries no longer end as its table saw."""
    if (RULES in ours.touched) == (RULES in theirs.touched):
        return []
    sides = [(ours, int), (theirs, number)]
    (changer, its_number), (player, players_number) = sides if RULES in ours.touched else sides[::-1]
    # One that both touched is a clash already.
    both = {renumbered_id(who, its_number) for _, who in changer.outcomes}
    seen = {
        (players_number(entry), renumbered_id(who, players_number)): outcome
        for (entry, who), outcome in player.outcomes.items()
    }
    now = side(merged, {entry for entry, _ in seen}).outcomes
    differing = {
        key[0] for key, outcome in seen.items() if key[1] not in both and now.get(key, outcome) != outcome
    }
    changes = set(map(its_number, changer.touched[RULES]))
    here, there = (changes, differing) if changer is ours else (differing, changes)
    return [ev.Clash(OTHER_RULES, some(here), some(there))] if differing else []


def _about(kind: str, key: str, state: State) -> str:
    if kind == "creature":
        return state.creatures[key].name if key in state.creatures else first_name_of(key)
    return {"party": f"{key}'s clock", "name": f"a newcomer named {key.title()}"}.get(kind, kind)


def some(entries: Collection[int]) -> tuple[int, ...]:
    return tuple(sorted(entries)[: MOST_LISTED + 1])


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
