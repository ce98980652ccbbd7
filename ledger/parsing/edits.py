"""Comparing a file with an earlier one: which line became which, and whether it is the same file at all."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from functools import cached_property, lru_cache
from itertools import groupby

from ledger.errors import Refusal
from ledger.parsing import words
from ledger.parsing.notes import without_bullet

# difflib's cost grows as the square, so it is given this many lines at a time.
WINDOW = 120
# How far to look for the line that a changed one used to be.
REACH = 8
# So many lines together bring two files back into step.
PASSAGE = 10
# Fewer lines than this may well be the same by chance.
TELLING_LINES = 3
_FIGURE = re.compile(r"[0-9]+")
_COMMONPLACE = re.compile(
    r"(?:(?:top of )?(?:round|rd|r)[ +0-9]*|\+?[0-9]+ (?:rounds?|rds?)|next(?: round)?"
    r"|fight(?: --end| over| ends)?|session|undo|(?:status|rest|wait|initiative|new)\b.*)[.:]?"
)


@lru_cache(maxsize=8192)
def key(line: str) -> str:
    """The same for any two ways of writing a line."""
    line = without_bullet(line.strip())
    try:
        said = words.split(line) or line.split()
    except Refusal:
        said = line.split()
    return " ".join(said).casefold().removeprefix("ledger ")


def is_telling(line: str) -> bool:
    """False of what any evening's notes might say."""
    return not _COMMONPLACE.fullmatch(line)


def _shape(line: str) -> str:
    return _FIGURE.sub("0", line)


@dataclass
class Edit:
    """`was` maps the place of a line in the new file to its place in the old. Both hold keys."""

    old: Sequence[str]
    new: Sequence[str]
    was: dict[int, int] = field(default_factory=dict)
    moved: set[int] = field(default_factory=set)

    @cached_property
    def end(self) -> int:
        """The lines from here on were added at the end."""
        return max(self.was, default=-1) + 1

    @cached_property
    def same(self) -> list[int]:
        return sorted(at for at, then in self.was.items() if self.new[at] == self.old[then])

    @cached_property
    def refigured(self) -> list[int]:
        pairs = ((at, self.new[at], self.old[then]) for at, then in self.was.items())
        return [at for at, new, old in pairs if new != old and _shape(new) == _shape(old)]

    @cached_property
    def telling(self) -> int:
        return len({self.new[at] for at in self.same if is_telling(self.new[at])})

    @cached_property
    def differences(self) -> int:
        """Lines changed, put in, taken out or moved. What was added at the end does not count."""
        return len(self.old) + self.end - len(self.was) - len(self.same) + len(self.moved)

    @cached_property
    def in_passages(self) -> int:
        """How many lines stand in stretches that are too long to be the same by chance."""
        stretches = groupby(
            enumerate(self.same), lambda each: (each[1] - each[0], self.was[each[1]] - each[1])
        )
        passages = ([self.new[at] for _, at in stretch] for _, stretch in stretches)
        return sum(len(each) for each in passages if len(set(filter(is_telling, each))) >= TELLING_LINES)

    def is_likely(self, is_namesake: bool) -> bool:
        """Whether the new file could well be the old one, edited."""
        size, figures = len(self.old), len(self.refigured)
        if 3 * self.in_passages > min(size, len(self.new)):
            return True
        if not (self.telling or is_namesake or (figures == self.differences == 1 and self.same)):
            return False
        if 0 < figures == self.differences and (self.same or size == len(self.new)):
            return True
        if size == 2 and self.differences == 1:
            return bool(self.telling) and (is_namesake or self.end > 1)
        if self.telling and self.telling + figures > 1 and self.differences <= 2:
            return True
        # Every line is still in its place, as when a name has been replaced throughout.
        if size > REACH and len(self.was) == self.end == size and not self.moved:
            return True
        # A figure put right is more like an edit than a new line is.
        weight = self.differences - (figures / 2 if self.telling > 1 else 0)
        return 3 * weight <= size or (self.telling > 1 and 2 * weight < size)


