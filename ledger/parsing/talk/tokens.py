"""From a line to the kinds of word that each part of it may be."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ledger.errors import Refusal
from ledger.parsing import dice
from ledger.parsing.names import singulars
from ledger.parsing.talk import vocabulary
from ledger.parsing.talk.table import Cast, Named
from ledger.parsing.talk.vocabulary import Phrases
from projections.engine.state import name_key

LONGEST_PHRASE = 5
PUNCTUATION = {",": "and", ";": "and", ":": "be"}
OPEN_KINDS = {"vs": "kind-of-save", "with": "weapon"}
_PIECES = re.compile(r"[,;:()]|[^\s,;:()]+")
_FIGURE_AND_WORD = re.compile(r"([-+]?[0-9]+)([a-z]+)")


class Token(NamedTuple):
    """`length` counts the words that it takes."""

    kind: str
    value: str
    length: int = 1
    named: Named | None = None
    bracketed: bool = False
    text: str = ""

    def has_sense(self, sense: str) -> bool:
        return self.text in vocabulary.phrases_of("sense")[sense]


def split(line: str) -> tuple[list[str], list[bool]]:
    """The words, and whether each stood in brackets."""
    words, bracketed, depth = [], [], 0
    for piece in _PIECES.findall(re.sub("[−–—]", "-", name_key(line))):
        depth += (piece == "(") - (piece == ")")
        found = [] if piece in "()" else _parts(re.sub("^--(?=[a-z])", "", piece).rstrip(".!") or piece)
        words += found
        bracketed += [depth > 0] * len(found)
    return words, bracketed


def _parts(piece: str) -> list[str]:
    """9hp and 5d are two words each, and so are kesh+4 and +dmg."""
    if glued := _FIGURE_AND_WORD.fullmatch(piece) or re.fullmatch(r"([^\W\d]+)(\+[0-9d]+)", piece):
        return [glued[1], glued[2]]
    return [piece[1:]] if re.fullmatch(r"\+[a-z]{2,}", piece) else [piece]


def lattice(line: str, table: Cast) -> tuple[list[str], list[list[Token]]]:
    """The words, and for each every token that may begin there."""
    words, bracketed = split(line)
    own = _own_phrases(table)
    found = [
        [
            token._replace(bracketed=bracketed[at], text=" ".join(words[at : at + token.length]))
            for token in _tokens(words[at:], table, own)
        ]
        for at in range(len(words))
    ]
    _add_open_words(words, found)
    return words, found


def _add_open_words(words: Sequence[str], found: list[list[Token]]) -> None:
    """A word of no kind can still be what `vs` or `with` points to, or the last of `condition add`."""
    before = None
    for word, tokens in zip(words, found, strict=True):
        kinds = {(token.kind, token.value) for token in tokens}
        if not tokens and word.isalpha():
            tokens += [Token(kind, word) for kind in (OPEN_KINDS.get(before or ""), "new-condition") if kind]
        if ("filler", "any") not in kinds:
            before = next((value for kind, value in kinds if kind == "mark"), None)


def _own_phrases(table: Cast) -> Phrases:
    """The body parts, cures and conditions of this campaign."""
    rules, found = table.state.rules, defaultdict(list)

    def add(kind: str, value: str, *phrases: str) -> None:
        for phrase in dict.fromkeys(form for each in phrases for form in (each, each.replace("-", " "))):
            found[tuple(name_key(phrase).split())].append((kind, value))

    for part in rules.parts().values():
        side, _, limb = part.partition("-")
        sides = vocabulary.phrases_of("side").get(side, [])
        # A limb with no side could be either, which leaves the line with two readings.
        add(
            "part",
            part,
            part,
            *(f"{each}{gap}{limb}" for each in sides for gap in ("-", "")),
            *([limb] if sides else []),
        )
    for name, cure in rules.all_cures().items():
        if not cure.all_but:
            add("cure", name, name, f"{name} wounds", cure.title or name)
    held = {name for creature in table.state.creatures.values() for name in creature.conditions}
    for name in held | rules.all_conditions().keys():
        add("condition", name, name)
    return found


def _tokens(words: Sequence[str], table: Cast, own: Phrases) -> Iterator[Token]:
    first = words[0]
    if first in PUNCTUATION:
        yield Token("mark", PUNCTUATION[first])
        return
    parts = table.state.rules.parts().values()
    for length in range(1, min(len(words), LONGEST_PHRASE) + 1):
        phrase = tuple(words[:length])
        ours = own.get(phrase, [])
        for kind, value in ours + vocabulary.phrases().get(phrase, []):
            overruled = (kind, value) not in ours and any(kind == each for each, _ in ours)
            if not (overruled or (kind == "part" and value not in parts)):
                yield Token(kind, value, length)
                yield from _whole_groups(kind, value, length, words[length:], table)
    yield from _spans(words)
    if _is_an_amount(first):
        yield Token("amount", first)
    bare = [word.removesuffix("'s") for word in words]
    for length, named in {
        (length, named.words): (length, named)
        for each in (words, bare)
        for length, named in table.names_at(each)
    }.values():
        yield Token("who", "", length, named)


def _whole_groups(kind: str, value: str, length: int, later: Sequence[str], table: Cast) -> Iterator[Token]:
    if (kind, value) == ("all", "party"):
        yield from (Token("who", "party", length, named) for named in table.party())
    elif kind == "all":
        for more in range(1, len(later) + 1):
            text = " ".join(later[:more])
            for stem in (text, *singulars(text)):
                yield from (Token("who", "", length + more, named) for named in table.all_of(stem))


def _spans(words: Sequence[str]) -> Iterator[Token]:
    counts = [value for kind, value in vocabulary.phrases().get((words[0],), []) if kind == "count"]
    if words[0][0] not in "+-" and _is_an_amount(words[0]):
        counts.append(words[0])
    for kind, unit in vocabulary.phrases().get(tuple(words[1:2]), []):
        if kind == "unit":
            yield from (Token("span", f"{count} {unit}{'s' * (count != '1')}", 2) for count in counts)


def _is_an_amount(word: str) -> bool:
    try:
        return dice.amount(word[1:] if word[0] in "+-" else word).highest >= 0
    except Refusal:
        return False
