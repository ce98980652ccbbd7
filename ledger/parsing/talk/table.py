"""Who is at the table, and the ways in which people name them: g2, ghoul 2, the ghouls, lizardmen 1 to 3."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from ledger.parsing.names import singulars
from ledger.parsing.talk import vocabulary
from ledger.parsing.talk.words import Word, of_name
from projections.engine.state import Creature, State, name_key

LONGEST_NAME = 12
EVERY = ("all", "both", "each", "every")
PICKING_OUT = (*EVERY, "last", "other", "remaining", "surviving")
Stem = tuple[str, ...]


class Named(NamedTuple):
    """All of these creatures, or `one_of` them. A pronoun has none until its line has been followed."""

    ids: tuple[str, ...]
    one_of: bool = False
    pronoun: str = ""


def all_of(creatures: Iterable[Creature]) -> Named:
    return Named(tuple(dict.fromkeys(each.id for each in creatures)))


def one_of(ids: Iterable[str]) -> Named:
    found = tuple(dict.fromkeys(ids))
    return Named(found, len(found) > 1)


def stem_and_tag(name: str) -> tuple[Stem, str]:
    """The tag is what tells one of a batch from the rest: a number or a letter."""
    *stem, last = of_name(name) or ("",)
    return (tuple(stem), last) if stem and (last.isdecimal() or len(last) == 1) else ((*stem, last), "")


def common_name(name: str) -> str:
    return name[: len(name) - len(stem_and_tag(name)[1])].rstrip(" -#")


@dataclass
class Cast:
    """`aliases` are the referee's own words for creatures."""

    state: State
    aliases: Mapping[str, str] = field(default_factory=dict)

    @cached_property
    def present(self) -> list[Creature]:
        """A short name reaches only these."""
        return list(self.state.members())

    @cached_property
    def names(self) -> list[str]:
        """Of those present, less their tags."""
        return list(dict.fromkeys(common_name(each.name) for each in self.present))

    @cached_property
    def _whole(self) -> dict[Stem, list[str]]:
        found, roster = defaultdict(list), self.state.ids_by_name
        for name, who in roster.items():
            found[of_name(name)].append(who)
        own = {of_name(word): roster.get(name_key(name)) for word, name in self.aliases.items()}
        return {**found, **{words: [who] for words, who in own.items() if who}}

    @cached_property
    def batches(self) -> dict[Stem, dict[str, Creature]]:
        """Those present, by their common name and then their tag."""
        found: dict[Stem, dict[str, Creature]] = defaultdict(dict)
        for creature in self.present:
            stem, tag = stem_and_tag(creature.name)
            found[stem][tag] = creature
        return dict(found)

    @cached_property
    def _ever(self) -> set[tuple[Stem, str]]:
        return {stem_and_tag(name) for name in (*self.state.ids_by_name, *self.state.gone)}

    def is_foe(self, who: str) -> bool:
        return self.state.creatures[who].sheet.kind == "monster"

    def side(self, foes: bool) -> list[Creature]:
        return [each for each in self.present if self.is_foe(each.id) == foes and not each.death]

    def is_whole_name(self, text: str) -> bool:
        return of_name(text) in self._whole

    @cached_property
    def _initials(self) -> set[str]:
        """The first two letters of each word of a name, and the first alone."""
        return {word[:length] for name in self._whole for word in name for length in (1, 2)}

    def may_begin_a_name(self, word: str) -> bool:
        """Most words cannot, and are spared the search."""
        return word[:2] in self._initials or word in PICKING_OUT or "ordinal" in vocabulary.kinds_of(word)

    def names_at(self, words: Sequence[Word]) -> Iterator[tuple[int, Named]]:
        """Every way in which the first words name creatures, with how many words each takes."""
        texts = tuple(each.text.lstrip("-") if each.glued else each.text for each in words[:LONGEST_NAME])
        whole = {n: self._whole[texts[:n]] for n in range(1, len(texts) + 1) if texts[:n] in self._whole}
        yield from ((length, one_of(ids)) for length, ids in whole.items())
        for length in range(1, min(len(texts), 4) + 1):
            if not texts[length - 1][0].isalpha():
                break
            found = self._by_stem(words[:length], words[length:], length in whole)
            yield from ((length + more, named) for more, named in found if length + more not in whole)
        yield from self._picked_out(words)

    def _picked_out(self, words: Sequence[Word]) -> Iterator[tuple[int, Named]]:
        """The second wolf, the last wolf, all the wolves, each wolf."""
        first = words[0].text
        nth = [value for kind, value in vocabulary.phrases().get((first,), []) if kind == "ordinal"]
        is_all = first in EVERY
        if not (nth or first in PICKING_OUT):
            return
        skipped = 1
        while is_all and skipped < len(words) and words[skipped].text in ("of", "the"):
            skipped += 1
        for end in range(skipped + 1, min(len(words), skipped + 3) + 1):
            typed = tuple(each.text for each in words[skipped:end])
            plurals = self._plurals(typed)
            batch = [each for stem in plurals or self._stems(typed) for each in self.batches[stem].items()]
            living = [each for tag, each in batch if not each.death and (tag or not is_all)]
            if nth and (found := [each.id for tag, each in batch if tag in (nth[0], chr(96 + int(nth[0])))]):
                yield end, one_of(found)
            elif living and not nth and (first != "both" or len(living) == 2):
                yield end, all_of(living) if is_all or plurals else one_of(each.id for each in living)

    def _stems(self, typed: Stem, is_no_word: bool = False) -> list[Stem]:
        """Those that these words are, or end, or failing that begin."""
        if typed in self.batches:
            return [typed]
        if ending := [stem for stem in self.batches if stem[-len(typed) :] == typed]:
            return ending
        if (typed in vocabulary.phrases() and not is_no_word) or (typed, "") in self._ever:
            return []
        return [
            stem
            for stem in self.batches
            for words in {stem[: len(typed)], stem[-len(typed) :] if len(typed[0]) > 2 or is_no_word else ()}
            if words[:-1] == typed[:-1] and words and words[-1].startswith(typed[-1])
        ]

    def _plurals(self, typed: Stem) -> list[Stem]:
        if typed in self.batches or not typed[-1].endswith(("s", "en", "i", "ae", "ce", "a")):
            return []
        found = (self._stems(tuple(each.split())) for each in singulars(" ".join(typed)) if len(each) > 2)
        return [stem for stem in next(filter(None, found), []) if any(self.batches[stem])]

    def _by_stem(
        self, words: Sequence[Word], later: Sequence[Word], is_whole: bool
    ) -> Iterator[tuple[int, Named]]:
        typed, after = tuple(each.text for each in words), later[0] if later else None
        if after and after.text == "*" and after.glued:
            if found := [
                c for c in self.present if name_key(c.name).startswith(" ".join(typed)) and not c.death
            ]:
                yield 1, all_of(found)
            return
        is_glued = bool(after and after.glued and after.text.lstrip("-").isdecimal())
        is_initial = (
            len(typed[-1]) == 1 and words[0].typed.isupper() and typed not in (("a",), ("i",), ("x",))
        )
        plurals = self._plurals(typed)
        stems = plurals or self._stems(typed, is_initial or (is_glued and len(typed[-1]) == 1))
        lists = list(_tag_lists(later, is_plural=bool(plurals)))
        for taken, tags, ranged in lists:
            fitting = [each for stem in stems if (each := self._tagged(stem, tags, ranged))]
            if len(tags) == 1 and fitting and not plurals:
                yield taken, one_of(each[0].id for each in fitting)
            elif len(tags) > 1 and len(fitting) == 1:
                yield taken, all_of(fitting[0])
        # In `gnoll 3` the figure is never an amount if it ever was a gnoll's.
        tag = lists[0][1][0] if lists else ""
        is_a_tag = not plurals and tag and (tag.isdecimal() or later[0].typed.isupper())
        if is_whole or is_glued or (is_a_tag and any((stem, tag) in self._ever for stem in stems)):
            return
        members = [each for stem in stems for each in self.batches[stem].values()]
        if len(typed) == 1 == len(typed[0]) and (is_initial or words[0].typed == "A"):
            members += [batch[typed[0]] for batch in self.batches.values() if typed[0] in batch]
        if plurals and len(stems) == 1:
            yield 0, all_of([each for each in members if not each.death] or members)
        elif members and not plurals:
            yield 0, one_of(each.id for each in members)

    def _tagged(self, stem: Stem, tags: Sequence[str], ranged: bool) -> list[Creature]:
        batch = self.batches[stem]
        if not all(tag in batch for tag in (tags[-1:] if ranged else tags)):
            return []
        return [batch[tag] for tag in tags if tag in batch and not (ranged and batch[tag].death)]


