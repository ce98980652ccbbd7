"""Which names a typed one may stand for: a plural's singulars, and the nearest in a bestiary.

Libraries for English plurals miss too many monsters: pixies, homunculi, cyclopes, valkyries.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

from projections.engine.state import name_key

# An ending and what it was, likeliest first. Endings serve compounds too: lizardmen, dormice.
ENDINGS = (
    ("children", "child"),
    ("people", "person"),
    ("geese", "goose"),
    ("teeth", "tooth"),
    ("feet", "foot"),
    ("mice", "mouse"),
    ("lice", "louse"),
    ("oxen", "ox"),
    ("men", "man"),
    ("cyclopes", "cyclops"),
    ("sphinges", "sphinx"),
    ("erinyes", "erinys"),
    ("(?<=kni)ves|(?<=wi)ves", "fe"),
    ("(?<=[lr])ves|(?<=ie)ves|(?<=[eo]a)ves|(?<=hoo)ves", "f"),
    ("(?<=zomb)ies|(?<=pix)ies|(?<=nix)ies|(?<=gen)ies|(?<=brown)ies|(?<=faer)ies|(?<=kelp)ies", "ie"),
    ("(?<=valkyr)ies|(?<=selk)ies|(?<=magp)ies", "ie"),
    ("(?<=[^aeiou])ies", "y"),
    ("(?<=ss)es|(?<=[^a]x)es|(?<=[cs]h)es|(?<=[^ao]us)es|(?<=her[o])es", ""),
    ("(?<=[^s])s", ""),
    ("(?<=[sxzo])es", ""),
    ("(?<=[^aeou])i", "us"),
    ("ae", "a"),
    ("(?<=[^aeiou])ices", "ix"),
    ("(?<=[^aeiou])ices", "ex"),
    ("(?<=cr)a", "um"),
    ("(?<=mat)a", "on"),
    ("(?<=cherub)im|(?<=seraph)im", ""),
)
_ENDINGS = [(re.compile(f"(?i)(?:{plural})$"), singular) for plural, singular in ENDINGS]
# In men-at-arms, hounds of hell and "ants, giant", the plural is the word before these.
_AFTER_THE_NOUN = re.compile(r"(?i)[- ](?:at|of|in|o')[- ]|, | \(")


def singulars(word: str) -> list[str]:
    """Of a word or a name of several, in the letter case typed. Empty if it cannot be a plural."""
    word = word.strip()
    ends = [found.start() for found in _AFTER_THE_NOUN.finditer(word)][:1]
    found = [stem + word[end:] for end in (*ends, len(word)) for stem in _stems(word[:end])]
    return list(dict.fromkeys(found))


def _stems(word: str) -> list[str]:
    stems = [
        word[: found.start()] + (singular.upper() if word.isupper() else singular)
        for plural, singular in _ENDINGS
        if (found := plural.search(word))
    ]
    # An irregular ending may be the whole word, and has then taken its capital with it.
    return [word[0] + stem[1:] for stem in stems if len(stem) > 1 and stem[-1].isalpha()]


def _in_any_order(key: str) -> str:
    return " ".join(sorted(re.findall(r"\w+", key))) or key


def _run_together(key: str) -> str:
    return re.sub(r"\W", "", key) or key


def _without_brackets(key: str) -> str:
    return _in_any_order(re.sub(r"\([^()]*\)", "", key))


class Names:
    def __init__(self, names: Sequence[str]) -> None:
        self._names = names
        self._forms: dict[Callable[[str], str], list[str]] = {}

    @cached_property
    def keys(self) -> list[str]:
        return list(map(name_key, self._names))

    def meant_by(self, typed: str, or_begun: bool = False) -> list[int]:
        """The places of those that fit best. `giant ants` finds `Ant, Giant`."""
        return next(filter(None, self.fits(typed, or_begun)), [])

    def fits(self, typed: str, or_begun: bool = False) -> Iterator[list[int]]:
        """The places that each way of matching finds, the surest way first."""
        key = name_key(typed)
        yield self._alike(str, key)
        yield self._alike(_in_any_order, key)
        if or_begun:
            yield [at for at, each in enumerate(self.keys) if each.startswith(key)]
        for form in (str, _in_any_order, _run_together, _without_brackets):
            yield from (self._alike(form, each) for each in (key, *singulars(key)))

    def _alike(self, form: Callable[[str], str], key: str) -> list[int]:
        if form not in self._forms:
            self._forms[form] = list(map(form, self.keys))
        wanted = form(key)
        return [at for at, each in enumerate(self._forms[form]) if each == wanted]
