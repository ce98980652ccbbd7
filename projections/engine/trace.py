"""What the fold says about its own work."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct


class Step(Struct):
    """One thing that happened, or pointedly did not. `hp` is the balance after it.

    `ruling` names the decision of ours that it rests on. `secret` means the players may not see
    this creature's numbers.
    """

    entry: int
    clock: int
    what: str
    rule: str = ""
    ruling: str = ""
    who: str = ""
    name: str = ""
    secret: bool = False
    change: int | None = None
    hp: int | None = None
    max_hp: int | None = None
    facts: dict[str, Any] = {}


def concerned(steps: Iterable[Step]) -> set[str]:
    """The ids of those that the steps happened to, and of those who did them."""
    return {who for step in steps for who in (step.who, step.facts.get("by_id")) if who}


class Finding(Struct, frozen=True):
    """Trouble in a history. `kind` is stranded, untrue (a check) or undrawn (a card or a die)."""

    entry: int
    kind: str
    who: str
    reason: str
    hint: str = ""


class Impossible(Exception):
    """Raised by a rule before it changes anything. The fold turns it into a finding."""

    def __init__(self, reason: str, hint: str = "", kind: str = "stranded") -> None:
        super().__init__(reason)
        self.reason = reason
        self.hint = hint
        self.kind = kind