class Comparer:
    """For one file against many, each at the cost of its own length."""

    def __init__(self, new: Sequence[str]) -> None:
        self.new = new
        self._passages: dict[int, dict[tuple[str, ...], list[int]]] = {}

    @cached_property
    def _counts(self) -> Counter[str]:
        return Counter(self.new)

    def _places_of(self, passage: Sequence[str]) -> Sequence[int]:
        size = len(passage)
        if size not in self._passages:
            found = self._passages[size] = defaultdict(list)
            for at in range(len(self.new) - size + 1):
                found[tuple(self.new[at : at + size])].append(at)
        return self._passages[size].get(tuple(passage), ())

    def could_be(self, old: Sequence[str]) -> bool:
        """A quick test, which spares most files the comparison."""
        shared = (Counter(old) & self._counts).total()
        return 3 * shared >= min(len(old), len(self.new)) or all(
            _shape(one) == _shape(other) for one, other in zip(old, self.new, strict=False)
        )

    def stretch_of(self, log: Sequence[str]) -> slice:
        """The part of a whole log that is most like the file, and of equals the latest."""
        size, held, shared, best = len(self.new), Counter[str](), 0, (0, 0)
        for at, line in enumerate(log):
            held[line] += 1
            shared += held[line] <= self._counts[line]
            if at >= size:
                shared -= held[log[at - size]] <= self._counts[log[at - size]]
                held[log[at - size]] -= 1
            if line in self._counts:
                best = max(best, (shared, at))
        return slice(max(0, best[1] - size - size // 2), best[1] + 2 + size // 2)

    def edit(self, old: Sequence[str]) -> Edit:
        new, edit = self.new, Edit(old, self.new)
        edit.was = {at: then for then, at in self._matches(old)}
        gaps, then, at = [], 0, 0
        for next_at, next_then in (*edit.was.items(), (len(new), len(old))):
            if next_at > at or next_then > then:
                gaps.append((range(then, next_then), range(at, next_at)))
            at, then = next_at + 1, next_then + 1
        self._find_moves(edit, gaps)
        taken = set(edit.was.values())
        for before, after in gaps:
            if gone := [each for each in before if each not in taken]:
                come = [each for each in after[: len(gone) + WINDOW] if each not in edit.was]
                edit.was |= self._pairs(old, gone, come)
        return edit

    def _matches(self, old: Sequence[str]) -> Iterator[tuple[int, int]]:
        new, then, at, far = self.new, 0, 0, (0, 0)
        while then < len(old) and at < len(new):
            # A file whose figures alone were changed stays in step, however often its lines repeat.
            if old[then] == new[at] or self._goes_on_in_step(old, then, at):
                if old[then] == new[at]:
                    yield then, at
                then, at = then + 1, at + 1
                continue
            some, others = old[then : then + WINDOW], new[at : at + WINDOW]
            blocks = SequenceMatcher(None, some, others, autojunk=False).get_matching_blocks()[:-1]
            is_last = then + WINDOW >= len(old) and at + WINDOW >= len(new)
            if not is_last and 2 * sum(each.size for each in blocks) < min(len(some), len(others)):
                # More than a window may have been put in or taken out.
                far = self._far_match(old, then, at) if then >= far[0] else far
                if far[0] < len(old) and far[1] >= at and abs((far[0] - then) - (far[1] - at)) >= WINDOW // 2:
                    then, at = far
                    continue
            sure = [each for each in blocks if is_last or each is blocks[0] or max(each[:2]) < WINDOW // 2]
            for block in sure:
                yield from ((then + block.a + step, at + block.b + step) for step in range(block.size))
            last = sure[-1] if sure else None
            then += last.a + last.size if last else WINDOW
            at += last.b + last.size if last else WINDOW

    def _goes_on_in_step(self, old: Sequence[str], then: int, at: int) -> bool:
        some, others = old[then : then + REACH], self.new[at : at + REACH]
        return (
            _shape(some[0]) == _shape(others[0])
            and some[1:] == others[1 : len(some)]
            and some != self.new[at + 1 : at + 1 + len(some)]
        )

    def _far_match(self, old: Sequence[str], then: int, at: int) -> tuple[int, int]:
        """Where the next passage that both have begins, or else their ends."""
        size = min(PASSAGE, max(TELLING_LINES, len(old) // 3))
        for start in range(then, len(old) - size + 1):
            places = self._places_of(old[start : start + size])
            if (first := bisect_left(places, at)) < len(places):
                return start, places[first]
        return len(old), len(self.new)

    def _find_moves(self, edit: Edit, gaps: Sequence[tuple[range, range]]) -> None:
        gone = defaultdict(list)
        for before, _ in reversed(gaps):
            for then in reversed(before):
                gone[edit.old[then]].append(then)
        # Further on, it is a new line that happens to say the same.
        end = max(edit.was, default=0) + 1
        for _, after in gaps:
            for at in after:
                if gone.get(self.new[at]):
                    edit.was[at] = gone[self.new[at]].pop()
                    edit.moved.add(at)
                elif at >= end:
                    return

    def _pairs(self, old: Sequence[str], gone: Sequence[int], come: Sequence[int]) -> dict[int, int]:
        """Of the lines that differ between two matches, those that are one line reworded."""
        if len(gone) == len(come) == 1:
            return {come[0]: gone[0]}
        pairs, start = {}, 0
        for then in gone:
            likeness = [_likeness(old[then], self.new[at]) for at in come[start : start + REACH]]
            if likeness and max(likeness) >= 0.5:
                start += likeness.index(max(likeness)) + 1
                pairs[come[start - 1]] = then
        return pairs


def _likeness(one: str, other: str) -> float:
    if _shape(one) == _shape(other):
        return 1
    some, others = set(one.split()), set(other.split())
    return len(some & others) / max(len(some), len(others))
