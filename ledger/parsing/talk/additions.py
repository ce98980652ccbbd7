"""Newcomers as people announce them: add 3 wolves 9hp, add 4 gnolls, add Bran hp 24 con 12."""

import re
from collections.abc import Iterator, Mapping, Sequence

from ledger.parsing.names import singulars
from ledger.parsing.talk import vocabulary
from ledger.parsing.talk.sentence import StrictLine
from ledger.parsing.talk.table import Cast
from projections.engine.state import name_key

OTHER_SPELLINGS = {"n": "count", "x": "count", "lvl": "level", "regen": "regenerates", "hps": "hp"}
# These may follow their figure, as in 9hp or 2 HD.
AFTER_A_FIGURE = ("hp", "hd")
_GLUED = re.compile(r"(?i)([0-9][-+/0-9d]*)(hp|hd)|(hp|hd|x)([0-9].*)")


def readings(typed: Sequence[str], options: Mapping[str, bool], table: Cast) -> Iterator[StrictLine]:
    """`options` are those of `add`, each with whether it takes a value."""
    words = _without_verb([piece for word in typed for piece in _pieces(word, options)])
    if not words or typed[-1].lower().removeprefix("--") in vocabulary.phrases_of("mark")["with"]:
        return
    given: dict[str, str] = {}
    counts = [value for kind, value in vocabulary.phrases().get((words[0].lower(),), []) if kind == "count"]
    if words[0].isdecimal() or counts:
        given["count"], words = counts[0] if counts else words[0], words[1:]
    name: list[str] = []
    at = 0
    while at < len(words):
        key, following = _key(words[at]), "".join(words[at + 1 : at + 2])
        if name and words[at][0].isdecimal() and _key(following) in AFTER_A_FIGURE:
            key, value, at = _key(following), words[at], at + 2
        elif name and key in options and (following or not options[key]):
            value, at = following * options[key], at + 1 + options[key]
        elif given.keys() <= {"count"} and not re.match(r"[-0-9]", words[at]):
            name, at = [*name, words[at]], at + 1
            continue
        else:
            return
        if given.setdefault(key, value) != value:
            return
    if name:
        yield from _reading(" ".join(name), given, table)


def _pieces(word: str, options: Mapping[str, bool]) -> list[str]:
    word = word.strip(",;:()")
    key, equals, value = word.partition("=")
    if equals and _key(key) in options:
        return [key, value]
    glued = _GLUED.fullmatch(word)
    return [each for each in (glued.groups() if glued else [word]) if each]


def _key(word: str) -> str:
    key = word.lower().lstrip("-")
    return OTHER_SPELLINGS.get(key, key)


def _without_verb(words: list[str]) -> list[str]:
    """Empty if it has none."""
    lower = [word.lower() for word in words]
    for verb in sorted(map(str.split, vocabulary.phrases_of("verb")["add"]), key=len, reverse=True):
        for at in range(len(words)):
            if lower[at : at + len(verb)] == verb:
                rest = words[:at] + words[at + len(verb) :]
                return [word for word in rest if word.lower() not in vocabulary.phrases_of("filler")["add"]]
    return []


def _reading(typed: str, given: dict[str, str], table: Cast) -> Iterator[StrictLine]:
    several = given.get("count", "1") != "1"
    has_stats = bool(given.keys() & {"hp", "hd"})
    kept = None if has_stats and "as" not in given else table.kept(typed)
    forms = [typed, *singulars(typed)]
    known = next((form for form in forms if name_key(form) in table.batches), None)
    name = kept or known or (forms[1] if several and len(forms) > 1 else typed)
    if known and not kept:
        name = next(iter(table.batches[name_key(known)].values())).name[: len(known)]
    elif name.islower():
        name = " ".join(word[0].upper() + word[1:] for word in name.split())
    if known:
        given.setdefault("count", "1")
    elif given.get("count") == "1":
        del given["count"]
    is_a_character = given.keys() & {"con", "class", "npc", "played-by", "follows", "monster"}
    kind = ["--monster"] if (several or kept or known) and not is_a_character else []
    ordered = sorted(given.items(), key=lambda each: each[0] == "count")
    yield StrictLine(
        ("add", name, *kind, *(word for key, value in ordered for word in (f"--{key}", value) if word))
    )
