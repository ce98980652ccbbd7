"""The vocabulary, which is data: see vocabulary.toml."""

import tomllib
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path

Phrases = dict[tuple[str, ...], list[tuple[str, str]]]
NOUNS = ("noun", "unit", "weapon", "creature", "goods", "prop")


@cache
def _kinds() -> dict[str, dict[str, list[str]]]:
    document = tomllib.loads(Path(__file__).with_name("vocabulary.toml").read_text(encoding="utf-8"))
    return {
        kind: {
            value: [" ".join(phrase.split()) for phrase in listed.split(",")]
            for value, listed in values.items()
        }
        for kind, values in document.items()
    }


def phrases_of(kind: str) -> dict[str, list[str]]:
    """By the value that they mean."""
    return _kinds()[kind]


def _with_s(word: str) -> str:
    if word.endswith(("s", "sh", "ch", "x", "z", "o")):
        return f"{word}es"
    return f"{word[:-1]}ies" if word[-1] == "y" and word[-2] not in "aeou" else f"{word}s"


def _forms(kind: str, words: list[str]) -> Iterator[tuple[str, ...]]:
    """Some are no English, which does no harm."""
    yield tuple(words)
    if kind in NOUNS and len(words[-1]) > 1:
        yield (*words[:-1], _with_s(words[-1]))
    elif kind in ("verb", "inflicts", "harmless", "moving"):
        verb, *rest = words
        stems = [verb.removesuffix("e"), verb + verb[-1]]
        past = [f"{verb[:-1]}ied"] if verb[-1] == "y" else []
        endings = [stem + ending for stem in stems for ending in ("ed", "ing")]
        yield from ((form, *rest) for form in (_with_s(verb), *past, *endings))


@cache
def phrases() -> Phrases:
    """Each phrase, as its words, with every kind and value that it can have. With no value it is its own."""
    found: Phrases = defaultdict(list)
    for kind, values in _kinds().items():
        for value, listed in values.items():
            for phrase in listed if kind != "suggests" else ():
                for form in _forms(kind, phrase.split()):
                    found[form].append((kind, value or phrase))
    return dict(found)


def kinds_of(word: str) -> set[str]:
    return {kind for kind, _ in phrases().get((word,), [])}


def commands_for(word: str) -> list[str]:
    """Those that a word calls to mind, by its meaning."""
    verbs = [value for kind, value in phrases().get((word,), []) if kind == "verb"]
    for thought in (word, *verbs):
        for commands, listed in phrases_of("suggests").items():
            if thought in listed:
                return commands.split(", ")
    return verbs[:1]


def single_words() -> list[str]:
    """Those that can call a command to mind, for mending a slip in one."""
    return [each for listed in phrases_of("suggests").values() for each in listed]
