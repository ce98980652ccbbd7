"""Whose colour is which. A colour is a class of theme.css that sets --own."""

from collections.abc import Iterable

from projections.references import first_name_of

COLOURS = 12
# For a party of more than twelve.
SPARES = 12
# Neighbours in theme.css look alike, so one who must give way goes far.
STRIDE = 5


def _own(creature_id: str) -> int:
    # By name and not by entry, since an imported party all share one entry.
    return sum(map(ord, first_name_of(creature_id))) % COLOURS


def colour_of(creature_id: str) -> str:
    """It rests on the id alone, so it is the same on every page where no companion has it."""
    return f"c{_own(creature_id)}"


def colours_of(company: Iterable[str]) -> dict[str, str]:
    """No two alike, while there are colours left. Whoever joined the campaign first keeps their own."""
    ids = sorted(company, key=lambda who: (int(who.rpartition("#")[2]), who))
    holders: dict[int, str] = {}
    for who in ids:
        holders.setdefault(_own(who), who)
    found = {who: colour for colour, who in holders.items()}
    for who in ids:
        if who not in found:
            others = [(_own(who) + STRIDE * step) % COLOURS for step in range(COLOURS)]
            free = (each for each in (*others, *range(COLOURS, COLOURS + SPARES)) if each not in holders)
            found[who] = next(free, _own(who))
            holders[found[who]] = who
    return {who: f"c{colour}" for who, colour in found.items()}
