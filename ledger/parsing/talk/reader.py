"""Every strict line that a line of talk could mean."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import filterfalse, islice, pairwise, zip_longest
from typing import NamedTuple

from ledger.parsing.talk.intents import INTENTS, Intent
from ledger.parsing.talk.sentence import NoReading, Sentence, StrictLine
from ledger.parsing.talk.table import Cast
from ledger.parsing.talk.tokens import PUNCTUATION, Token, lattice

MOST_WORDS = 40
MOST_PATHS = 500
MOST_LEFT_OVER = 2
POINTS_AT = {"card": "part", "except": "who"}


class Heard(NamedTuple):
    """`left_over` are the words that had to be dropped to get any reading, in which case none is sure."""

    readings: list[StrictLine]
    left_over: list[str]
    # Some reading came only from a line that leaves something unsaid.
    cut_short: bool = False


def hear(line: str, table: Cast) -> Heard:
    if len(line.split()) > MOST_WORDS:
        return Heard([], [])
    words, tokens = lattice(line, table)
    if (heard := _heard(tokens, table)).readings:
        return heard
    known = {
        at + offset
        for at, some in enumerate(tokens)
        for each in some
        for offset in range(each.length)
        if each.kind != "new-condition"
    }
    unknown = [at for at in range(len(words)) if at not in known]
    skipping = [[Token("filler", "any")] if at in unknown else some for at, some in enumerate(tokens)]
    readings = _heard(skipping, table).readings if 0 < len(unknown) <= MOST_LEFT_OVER else []
    return Heard([each._replace(sure=False) for each in readings], [words[at] for at in unknown])


def _heard(tokens: Sequence[Sequence[Token]], table: Cast) -> Heard:
    found: dict[tuple[str, ...], bool] = {}
    whole: set[tuple[str, ...]] = set()
    for intent in INTENTS:
        paths = list(islice(_paths(_usable(tokens, intent), 0), MOST_PATHS))
        for path in filterfalse(_may_hold_a_count, paths):
            with suppress(NoReading):
                for words, sure in intent.fill(
                    Sentence([each for each in path if each.kind != "filler"], table)
                ):
                    if is_whole := not _is_cut_short(path):
                        whole.add(words)
                    # With paths left untried, there may be another reading.
                    found[words] = found.get(words) or (sure and is_whole and len(paths) < MOST_PATHS)
    return Heard([StrictLine(*each) for each in found.items()], [], cut_short=len(whole) < len(found))


def _may_hold_a_count(path: Sequence[Token]) -> bool:
    """In place of an amount: `drinks 2 potions`, `casts 2 CLW`, `hits 2 of the ghouls`."""
    told = [each for each in path if each.kind != "filler" or each.has_sense("measure")]
    for at, (figure, thing) in enumerate(pairwise(told)):
        if figure.kind != "amount" or not figure.text.isdecimal():
            continue
        if thing.named:
            return len(thing.named.creatures) >= max(2, int(figure.text))
        is_measure = any(each.has_sense("measure") for each in told[at + 2 : at + 3])
        return (thing.kind == "cure" or thing.has_sense("counted")) and not is_measure
    return False


def _is_cut_short(path: Sequence[Token]) -> bool:
    """A little word points at nothing: `rest 2 days except`, or `Kesh takes 3 in the`."""
    told = [each for each in path if each.kind != "filler" or not each.has_sense("leading")]
    if not told or told[-1] is not path[-1]:
        return True
    for mark, then in zip_longest(told, told[1:]):
        if mark.kind != "mark" or mark.value == "be" or mark.text in PUNCTUATION:
            continue
        if not then or then.kind != POINTS_AT.get(mark.value, then.kind):
            return True
        # Only these may stand before another, as in `march on for 2 days`.
        if then.kind == "mark" and mark.value not in ("object", "and"):
            return True
    return False


def _usable(tokens: Sequence[Sequence[Token]], intent: Intent) -> list[list[Token]]:
    """Those that the command has a use for, and that lead on to the end of the line."""
    verbs, kinds = intent.verbs.split(), ("mark", *intent.kinds.split())
    usable: list[list[Token]] = [[] for _ in tokens]
    for at in reversed(range(len(tokens))):
        onward = [each for each in tokens[at] if at + each.length == len(tokens) or usable[at + each.length]]
        meant = [
            each for each in onward if each.kind in kinds or (each.kind == "verb" and each.value in verbs)
        ]
        filler = [each for each in onward if each.kind == "filler" and each.value in ("any", intent.name)]
        if any(each.value == intent.name for each in filler):
            # In `the party rests` it says no more than `rest` does.
            meant = [each for each in meant if each[:2] != ("who", "party")]
        if any(each.kind == "who" for each in meant):
            # In `each ghoul` it is part of the name.
            filler = []
        usable[at] = meant + [each for each in filler if all(each.length != other.length for other in meant)]
    return usable


def _paths(tokens: Sequence[Sequence[Token]], at: int) -> Iterator[list[Token]]:
    if at == len(tokens):
        yield []
        return
    for token in tokens[at]:
        yield from ([token, *rest] for rest in _paths(tokens, at + token.length))
