"""Trouble in a history, as data."""

from msgspec import Struct


class Finding(Struct, frozen=True):
    """Trouble in a history. `kind` is stranded, untrue (a check), undrawn (a card or a die), unsaved (a
    save for half that is gone) or doubtful (possible, but hard to believe). Outside the fold, it may also be
    owed (a save) or unattended (a death as time passed, which the table never saw).
    """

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


class TooManyTicks(Exception):
    """Time is never stranded, so whatever would bring this about is refused outright."""

    def __init__(self, name: str, condition: str) -> None:
        super().__init__(name, condition)
        self.name = name
        self.condition = condition


class TooManyChanges(TooManyTicks):
    """Only of the entry being typed, since earlier releases stored such steps of time."""

    def __init__(self, name: str) -> None:
        super().__init__(name, "")
