"""The vocabulary, which is data: see vocabulary.toml."""

import tomllib
from collections import defaultdict
from functools import cache
from pathlib import Path

Phrases = dict[tuple[str, ...], list[tuple[str, str]]]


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


@cache
def phrases() -> Phrases:
    """Each phrase, as its words, with every kind and value that it can have."""
    found: Phrases = defaultdict(list)
    for kind, values in _kinds().items():
        for value, listed in values.items():
            for phrase in listed if kind not in ("suggests", "sense") else ():
                found[tuple(phrase.split())].append((kind, value))
    return dict(found)


def is_a_mark(word: str) -> bool:
    return any(kind == "mark" for kind, _ in phrases().get((word.lower(),), []))


def commands_for(word: str) -> list[str]:
    """Those that a word calls to mind, by its meaning."""
    verbs = [value for value, listed in phrases_of("verb").items() if word in listed]
    for thought in (word, *verbs):
        for commands, listed in phrases_of("suggests").items():
            if thought in listed:
                return commands.split(", ")
    return verbs[:1]


def single_words() -> list[str]:
    """Those that can call a command to mind, for mending a slip in one."""
    return [
        each
        for kind in ("verb", "suggests")
        for listed in phrases_of(kind).values()
        for each in listed
        if each.isalpha()
    ]
