"""The loose ends: what is owed, stranded, untrue, doubtful or left unattended."""

from collections.abc import Container

from msgspec import Struct

from ledger.book.doubts import unforeseen
from ledger.book.history import History
from ledger.queries.offers import Offer
from projections.engine.findings import Finding
from projections.engine.state import State
from projections.fold import play
from projections.rules.saves import roll_needed


class LooseEnd(Struct):
    """`offers` settle it, the best first, and `command` is the first of them. `keep` lets it stand."""

    kind: str
    entry: int
    problem: str
    command: str
    line: str | None
    keep: str | None
    offers: list[Offer]


class Review(Struct):
    items: list[LooseEnd]

    @property
    def must_be_settled(self) -> bool:
        return any(item.kind != "doubtful" for item in self.items)


def loose_ends(history: History, today: State) -> list[Finding]:
    """In the order of the story."""
    found = owed_saves(today) + unforeseen(history, today)
    if today.first_finding_in:
        fold, scenes = history.before(today.first_finding_in)
        play(fold, scenes)
        found += fold.findings
    return sorted(found, key=lambda each: history.timeline.place(each.entry))


def count_loose_ends(history: History, today: State) -> int:
    """As many as `loose_ends` lists, without its replay."""
    return len(owed_saves(today)) + len(unforeseen(history, today)) + today.findings


def owed_saves(state: State, known: Container[Finding] = ()) -> list[Finding]:
    found = []
    for creature in state.creatures.values():
        for owed in creature.owed:
            needed = roll_needed(creature, owed)
            needs = f"needing {needed} or more" if needed is not None else "pass or fail"
            reason = f"{creature.name} owes a save against {owed.against}, {needs}"
            found.append(Finding(owed.entry, "owed", creature.id, reason))
    return [each for each in found if each not in known]
