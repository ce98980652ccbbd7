"""From an English plural to the singulars that it may stand for. The caller knows which of them exist."""

import re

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
