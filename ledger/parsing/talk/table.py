"""Who is at the table, and the ways in which people name them: g2, ghoul 2, the ghouls, lizardmen 1 to 3."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ledger.parsing.names import singulars
from ledger.parsing.talk import vocabulary
from projections.engine.state import Creature, State, name_key

LONGEST_NAME = 8
_NUMBERED = re.compile(r"(.*[^\W\d])[-\s#]?([0-9]{1,4})")
_NUMBERS = re.compile(r"(.*?[^\W\d])?-?#?([0-9]{1,4})(?:(?:\.\.|-)([0-9]{1,4}))?")


class Named(NamedTuple):
    """`words` name them in a strict line."""

    words: tuple[str, ...]
    creatures: tuple[Creature, ...]


def _each(creatures: Sequence[Creature]) -> Named:
    return Named(tuple(each.name for each in creatures), tuple(creatures))


@dataclass
class Cast:
    """`kept` gives a bestiary's own name for a typed one."""

    state: State
    kept: Callable[[str], str | None]

    @cached_property
    def batches(self) -> dict[str, dict[int, Creature]]:
        """The numbered creatures, by their common name."""
        found: dict[str, dict[int, Creature]] = defaultdict(dict)
        for key, who in self.state.ids_by_name.items():
            if numbered := _NUMBERED.fullmatch(key):
                found[numbered[1]][int(numbered[2])] = self.state.creatures[who]
        return found

    def names_at(self, words: Sequence[str]) -> Iterator[tuple[int, Named]]:
        """Every way in which the first words name creatures, with how many words each takes."""
        for length in range(1, min(len(words), LONGEST_NAME) + 1):
            text = " ".join(words[:length])
            yield from ((length, named) for named in self._named(text))
            numbers = _NUMBERS.fullmatch(words[length - 1])
            if numbers and (stem := " ".join([*words[: length - 1], numbers[1] or ""]).strip()):
                yield from (
                    (length + more, named) for more, named in self._numbered(stem, numbers, words[length:])
                )

    def is_whole_name(self, text: str) -> bool:
        return text in self.state.ids_by_name

    def _named(self, text: str) -> Iterator[Named]:
        roster = self.state.ids_by_name
        if text in roster:
            yield _each([self.state.creatures[roster[text]]])
        elif text.endswith("*") and (found := self._living(lambda key: key.startswith(text[:-1]))):
            yield Named((text,), tuple(found))
        elif stems := [stem for stem in singulars(text) if stem in self.batches]:
            yield from self.all_of(stems[0])
        elif self._may_be_cut_short(text, 2) and not text[-1].isdecimal():
            yield from (
                _each([self.state.creatures[who]]) for key, who in roster.items() if key.startswith(text)
            )

    def all_of(self, stem: str) -> Iterator[Named]:
        ids = {each.id for each in self.batches.get(stem, {}).values()}
        found = [each for each in self._living(lambda key: key.startswith(stem)) if each.id in ids]
        if found:
            is_exact = len(found) == len(self._living(lambda key: key.startswith(stem)))
            yield Named((f"{stem}*",), tuple(found)) if is_exact else _each(found)

    def party(self) -> Iterator[Named]:
        if found := [each for each in self._living(lambda key: True) if each.sheet.kind != "monster"]:
            yield _each(found)

    def _living(self, fits: Callable[[str], bool]) -> list[Creature]:
        return [each for each in self.state.members() if fits(name_key(each.name)) and not each.death]

    def _may_be_cut_short(self, text: str, shortest: int) -> bool:
        """A word of the vocabulary is a name only where it is the whole of one."""
        return (
            len(text) >= shortest
            and text not in self.state.gone
            and tuple(text.split()) not in vocabulary.phrases()
        )

    def _numbered(self, stem: str, first: re.Match[str], later: Sequence[str]) -> Iterator[tuple[int, Named]]:
        plural = [each for each in singulars(stem) if each in self.batches]
        # In g2 or r1 the letter is no word, whatever it may be alone.
        short = [
            each
            for each in self.batches
            if each.startswith(stem) and (first[1] or self._may_be_cut_short(stem, 1))
        ]
        for key in [stem] if stem in self.batches else plural or short:
            batch = self.batches[key]
            for taken, numbers, ranged in _number_lists(first, later):
                found = [
                    batch[each] for each in numbers if each in batch and not (ranged and batch[each].death)
                ]
                is_whole = ranged or len(found) == len(numbers)
                if (
                    found
                    and is_whole
                    and max(numbers) <= max(batch)
                    and (len(numbers) > 1 or key not in plural)
                ):
                    yield taken, _each(found)


def _number_lists(first: re.Match[str], later: Sequence[str]) -> Iterator[tuple[int, list[int], bool]]:
    """Each list of numbers that may begin here: how many more words it takes, and whether it has a range."""
    numbers, ranged, at = list(range(int(first[2]), int(first[3] or first[2]) + 1)), bool(first[3]), 0
    while numbers:
        yield at, list(numbers), ranged
        link = later[at] if later[at : at + 1] and not later[at].isdecimal() else ""
        # After g2 a bare number is no part of the name.
        if link not in ("", ",", "and", "&", "to", "through", "-", "..") or (first[1] and not link):
            return
        at += bool(link)
        if not re.fullmatch("[0-9]{1,4}", "".join(later[at : at + 1])) or int(later[at]) <= numbers[-1]:
            return
        is_range = link in ("to", "through", "-", "..")
        numbers += range(numbers[-1] + 1 if is_range else int(later[at]), int(later[at]) + 1)
        ranged, at = ranged or is_range, at + 1
