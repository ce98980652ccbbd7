"""Which of a bestiary's names a typed one means."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

from ledger.parsing.plurals import singulars
from projections.engine.state import name_key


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
