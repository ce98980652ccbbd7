"""The words that a campaign adds to the vocabulary."""

from collections import defaultdict
from functools import cache

from ledger.parsing.talk import vocabulary
from ledger.parsing.talk.table import Cast
from ledger.parsing.talk.vocabulary import Phrases
from ledger.parsing.talk.words import of_name
from projections.rulebook.tables import CLASSES


def own_phrases(cast: Cast) -> Phrases:
    """The body parts, cures, classes, conditions and supplies of this campaign."""
    rules, creatures = cast.state.rules, cast.state.creatures.values()
    return _phrases_for(
        tuple(rules.parts().values()),
        tuple((name, cure.title or name) for name, cure in rules.all_cures().items() if not cure.all_but),
        (*CLASSES, *rules.classes),
        frozenset((*rules.all_conditions(), *(name for each in creatures for name in each.conditions))),
        frozenset(thing for each in creatures for thing in each.stock),
    )


@cache
def _phrases_for(
    parts: tuple[str, ...],
    cures: tuple[tuple[str, str], ...],
    classes: tuple[str, ...],
    conditions: frozenset[str],
    things: frozenset[str],
) -> Phrases:
    found: Phrases = defaultdict(list)

    def add(kind: str, value: str, *phrases: str) -> None:
        for phrase in dict.fromkeys(map(of_name, phrases)):
            found[phrase].append((kind, value))

    for part in parts:
        side, _, limb = part.partition("-")
        sides = vocabulary.phrases_of("side").get(side, [])
        # A limb with no side could be either, which leaves the line with two readings.
        add(
            "part",
            part,
            part,
            *(f"{each}{gap}{limb}" for each in sides for gap in ("-", "")),
            *[limb][: len(sides)],
        )
    for name, title in cures:
        add("cure", name, name, f"{name} wounds", f"cure {name}", title)
    for name in classes:
        add("class", name, name)
    for name in conditions:
        add("condition", name, name)
    for name in things:
        add("counted", name, name, f"{name}s", f"{name}es")
    return found
