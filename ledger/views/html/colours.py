"""Each creature's own colour, and the short mark that tells it from another of a like colour."""

from projections.engine.state import first_name_of

COLOURS = 12


def colour_of(creature_id: str) -> str:
    """A class of theme.css that sets --own. It rests on the id alone, so it is the same on every page."""
    # By name and not by entry, since an imported party all share one entry.
    return f"c{sum(map(ord, first_name_of(creature_id))) % COLOURS}"


def initials(name: str) -> str:
    stem, _, number = name.rpartition("-")
    return stem[:1] + number if stem and number.isdecimal() and len(number) < 3 else name[:2]
