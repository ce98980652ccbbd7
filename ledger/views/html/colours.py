"""Whose colour is which. A colour is a class of theme.css that sets --own."""

from collections.abc import Iterable

from projections.references import first_name_of

COLOURS = 12
# For a party of more than twelve.
SPARES = 12
# These pairs are hard to tell apart as thin lines, so the first six of a party get one of each.
LOOKALIKES = ((0, 5), (1, 2), (7, 8), (3, 4), (9, 11), (6, 10))
TWIN = {one: other for pair in LOOKALIKES for one, other in (pair, pair[::-1])}


def _own(creature_id: str) -> int:
    # By name and not by entry, since an imported party all share one entry.
    return sum(map(ord, first_name_of(creature_id))) % COLOURS


def colour_of(creature_id: str) -> str:
    """It rests on the id alone, so it is the same on every page where no companion has it."""
    return f"c{_own(creature_id)}"


def colours_of(company: Iterable[str]) -> dict[str, str]:
    """No two alike, while there are colours left. Whoever joined the campaign first keeps their own."""
    found: dict[str, int] = {}
    for who in sorted(company, key=lambda who: (int(who.rpartition("#")[2]), who)):
        taken = set(found.values())
        free = [each for each in (_own(who), *TWIN, *range(COLOURS, COLOURS + SPARES)) if each not in taken]
        distinct = [each for each in free if each in TWIN and TWIN[each] not in taken]
        found[who] = (distinct or free or [_own(who)])[0]
    return {who: f"c{colour}" for who, colour in found.items()}
