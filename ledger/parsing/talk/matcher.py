"""Every way in which a rule of grammar.txt fits the words from some place on.

A line is a lattice, in which `gnoll 2` is both one token and two, so a parser that wants a single stream of
tokens will not do.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import chain, product
from pathlib import Path

from ledger.parsing.talk.table import Named
from ledger.parsing.talk.tokens import Lattice

Slots = tuple[tuple[str, str | Named], ...]
# Where it ends, the slots that it has filled, and the value of its last word.
Match = tuple[int, Slots, str | Named]
LISTS = ("hp", "hps", "tag", "scenery", "more")
COMMON = frozenset(("who", "figure", "plain", "count", "little.place", "',"))
_NOTATION = re.compile(r"""[\w-]+=\w+|[\w-]+:|'[^']+'|"[^"]+"|[\w.-]+|\S""")


@dataclass(eq=False)
class Node:
    """`form` is one of: token, rule, slot, set, all, any, ? and *."""

    form: str
    name: str = ""
    parts: tuple["Node", ...] = ()

    @cached_property
    def inner(self) -> tuple["Node", ...]:
        return (rules()[self.name],) if self.form == "rule" else self.parts

    @cached_property
    def if_absent(self) -> tuple[Slots, ...]:
        """The ways in which it fits no words at all."""
        if self.form == "set":
            slot, _, value = self.name.partition("=")
            return (((slot, value),),)
        if self.form == "all":
            return tuple(tuple(chain(*way)) for way in product(*(part.if_absent for part in self.inner)))
        ways = tuple(way for part in self.inner for way in part.if_absent)
        return tuple(dict.fromkeys(((), *ways))) if self.form in "?*" else ways

    @cached_property
    def openings(self) -> frozenset[str]:
        """The tokens that it can begin with."""
        found = {self.name} if self.form == "token" else set[str]()
        for part in self.inner:
            found |= part.openings
            if self.form == "all" and not part.if_absent:
                break
        return frozenset(found)

    @cached_property
    def needs(self) -> frozenset[str]:
        """It takes no words without one of these tokens, chosen to be as rare as may be."""
        if self.form == "token":
            return frozenset((self.name,))
        sure = [part.needs for part in self.inner if not part.if_absent]
        if self.form == "all" and sure:
            return min(sure, key=lambda each: len(each & COMMON))
        return frozenset().union(*(part.needs for part in self.inner))


@cache
def rules() -> dict[str, Node]:
    text = re.sub(r"(?m)^#.*", "", Path(__file__).with_name("grammar.txt").read_text(encoding="utf-8"))
    bodies = dict(re.findall(r"(?ms)^(\w+) += (.*?)(?=^\w|\Z)", text))

    def either(rest: list[str]) -> Node:
        ways: list[list[Node]] = [[]]
        while rest and rest[-1] != ")":
            if rest[-1] == "|":
                rest.pop()
                ways.append([])
            else:
                ways[-1].append(repeated(rest))
        parts = tuple(way[0] if len(way) == 1 else Node("all", parts=tuple(way)) for way in ways)
        return parts[0] if len(parts) == 1 else Node("any", parts=parts)

    def repeated(rest: list[str]) -> Node:
        node = single(rest)
        mark = rest.pop() if rest and rest[-1] in ("?", "*", "+") else ""
        many = Node(mark.replace("+", "*"), parts=(node,))
        return Node("all", parts=(node, many)) if mark == "+" else many if mark else node

    def single(rest: list[str]) -> Node:
        word = rest.pop()
        if word == "(":
            node = either(rest)
            rest.pop()
            return node
        if word[0] in "'\"":
            return Node("token", f"'{word[1:-1]}")
        if word[-1] == ":":
            return Node("slot", word[:-1], (single(rest),))
        if "=" in word:
            return Node("set", word)
        if word.isupper():
            return Node("token", f"verb.{word.lower()}")
        return Node("rule" if word in bodies else "token", word)

    return {name: either(_NOTATION.findall(body)[::-1]) for name, body in bodies.items()}


class Matcher:
    def __init__(self, lattice: Lattice) -> None:
        self._known: dict[tuple[Node, int], set[Match]] = {}
        self._ahead: list[dict[str, list[Match]]] = [{} for _ in lattice.tokens]
        self._onward = [set[str]() for _ in lattice.tokens]
        for at in reversed(range(len(lattice.words))):
            here: dict[str, list[Match]] = defaultdict(list)
            here[f"'{lattice.words[at].text}"].append((at + 1, (), lattice.words[at].text))
            for kind, value, end in lattice.tokens[at]:
                is_told_as_typed = kind in ("verb", "noun", "goods") or (kind, value) == ("weapon", "area")
                told = " ".join(each.text for each in lattice.words[at:end]) if is_told_as_typed else value
                for key in (kind, f"{kind}.{value}") if isinstance(value, str) else (kind,):
                    here[key].append((end, (), told))
                if kind == "little" and value in ("article", "adverb"):
                    for key, matches in self._ahead[end].items():
                        # `each ghoul` is not any one of them.
                        here[key] += (
                            matches
                            if key != "who" or not lattice.has(at, "who") or lattice.has(at, "pronoun")
                            else []
                        )
            self._ahead[at] = {key: matches for key, matches in here.items() if matches}
            self._onward[at] = self._onward[at + 1] | here.keys()

    def fits(self, rule: str, at: int) -> Iterator[tuple[int, Slots]]:
        return iter({(end, slots): None for end, slots, _ in self._match(rules()[rule], at) if end > at})

    def _match(self, node: Node, at: int) -> set[Match] | list[Match]:
        ahead = self._ahead[at]
        if node.form == "token":
            return ahead.get(node.name, [])
        if node.openings.isdisjoint(ahead) or node.needs.isdisjoint(self._onward[at]):
            return [(at, slots, "") for slots in node.if_absent] if node.if_absent else []
        if (found := self._known.get((node, at))) is None:
            found = self._known[node, at] = self._matches(node, at)
        return found

    def _matches(self, node: Node, at: int) -> set[Match]:
        found: set[Match] = {(at, (), "")}
        if node.form == "slot":
            inner = self._match(node.parts[0], at)
            return {(end, (*slots, (node.name, value)), value) for end, slots, value in inner}
        if node.form == "all":
            for part in node.parts:
                if not (found := self._then(found, part)):
                    break
        elif node.form == "*":
            fresh = found
            while fresh := self._then(fresh, node.parts[0]) - found:
                found = found | fresh
        else:
            found = found if node.form == "?" else set()
            ahead, onward = self._ahead[at], self._onward[at]
            for part in node.inner:
                if part.if_absent or not (part.needs.isdisjoint(onward) or part.openings.isdisjoint(ahead)):
                    found.update(self._match(part, at))
        return found

    def _then(self, before: set[Match], part: Node) -> set[Match]:
        return {
            (stop, slots, value if last == "~~" or stop == end else last)
            for end, first, value in before
            for stop, second, last in self._match(part, end)
            if (slots := _joined(first, second)) is not None
        }


def _joined(first: Slots, second: Slots) -> Slots | None:
    """None if a slot would be filled twice."""
    if not (first and second):
        return first or second
    new = tuple(each for each in second if each[1] != "yes" or each not in first)
    taken = {slot for slot, _ in first}
    return None if any(slot in taken and slot not in LISTS for slot, _ in new) else first + new
