"""A line of an export in format 1: its words, options and names."""

import re
from collections import defaultdict
from collections.abc import Iterable
from fnmatch import fnmatchcase

from ledger.book.draft import Draft
from ledger.errors import Refusal, quoted
from ledger.parsing import dice, values, words
from projections.engine.state import Creature, name_key

FLAGS = (
    "anyway",
    "average",
    "bonded",
    "disintegrated",
    "end",
    "json",
    "leave",
    "lose",
    "monster",
    "npc",
    "pc",
    "travel",
)
SPELLINGS = {"defense": "defence", "armor": "armour"}
_A_LENGTH = r"(?is)(?:.*[0-9)%]|an?) (?:round|minute|turn|hour|day|week|month|year)s?"
_NO_MORE_OF_A_DATE = r"(?i)^-(?![0-9])|^gregorian$"


class OldLine:
    """An option is taken off as it is asked for, so that one which nothing reads can be refused."""

    def __init__(self, text: str, draft: Draft) -> None:
        # The NUL keeps a network path from being seen as one: within a correction, 1.0 halved its \\.
        self.all_words = [word.replace("\0", "") for word in words.split_any(text.replace("\\\\", "\\\\\0"))]
        if self.all_words[1:] and self.all_words[0].lower() in ("ledger", "campaign-ledger"):
            del self.all_words[0]
        self.draft, self.state = draft, draft.state
        self.words: list[str] = []
        self.options: dict[str, list[str]] = defaultdict(list)
        left = self.all_words[::-1]
        while left and (word := left.pop()) != "--":
            if word.startswith("--"):
                self._read_option(word, left)
            else:
                self.words.append(word)
        self.words += reversed(left)

    def _read_option(self, word: str, left: list[str]) -> None:
        key, equals, value = word[2:].partition("=")
        key = SPELLINGS.get(key.lower(), key.lower())
        if not equals and key not in FLAGS and left:
            value = left.pop()
            while left and (
                (key in ("for", "every") and re.fullmatch(_A_LENGTH, f"{value} {left[-1]}"))
                or (key == "start" and not re.search(_NO_MORE_OF_A_DATE, left[-1]))
            ):
                value += f" {left.pop()}"
        self.options[key].append(value)

    def each(self, key: str) -> list[str]:
        return self.options.pop(key, [])

    def flag(self, key: str) -> bool:
        return bool(self.each(key))

    def text(self, key: str) -> str | None:
        return next(reversed(self.each(key)), None)

    def number(self, key: str) -> int | None:
        text = self.text(key)
        return None if text is None else number(text)

    def require_all_read(self) -> None:
        for key in self.options.keys() - {"anyway", "json"}:
            raise Refusal(f"no export has --{key} there")

    def roll(self, amount: str) -> tuple[int, str | None]:
        return self.draft.roll(dice.amount(amount))

    def creatures(self, typed: Iterable[str]) -> list[Creature]:
        return list({each.id: each for name in typed for each in self._matching(name_key(name))}.values())

    def ids(self, typed: Iterable[str]) -> tuple[str, ...]:
        return tuple(each.id for each in self.creatures(typed))

    def creature(self, typed: str) -> Creature:
        return self.creatures([typed])[0]

    def _matching(self, key: str) -> list[Creature]:
        state = self.state
        if key in state.ids_by_name:
            return [state.creatures[state.ids_by_name[key]]]
        if "*" in key:
            pattern = key.replace("[", "[[]").replace("?", "[?]")
            found = [
                each
                for each in state.members()
                if fnmatchcase(name_key(each.name), pattern) and not each.death
            ]
        else:
            found = [each for each in state.creatures.values() if name_key(each.name).startswith(key)]
            if len(found) > 1 and key[-1:].isdecimal():
                # 1.1 cut no number short.
                found = [each for each in found if not name_key(each.name)[len(key)].isdecimal()]
        if not found or (len(found) > 1 and "*" not in key):
            raise Refusal(f"{quoted(key)} names nobody, or several")
        return found


def number(text: str) -> int:
    return values.number(text.strip().lstrip("#"), "a number", -(2**63), 2**63)
