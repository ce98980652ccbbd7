"""From a line to the kinds of word that each part of it may be."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import zip_longest
from typing import NamedTuple

from ledger.errors import nearest
from ledger.parsing.talk import vocabulary
from ledger.parsing.talk.own_words import own_phrases
from ledger.parsing.talk.table import Cast, Named, stem_and_tag
from ledger.parsing.talk.vocabulary import Phrases
from ledger.parsing.talk.words import Word, of_name

LONGEST_PHRASE = 5
MARKS = frozenset((",", ";", ":", ".", "!", "?", "(", ")", "[", "]", "|", "—", "...", ".."))
BUT = ("but", "except", "save", "bar")
FIGURES = {
    "figure": re.compile("([0-9]{1,6})"),
    "minus": re.compile("-([0-9]{1,6}|[0-9]*d[0-9].*)"),
    "plus": re.compile(r"\+([0-9]{1,6}|[0-9]*d[0-9].*)"),
    "negative": re.compile("(-[0-9]{1,6})"),
    "dice": re.compile("([0-9]*d[0-9].*)"),
    "sum": re.compile(r"([0-9]+(?:\+[0-9]+)+)"),
    "fraction": re.compile("(-?[0-9]{1,6}/[0-9]{1,6})"),
    "ordinal": re.compile("([0-9]{1,3})(?:st|nd|rd|th)"),
}
# Kinds, and kinds with their values, that could bear on HP, conditions, the roster or time.
ALARMS = frozenset(
    (
        *("alarm", "condition", "ailment", "inflicts", "cure", "span", "struck", "unit.round", "state.dead"),
        *("noun.hp", "noun.damage", "noun.temp", "noun.luck", "noun.fight", "noun.potion", "noun.remedy"),
        *("noun.wounds", "type.poison", "type.acid", "type.disease", "weapon.area"),
        *("verb.strike", "verb.hurt", "verb.kill", "verb.die", "verb.heal", "verb.regain", "verb.regenerate"),
        *("verb.cure", "verb.bind", "verb.raise", "verb.retire", "verb.flee", "verb.salve", "verb.level"),
        *("verb.drain", "verb.rest", "verb.wear-off", "verb.shed"),
    )
)
# These could only where someone is named.
ALARMS_OF_SOMEONE = frozenset(
    ("state.down", "verb.sink", "verb.fall", "verb.join", "verb.leave", "verb.wake")
)


class Token(NamedTuple):
    """`end` is the place of the next word."""

    kind: str
    value: str | Named
    end: int


class Lattice:
    """A line's words, and for each every token that may begin there."""

    def __init__(self, words: Sequence[Word], cast: Cast, is_page: bool, is_said: bool = False) -> None:
        self.words, self.cast, self.is_page, self.is_said = words, cast, is_page, is_said
        own = own_phrases(cast)
        self.tokens = [list(self._tokens(at, own)) for at in range(len(words))] + [[]]
        for at in reversed(range(len(words))):
            self.tokens[at] += self._groups(at)
            self.tokens[at] += list(self._all_but(at))
        self.unknown = set(range(len(words))) - self.covered(lambda token: token.kind != "any")
        self.named = self.covered(lambda token: token.kind == "who")
        self.idioms = idle = self.covered(lambda token: token.kind == "idle")
        self.hedges = {
            at: str(token.value)
            for at, some in enumerate(self.tokens)
            for token in some
            if token.kind == "hedge" and at not in idle | self.named
        }
        self.hedges |= self._struck_out()
        self.excused: set[int] = set()
        self.alarms = (self._alarms(ALARMS) | self._bare_ordinals()) - idle - self.named
        self.alarms_of_someone = self._alarms(ALARMS_OF_SOMEONE)

    def covered(self, test: Callable[[Token], bool]) -> set[int]:
        return {
            place
            for at, some in enumerate(self.tokens)
            for t in some
            if test(t)
            for place in range(at, t.end)
        }

    @cached_property
    def may_be_of_someone(self) -> bool:
        """By a name, a pronoun, a player's name, or a word that is much like a name."""
        players = {word for each in self.cast.present for word in of_name(each.sheet.played_by or "")}
        openings = {word[:3] for each in self.cast.present for word in of_name(each.name)}
        others = (self.words[at].text for at in self.unknown)
        is_signed = any(
            word.text[0] in "+-" and not word.glued for word in self.words if word.text[-1].isdecimal()
        )
        return bool(self.is_said or self.named or is_signed) or any(
            each in players or each[:3] in openings or nearest(each, self.cast.names) for each in others
        )

    def _struck_out(self) -> dict[int, str]:
        """A name is struck out when its owner is gone. Anything else is taken back."""
        marks = [at for at, word in enumerate(self.words) if word.text == "~~"]
        pairs = zip_longest(marks[::2], marks[1::2], fillvalue=len(self.words) + 1)
        return {start: "doubt" for start, end in pairs if not self.named.issuperset(range(start + 1, end))}

    def _alarms(self, kinds: frozenset[str]) -> set[int]:
        return {
            place
            for at, some in enumerate(self.tokens)
            for token in some
            for place in range(at, token.end if token.kind in ("alarm", "span") else at + 1)
            if (token.kind in kinds or f"{token.kind}.{token.value}" in kinds)
            and not (self._is_a_way_round(at) or self._describes_a_thing(at))
            and not (token.value == "sink" and self.has(token.end, "little", "article"))
            and (token.end > at + 1 or not self._is_innocent(at) or self._is_done_by_someone(at))
        }

    def _bare_ordinals(self) -> set[int]:
        """In a fight, `in the fifth` is a round."""
        last = len(self.words) - 1 if self.cast.state.party.round else -1
        return {
            at
            for at in range(1, last + 1)
            if self.has(at, "ordinal")
            and self.words[at - 1].text == "the"
            and (at == last or self.is_link(at + 1))
        }

    def _is_a_way_round(self, at: int) -> bool:
        """As in `they creep round the back`."""
        is_counted = at == 0 or any(
            self.has(at - 1, kind) for kind in ("ordinal", "count", "figure", "little")
        )
        return self.words[at].text == "round" and self.has(at + 1, "little", "article") and not is_counted

    def _describes_a_thing(self, at: int) -> bool:
        """As in `the drowned library`, between fights."""
        is_between = at > 0 and self.words[at - 1].text in ("the", "a", "an") and at + 1 in self.unknown
        return is_between and self.words[at].text.endswith(("ed", "dead")) and not self.cast.state.party.round

    def _is_innocent(self, at: int) -> bool:
        is_flight = self.has(at, "verb", "flee") and bool(self.cast.state.party.round)
        return self.has(at, "goods") or (self.has(at, "innocent") and not is_flight)

    def excuse(self, places: range) -> None:
        """These words tell of nothing that happened."""
        self.excused.update(places)
        self.alarms -= set(places)
        self.alarms_of_someone -= set(places)

    def _is_done_by_someone(self, at: int) -> bool:
        return any(token.kind == "who" and token.end == at for some in self.tokens[:at] for token in some)

    def has(self, at: int, kind: str, value: str = "") -> bool:
        return any(token.kind == kind and value in ("", token.value) for token in self.tokens[at])

    def is_number(self, at: int) -> bool:
        text = self.words[at].text
        is_a_count = self.has(at, "count") and text not in ("a", "an", "one", "another")
        return at not in self.named and (is_a_count or any(map(str.isnumeric, text)))

    def is_past(self, at: int) -> bool:
        return self.words[at].text.endswith("ed") or self.has(at, "past")

    def is_link(self, at: int) -> bool:
        word = self.words[at]
        is_a_sign = word.text in "/+" and not word.glued and (at, word.text) != (0, "/")
        return word.text in MARKS or is_a_sign or (self.has(at, "little", "link") and at not in self.idioms)

    def _tokens(self, at: int, own: Phrases) -> Iterator[Token]:
        words, word = self.words, self.words[at]
        texts = tuple(each.text for each in words[at : at + LONGEST_PHRASE])
        yield Token("any", word.typed, at + 1)
        parts = self.cast.state.rules.parts().values()
        for length in range(1, len(texts) + 1):
            ours = own.get(texts[:length], [])
            for kind, value in ours + vocabulary.phrases().get(texts[:length], []):
                overruled = (kind, value) not in ours and any(kind == each for each, _ in ours)
                if not (overruled or (kind == "part" and value not in parts)):
                    yield Token(kind, value, at + length)
                if kind == "pronoun":
                    yield Token("who", Named((), pronoun=value), at + length)
        # Troll-2 and 2-3 hold no minus.
        if not (
            word.glued
            and word.text[0] == "-"
            and words[at - 1].text[-1].isalnum()
            and words[at - 1].text != "hp"
        ):
            for kind, pattern in FIGURES.items() if not word.text.isalpha() else ():
                if found := pattern.fullmatch(word.text):
                    yield Token(kind, found[1], at + 1)
        elif word.text[1:].isdecimal():
            yield Token("up_to", word.text[1:], at + 1)
        yield from _spans(texts, at)
        if self.cast.may_begin_a_name(word.text):
            yield from (Token("who", named, at + length) for length, named in self.cast.names_at(words[at:]))

    def _groups(self, at: int) -> list[Token]:
        """Names in a list. Only `and` joins friend to foe, and only monsters need nothing between them."""
        found = []
        for first, end in self._listed(at):
            links = [each.text for each in self.words[end : end + 2]]
            for link in (links[:length] for length in range(3)):
                for rest, stop in (
                    self._listed(end + len(link)) if set(link) <= {",", "and", "&", "+", "the"} else ()
                ):
                    sides = set(map(self.cast.is_foe, first.ids + rest.ids))
                    if {"and", "&", "+"} & set(link) or sides == {True} or (link and len(sides) == 1):
                        found.append(Token("who", Named(tuple(dict.fromkeys(first.ids + rest.ids))), stop))
        return list(dict.fromkeys(found))

    def _all_but(self, at: int) -> Iterator[Token]:
        """Everyone but Kesh, the goblins except g1."""
        for _, group, end in self.tokens[at]:
            if not isinstance(group, Named) or "".join(w.text for w in self.words[end : end + 1]) not in BUT:
                continue
            for spared, stop in self._listed(end + 1) + self._listed(end + 1 + self.has(end + 1, "little")):
                is_of_foes = group.pronoun == "they" and self.cast.is_foe(spared.ids[0])
                batch = stem_and_tag(self.cast.state.creatures[spared.ids[0]].name)[0]
                side = self.cast.batches.get(batch, {}).values() if is_of_foes else self.cast.side(foes=False)
                ids = [each.id for each in side] if group.pronoun in ("they", "party") else group.ids
                if set(spared.ids) < set(ids) and not group.one_of:
                    yield Token("who", Named(tuple(who for who in ids if who not in spared.ids)), stop)

    def _listed(self, at: int) -> list[tuple[Named, int]]:
        return [
            (value, end)
            for _, value, end in self.tokens[min(at, len(self.words))]
            if isinstance(value, Named) and value.ids and not value.one_of
        ]


def _spans(texts: Sequence[str], at: int) -> Iterator[Token]:
    counts = [value for kind, value in vocabulary.phrases().get((texts[0],), []) if kind == "count"]
    if FIGURES["figure"].fullmatch(texts[0]) or FIGURES["dice"].fullmatch(texts[0]):
        counts.append(texts[0])
    length = 3 if "".join(texts[1:2]) in ("full", "whole", "more", "further") else 2
    for kind, unit in vocabulary.phrases().get(tuple(texts[length - 1 : length]), []) if counts else ():
        if kind == "unit":
            yield Token("span", f"{counts[0]} {unit}{'s' * (counts[0] != '1')}", at + length)
