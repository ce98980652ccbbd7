"""What a command has to say."""

import sys
from collections.abc import Callable
from typing import Any, Generic, Literal, TypeVar

from msgspec import Struct, structs

from ledger.errors import Refusal
from ledger.store.chain import Header
from ledger.streams import heard_or_not
from ledger.views.terminal.screen import Screen
from projections.engine.calendar import Calendar

T = TypeVar("T", bound=Struct, covariant=True)


class Answer(Struct, Generic[T]):
    """A typed result, and the way that the command was asked to draw it."""

    result: T
    draw: Callable[[Screen, T], None]
    exit_code: int = 0
    calendar: Calendar | None = None
    read_as: str | None = None
    # Its calendar, or lack of one, is that of the story it tells, which may be only supposed.
    is_dated: bool = False
    # What a command goes on to do once it has answered. Its JSON is then one line, for a program to wait on.
    then: Callable[[], None] | None = None

    def data(self) -> dict[str, Any]:
        """What --json prints, and the Python API returns."""
        from ledger.views.json import data

        return data(self.result, self.calendar) | ({"read_as": self.read_as} if self.read_as else {})

    def show(self, screen: Screen, as_json: bool = False) -> None:
        if as_json:
            screen.write_json(self.data(), one_line=self.then is not None)
        else:
            screen.calendar = self.calendar
            if self.read_as:
                screen.say(f"Read as: {self.read_as}", "dim")
            self.draw(screen, self.result)


class Refused(Struct):
    """Nothing was written. The same words go to standard error."""

    refused: Literal[True]
    reason: str
    hint: str
    details: list[str]


def refuse(refusal: Refusal, as_json: bool) -> None:
    with heard_or_not(sys.stderr):
        Screen(sys.stderr).refuse(refusal)
    if as_json:
        with heard_or_not(sys.stdout):
            Screen().write_json(
                structs.asdict(Refused(True, refusal.reason, refusal.hint, list(refusal.details)))
            )


def interrupted(saved: Header | None) -> str:
    """What a Ctrl-C cost."""
    from ledger.queries.typed_lines import abridged

    if saved is None:
        return "Interrupted. Whatever was not finished was not recorded."
    return (
        "Interrupted, but do not type it again: it was recorded, "
        f"up to entry {saved.id}: {abridged(saved.line)}"
    )
