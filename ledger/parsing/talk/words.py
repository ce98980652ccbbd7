"""Cutting a line into words, figures and marks."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from projections.engine.state import name_key

_WORD = re.compile(
    r"""(?ix)
      (?<![^\W_]) [-+]? [0-9]* d [0-9]+ (?: [-+x*] [0-9]* d? [0-9]+ )* (?![a-z])    # dice
    | [0-9]+ (?: \+ [0-9]+ )+ (?![0-9d])                                            # a sum
    | [0-9]{1,3} (?: ,[0-9]{3} )+ (?![0-9,]) | [0-9]+ [.:] [0-9]+                   # never HP
    | [0-9]+ (?: st | nd | th | (?<=3)rd ) \b
    | (?<![0-9]/) -? [0-9]++ / [0-9]++ (?!/[0-9])
    | [-+]? [0-9]+
    | w/ (?!o) | 's\b | [^\W\d_]+ (?: '(?!s\b) [^\W\d_]+ )*
    | [-=]+> | -{2,} | ~~ | \.{2,}
    | \S"""
)
_HYPHENED = re.compile(r"(?:t|n|hp|point|pt|day|hour|minute|week|round|foot|ft)\b")
_SAME = str.maketrans("−–‑’‘→⇒➔×…", "---''>>>x.")


class Word(NamedTuple):
    """`text` is in lower case. One that is `glued` has no space before it."""

    text: str
    typed: str
    start: int
    end: int
    glued: bool


def plain(line: str) -> str:
    """The places of words count in this."""
    return unicodedata.normalize("NFC", line).translate(_SAME)


def split(line: str) -> list[Word]:
    line, words, end = plain(line), list[Word](), -1
    for found in _WORD.finditer(line):
        typed, (start, stop) = found[0], found.span()
        before, after = line[start - 1 : start], line[stop : stop + 1]
        is_abbreviation = (
            typed == "."
            and before.isalpha()
            and words
            and (words[-1].text in ("v", "vs", "l", "r", "e") or after.isdecimal())
        )
        is_a_hyphen = (typed == "-" and _HYPHENED.match(line, stop)) or typed == "-" == after
        if (
            is_abbreviation
            or is_a_hyphen
            or typed in '"“”\ufe0f'
            or (typed == "-" and before.isalpha() and after.isalpha())
        ):
            continue
        if typed.startswith("--") and after.isalpha() and not before.isalnum():
            continue
        text = (
            ">"
            if typed[-1] == ">"
            else "—"
            if set(typed) == {"-"} and not (typed == "-" and after.isalpha())
            else name_key(typed)
        )
        words.append(Word(text or typed, typed, start, stop, start == end))
        end = stop
    return words


@lru_cache(maxsize=4096)
def of_name(name: str) -> tuple[str, ...]:
    """Gnoll-2 is gnoll and 2."""
    return tuple(word.text.lstrip("-") for word in split(name))
