"""A deed is one thing that a line says happened, in as many clauses as it takes."""

from dataclasses import dataclass, field

from ledger.parsing.talk.clauses import Clause
from ledger.parsing.talk.table import Named

# What a deed of each kind lacks until it has been told in full.
CORE = {"blow": "n", "kill": "n", "heal": "n", "cure": "n", "spend": "n", "save": "roll", "rest": "span"}
# These say how a clause was put, and not what happened.
MANNER = {
    *("lacks", "finite", "verb", "weak", "attack", "aimless", "measured", "for", "scenery", "taken"),
    *("lucky", "save", "after", "vague", "elliptic", "barely", "by_someone", "signed", "left", "goes"),
    *("sums_up", "pushed", "retold"),
}
TIMES = {"wait", "rest", "travel"}
UNTOLD = "the line does not say who is meant"


@dataclass
class Deed:
    """`start` and `end` are places of words. One with a `doubt` is only ever offered."""

    kind: str
    start: int
    end: int
    slots: dict[str, list[str]] = field(default_factory=dict)
    names: dict[str, Named] = field(default_factory=dict)
    doubt: str = ""
    # Its words, in lower case.
    said: frozenset[str] = frozenset()

    @classmethod
    def of(cls, clause: Clause) -> "Deed":
        deed = cls(clause.kind, clause.start, clause.end)
        for slot, value in clause.slots:
            if isinstance(value, Named):
                deed.names[slot] = value
            elif slot != "kind":
                deed.slots.setdefault(slot, []).append(value)
        return deed

    def __getitem__(self, slot: str) -> str:
        return self.slots.get(slot, [""])[0]

    def __setitem__(self, slot: str, value: str) -> None:
        self.slots[slot] = [value]

    def every(self, slot: str) -> list[str]:
        return self.slots.get(slot, [])

    @property
    def told(self) -> set[str]:
        return (self.slots.keys() | self.names.keys()) - MANNER

    @property
    def figures(self) -> int:
        """How many blows it has a figure for."""
        return 1 + len(self.every("more") + self.every("listed"))

    @property
    def is_unfinished(self) -> bool:
        return self.kind in CORE and not self[CORE[self.kind]]


@dataclass
class Thread:
    """Who has been spoken of. A page carries it from one line to the next."""

    mentioned: list[Named] = field(default_factory=list)
    deeds: list[Deed] = field(default_factory=list)
    is_said: bool = False

    @property
    def last(self) -> Deed | None:
        return self.deeds[-1] if self.deeds else None


class Nonsense(Exception):
    """The words fit the grammar in this way, but make no sense in it."""
