"""One way of taking every word of a line, and the slots that it fills."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ledger.parsing.talk.table import Cast
from ledger.parsing.talk.tokens import Token
from projections.engine.state import Creature


class StrictLine(NamedTuple):
    """A strict line. One that is not `sure` is only ever offered."""

    words: tuple[str, ...]
    sure: bool = True


class NoReading(Exception):
    pass


@dataclass
class Group:
    """Creatures named together. `mark` is the little word before them."""

    words: list[str]
    creatures: list[Creature]
    at: int
    mark: str | None
    bracketed: bool

    def only(self) -> str:
        require(len(self.creatures) == 1)
        return self.creatures[0].name


def require(holds: object) -> None:
    if not holds:
        raise NoReading


def option(name: str, value: str | None) -> list[str]:
    return [f"--{name}", value] if value else []


@dataclass
class Sentence:
    """Its tokens, less the filler."""

    tokens: list[Token]
    table: Cast

    def places(self, kind: str, *values: str) -> list[int]:
        return [
            at
            for at, each in enumerate(self.tokens)
            if each.kind == kind and (not values or each.value in values)
        ]

    def has(self, kind: str, *values: str) -> bool:
        return bool(self.places(kind, *values))

    def place(self, *kinds: str) -> int | None:
        """Of the one token of those kinds, if there is one. Two would leave one over."""
        found = [at for kind in kinds for at in self.places(kind)]
        require(len(found) <= 1)
        return found[0] if found else None

    def maybe(self, *kinds: str) -> str | None:
        at = self.place(*kinds)
        return None if at is None else self.tokens[at].value

    def one(self, *kinds: str) -> str:
        value = self.maybe(*kinds)
        require(value)
        return value or ""

    def mark_before(self, at: int | None) -> str | None:
        return self.tokens[at - 1].value if at and self.tokens[at - 1].kind == "mark" else None

    def amount(self, signs: str = "") -> str | None:
        """Without its sign, which must be one of these. In `heal Kesh to 10`, 10 is no amount."""
        typed, at = self.maybe("amount"), self.place("amount")
        require(self.mark_before(at) in (None, "for", "be", "and", "agent"))
        require(not (at and self.tokens[at - 1].has_sense("standing")))
        require(not typed or typed[0] not in "+-" or typed[0] in signs)
        return typed and typed.lstrip("+-")

    @property
    def sign(self) -> str:
        return (self.maybe("amount") or " ")[0].strip("0123456789d( ")

    @cached_property
    def groups(self) -> list[Group]:
        found: list[Group] = []
        last = -9
        for at, token in enumerate(self.tokens):
            if token.named:
                listed = (last == at - 2 and self.mark_before(at) == "and") or (
                    last == at - 1 and self._is_a_list(last)
                )
                if not (listed and found[-1].bracketed == token.bracketed):
                    mark = self.mark_before(at)
                    found.append(
                        Group(
                            [],
                            [],
                            at,
                            mark if mark in ("agent", "object", "except") else None,
                            token.bracketed,
                        )
                    )
                found[-1].words += token.named.words
                found[-1].creatures += token.named.creatures
                last = at
        return found

    def _is_a_list(self, at: int) -> bool:
        """Names that merely touch: after a command's own word, or if allies. `troll Kesh -5` may say who
        struck.
        """
        both = [
            creature for each in self.tokens[at : at + 2] if each.named for creature in each.named.creatures
        ]
        return self.tokens[0].kind == "verb" or len({each.sheet.kind == "monster" for each in both}) == 1

    def subjects(self) -> Group:
        """Where the line has no place for anyone who acts."""
        require(len(self.groups) == 1 and self.groups[0].mark in (None, "object"))
        return self.groups[0]

    def roles(self, verb_at: int | None) -> tuple[Group | None, Group]:
        """Who acts, if the line says, and on whom. `verb_at` is a verb whose subject would be the actor."""
        agents = [
            each for each in self.groups if each.mark == "agent" or (each.bracketed and each.mark is None)
        ]
        others = [each for each in self.groups if not any(each is agent for agent in agents)]
        require(len(agents) <= 1 and others and all(each.mark != "except" for each in others))
        require(all(self.mark_before(each.at) not in ("with", "vs") for each in others))
        if len(others) == 1:
            return agents[0] if agents else None, others[0]
        first, second, *more = others
        require(verb_at is None or not self.tokens[verb_at].has_sense("befalls"))
        acts = verb_at is not None and first.at < verb_at < second.at and self.mark_before(verb_at) != "be"
        require(
            not (agents or more or first.mark) and (acts or (second.mark == "object" and verb_at is not None))
        )
        return first, second
