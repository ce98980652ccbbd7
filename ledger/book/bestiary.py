"""The bestiaries that a campaign keeps. They are looked up in the log, and are no part of the state."""

from ledger.book.history import History
from ledger.parsing.plurals import singulars
from projections.engine.events import BestiaryKept
from projections.engine.state import name_key


def kept_name(history: History, typed: str) -> str | None:
    """The kept creature's own name for a typed one, singular or plural, in any case."""
    names = {
        name_key(name): name
        for _, event in history.landmarks([BestiaryKept])
        if isinstance(event, BestiaryKept)
        for name in (line.partition("\t")[0] for line in event.table.split("\n")[1:])
    }
    return next((names[key] for key in map(name_key, (typed, *singulars(typed))) if key in names), None)
