"""Parting a line into clauses, so that every word is in one.

Words that fit no rule are an `aside` if they could not bear on the game, which only a page may have, and
otherwise a `gap`.
"""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from ledger.parsing.talk import idle
from ledger.parsing.talk.matcher import Matcher, Slots
from ledger.parsing.talk.table import Named
from ledger.parsing.talk.tokens import Lattice

MOST_WAYS = 24
# The ways of least cost are the line's readings.
CLAUSE, TOUCHING, SCENERY, GUESS, ASIDE, GAP = 4, 2, 1, 3, 9, 40
GUESSES = ("guess", "stranger", "lead_in", "name", "vague")


class Clause(NamedTuple):
    """`link` is what parts it from the last. `start` and `end` are places of words."""

    slots: Slots
    link: str
    start: int
    end: int

    @property
    def kind(self) -> str:
        return str(next(value for slot, value in self.slots if slot == "kind"))


Way = tuple[Clause, ...]


def ways(lattice: Lattice) -> list[Way]:
    """More than MOST_WAYS are cut short, at one more than that."""
    matcher, words = Matcher(lattice), lattice.words

    def past_adverbs(at: int) -> Iterator[int]:
        yield at
        while at < len(words) and lattice.has(at, "little", "adverb"):
            yield (at := at + 1)

    def clauses(at: int, link: str) -> Iterator[tuple[int, Slots, int, bool]]:
        """With its cost, and whether another may follow with nothing between."""
        for rule in ("whole", "tail", "piece") if link else ("whole", "tail"):
            for end, slots in matcher.fits(rule, at):
                named = dict(slots)
                if not link and rule == "whole" and not _opens_with_its_subject(lattice, at, named):
                    continue
                cost = (
                    CLAUSE
                    + TOUCHING * (not link)
                    + SCENERY * sum(each in named for each in ("scenery", "aimless"))
                )
                cost += GUESS * any(each in named for each in GUESSES)
                is_open = rule != "piece" or "n" in named or words[end - 1].text == "!"
                yield from ((stop, slots, cost, is_open) for stop in past_adverbs(end))
        if link and not lattice.is_link(at):
            end = next((place for place in range(at + 1, len(words)) if lattice.is_link(place)), len(words))
            is_idle = lattice.is_page and idle.is_idle(lattice, range(at, end))
            slots = (("kind", "aside" if is_idle else "gap"), *_mentions(lattice, at, end))
            opener = at + (lattice.has(at, "little", "article") and not lattice.has(at, "someone"))
            slots += (
                (("opener", slots[1][1]),)
                if is_idle and len(slots) > 1 and lattice.has(opener, "someone")
                else ()
            )
            yield end, slots, ASIDE if is_idle else GAP + end - at, False

    @cache
    def best(at: int, link: str, may_touch: bool) -> tuple[int, list[Way]]:
        if at == len(words):
            # A line that ends on `and` was cut short.
            is_cut_short = link in ("and", "but", "&") and not lattice.is_page
            return (GAP, [(Clause((("kind", "gap"),), link, at - 1, at),)]) if is_cut_short else (0, [()])
        found: list[tuple[int, list[Way]]] = []
        for end in _links(lattice, at):
            found.append(best(end, _stronger(link, words[at].text), False))
        if link or may_touch:
            for end, slots, cost, is_open in clauses(at, link):
                rest, later = best(end, _link_after(lattice, slots, end), is_open)
                found.append((cost + rest, [(Clause(slots, link, at, end), *way) for way in later]))
        least = min((cost for cost, some in found if some), default=0)
        tied = {_gist(way): way for cost, some in found if cost == least for way in some}
        return least, [tied[key] for key in sorted(tied, key=repr)][: MOST_WAYS + 1]

    return best(0, ".", False)[1]


def _link_after(lattice: Lattice, slots: Slots, end: int) -> str:
    """Where a clause has its own: a closing mark, or the comma that `in round two Kesh ducks` leaves out."""
    if (mark := lattice.words[end - 1].text) in ("!", ")"):
        return mark
    is_a_name_next = lattice.has(end + lattice.has(end, "little", "article"), "someone")
    is_a_round = ("kind", "round") in slots or mark == "later"
    return "," * (lattice.is_page and is_a_round and is_a_name_next)


def _gist(way: Way) -> tuple[object, ...]:
    return tuple((tuple(sorted(each.slots, key=lambda slot: slot[0])), each.link) for each in way)


def _links(lattice: Lattice, at: int) -> set[int]:
    ends = {token.end for token in lattice.tokens[at] if token[:2] == ("little", "link")}
    return ends or ({at + 1} if lattice.is_link(at) else set())


def _stronger(one: str, other: str) -> str:
    """Of two links together, the one that says more."""
    return next((each for each in ("but", "(", ".", "and", "!") if each in (one, other)), other)


def _opens_with_its_subject(lattice: Lattice, at: int, slots: dict[str, str | Named]) -> bool:
    at += lattice.has(at, "little", "article") and not lattice.has(at, "who")
    return lattice.has(at, "who") and "lacks" not in slots and slots["kind"] != "add"


def _mentions(lattice: Lattice, start: int, end: int) -> Iterator[tuple[str, Named]]:
    while start < end:
        names = [
            (t.end, t.value)
            for t in lattice.tokens[start]
            if t.kind == "someone" and isinstance(t.value, Named)
        ]
        stop, named = max(names, default=(start + 1, None))
        if named:
            yield "mention", named
        start = stop
