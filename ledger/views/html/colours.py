"""Each creature's own colour, and the short mark that tells it from another of a like colour."""

from zlib import crc32

COLOURS = 12


def colour_of(creature_id: str) -> str:
    """A class of theme.css that sets --own. It rests on the id alone, so it is the same on every page."""
    return f"c{crc32(creature_id.encode(errors='replace')) % COLOURS}"


def initials(name: str) -> str:
    stem, _, number = name.rpartition("-")
    return stem[:1] + number if stem and number.isdecimal() and len(number) < 3 else name[:2]
