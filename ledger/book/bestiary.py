"""The bestiaries that a campaign keeps. They are looked up in the log, and are no part of the state."""

from functools import lru_cache

from ledger.book.history import History
from ledger.parsing.rosters.kept import Kept
from ledger.parsing.rosters.row import Row
from projections.engine.events import BestiaryKept
from projections.engine.state import name_key

# Notes may add from one bestiary on many lines.
_opened = lru_cache(maxsize=8)(Kept)


def kept(history: History) -> list[Kept]:
    """Those in the corrected story, the latest first. Of two with one name, only the later counts."""
    latest: dict[str, BestiaryKept] = {}
    for _, event in reversed(history.landmarks([BestiaryKept])):
        if isinstance(event, BestiaryKept):
            latest.setdefault(name_key(event.name), event)
    return list(map(_opened, latest.values()))


def kept_rows(history: History, typed: str) -> list[Row]:
    """The rows that fit a name best, from the latest bestiary that has any as good."""
    shelf = kept(history)
    for fits in zip(*(each.index.fits(typed) for each in shelf), strict=True):
        for bestiary, places in zip(shelf, fits, strict=True):
            if places:
                return list(map(bestiary.row, places))
    return []


def kept_name(history: History, typed: str) -> str | None:
    """The kept creature's own name for a typed one, singular or plural, in any case.

    None if no creature has it, or if it could be several.
    """
    names = {name_key(row.name): row.name for row in kept_rows(history, typed)}
    return names.popitem()[1] if len(names) == 1 else None