def _tag_lists(later: Sequence[Word], is_plural: bool) -> Iterator[tuple[int, list[str], bool]]:
    """Each list of tags that may begin here: how many words it takes, and whether it has a range."""
    texts = [each.text for each in later[:40]]
    at = int(texts[:1] == ["#"])
    if at == len(texts):
        return
    first = texts[at].lstrip("-") if later[at].glued else texts[at]
    if len(first) == 1 and first.isalpha():
        yield at + 1, [first], False
    if not first.isdecimal() or len(first) > 4:
        return
    numbers, ranged, links, at = [int(first)], False, [""], at + 1
    while True:
        # `gnoll 1, 3` and `gnoll 1 3` are a gnoll and an amount.
        if len(numbers) != 2 or is_plural or links[-1] not in ("", ","):
            yield at, list(map(str, numbers)), ranged
        rest = texts[at : at + 2]
        if rest and later[at].glued and rest[0][0] == "-":
            link, number, at = "-", rest[0][1:], at + 1
        elif len(rest) == 2 and rest[0] in (",", "and", "&", "to", "through", ".."):
            link, number, at = rest[0], rest[1], at + 2
        else:
            link, number, at = "", "".join(rest[:1]), at + 1
        if not number.isdecimal() or len(number) > 4 or int(number) <= numbers[-1]:
            return
        is_range = link in ("to", "through", "-", "..")
        numbers += range(numbers[-1] + 1 if is_range else int(number), int(number) + 1)
        ranged, links = ranged or is_range, [*links, link]
