"""Matching the names that a referee types."""

from collections.abc import Sequence
from fnmatch import fnmatchcase

from ledger.book.history import History
from ledger.errors import Refusal, UnknownName, did_you_mean, quoted, some_of
from projections.engine.events import Added, Ruled
from projections.engine.state import Creature, State, name_key
from projections.engine.trace import Arrived, Step

# Among several names these are words of a sentence, and not the beginnings of Byron, Tom or Andor.
LINKING_WORDS = frozenset(("and", "by", "for", "from", "in", "on", "the", "to", "with"))


def exactly(state: State, typed: str) -> Creature | None:
    return state.creatures.get(state.ids_by_name.get(name_key(typed), ""))


def matching(state: State, typed: str) -> list[Creature]:
    """Exactly, else every living creature at the table that a `*` fits, else by unique prefix."""
    key = name_key(typed)
    if who := state.ids_by_name.get(key):
        return [state.creatures[who]]
    roster = [(name_key(creature.name), creature) for creature in state.creatures.values()]
    if "*" in key:
        pattern = key.replace("[", "[[]").replace("?", "[?]")
        found = [
            creature
            for name, creature in roster
            if fnmatchcase(name, pattern) and not creature.death and creature.party == state.at_table
        ]
        if not found:
            raise UnknownName(
                f"no living creature{' at the table' * state.is_open_table} matches {quoted(typed)}",
                _roster_hint(state),
            )
        return found
    if key in state.gone:
        raise UnknownName(state.gone[key], _roster_hint(state))
    found = [creature for name, creature in roster if begins(name, key)]
    if not found:
        suggestion = did_you_mean(typed, (creature.name for _, creature in roster))
        raise UnknownName(f"nobody is named {quoted(typed)}", suggestion + _roster_hint(state))
    if len(found) > 1:
        raise _ambiguous(typed, found)
    return found


def begins(name: str, key: str) -> bool:
    """A number is never cut short, so Bogling-1 is no beginning of Bogling-10."""
    return (
        bool(key)
        and name.startswith(key)
        and not (key[-1].isdecimal() and name[len(key) : len(key) + 1].isdecimal())
    )


def names_someone(state: State, typed: str) -> bool:
    try:
        return bool(matching(state, typed))
    except UnknownName:
        return False


def _roster_hint(state: State) -> str:
    names = some_of(creature.name for creature in state.creatures.values())
    return f"On the roster: {names}." if names else "The roster is empty: use `add NAME` first."


def _ambiguous(typed: str, found: list[Creature]) -> Refusal:
    return UnknownName(
        f"{quoted(typed)} could be {some_of(each.name for each in found)}", "Type more of the name."
    )


def one(state: State, typed: str) -> Creature:
    found = matching(state, typed)
    if len(found) > 1:
        raise _ambiguous(typed, found)
    return found[0]


def several(state: State, typed: Sequence[str]) -> list[Creature]:
    for word in typed[1:]:
        if word in LINKING_WORDS and not exactly(state, word):
            raise UnknownName(f"nobody is named {quoted(word)}", _roster_hint(state))
    return list({creature.id: creature for name in typed for creature in matching(state, name)}.values())


def arrivals(steps: Sequence[Step]) -> dict[str, str]:
    """The names under which an entry's creatures came in, by id."""
    return {step.who: step.name for step in steps if isinstance(step, Arrived)}


def ever_named(history: History, state: State, typed: str) -> list[str]:
    """The ids that a name matches on the roster or, failing that, among the retired: the latest holder."""
    try:
        return [creature.id for creature in matching(state, typed)]
    except UnknownName:
        names: dict[str, str] = {}
        for entry, event in history.landmarks([Added, Ruled]):
            if isinstance(event, Added):
                numbered_on = arrivals(history.steps(entry)) if entry in history.timeline.upheld_by else {}
                names[event.who] = name_key(numbered_on.get(event.who, event.name))
            elif isinstance(event, Ruled) and "name" in event.changes:
                names[event.who] = name_key(event.changes["name"])
        key = name_key(typed)
        latest = {name: who for who, name in names.items() if begins(name, key)}
        if key not in latest and len(latest) != 1:
            raise
        return [latest.get(key) or latest.popitem()[1]]
