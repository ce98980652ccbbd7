"""The names of supplies: `Potions`, `a potion` and `potion` are one thing."""

import re
from collections.abc import Iterable, Mapping

from ledger.errors import Refusal, quoted
from ledger.limits import NAME_CHARACTERS
from ledger.parsing.names import singulars
from projections.engine.state import name_key
from projections.rulebook.records import CureRecord
from projections.rules.supplies import HERB, SALVE

_OPENING = re.compile(r"^(?:an?|the|one|some|his|her|their) ")
# A lotus, a kris, a chakri and a tiara are no plurals, whatever a monster with that ending would be.
_NO_PLURAL = re.compile(r"(?:us|is|[^s])$")
_ENDS_IN_E = re.compile(r"(?:[sv]alve|\b[pt]ie|cookie|fuse)s$")
_IRREGULAR = re.compile(r"(?:teeth|feet|geese|mice)$|s (?:of|in) ")


def thing(typed: str, counted: Iterable[str], cures: Mapping[str, CureRecord]) -> str:
    """In the singular. One that is `counted` already keeps its name, and a cure is known by its title too."""
    text = _OPENING.sub("", name_key(typed))
    forms = [text, *singulars(text)]
    known = {_gist(each): each for each in (*counted, SALVE, HERB)}
    known |= {_gist(title): name for name, cure in cures.items() for title in (cure.title or name, name)}
    # Its plural may have been counted under a wrong guess at the singular.
    guesses = singulars(text + ("es" if text.endswith(("o", "s")) else "s"))
    if found := next((known[_gist(form)] for form in (*forms, *guesses) if _gist(form) in known), None):
        return found
    if _ENDS_IN_E.search(text):
        return text[:-1]
    is_plural = _IRREGULAR.search(text) or not _NO_PLURAL.search(text)
    return forms[1] if is_plural and len(forms) > 1 else text


def checked(name: str) -> str:
    if not any(map(str.isalpha, name)) or len(name) > NAME_CHARACTERS or name[0].isdigit():
        raise Refusal(f"{quoted(name)} is no name for a thing", "Give one number and then a word: 2 potions.")
    return name


def are_akin(one: str, other: str) -> bool:
    return not set(_gist(one)).isdisjoint(_gist(other))


def _gist(name: str) -> tuple[str, ...]:
    """So that a potion of healing is a healing potion."""
    return tuple(sorted(set(re.findall(r"[^\s_-]+", name_key(name))) - {"of"}))
