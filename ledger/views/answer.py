"""What a command has to say."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from ledger.errors import Refusal
from ledger.streams import heard_or_not
from ledger.views.terminal.screen import Screen
from projections.engine.calendar import Calendar

T = TypeVar("T")


@dataclass(slots=True)
class Answer(Generic[T]):
    """A typed result, and the way that the command was asked to draw it."""

    result: T
    draw: Callable[[Screen, T], None]
    exit_code: int = 0
    calendar: Calendar | None = None
    read_as: str | None = None
    # What a command goes on to do once it has answered. Its JSON is then one line, for a program to wait on.
    then: Callable[[], None] | None = None

    def data(self) -> dict[str, Any]:
        """What --json prints, and the Python API returns."""
        from ledger.views.json.answers import data

        return data(self.result, self.calendar) | ({"read_as": self.read_as} if self.read_as else {})

    def show(self, screen: Screen, as_json: bool = False) -> None:
        if as_json:
            screen.write_json(self.data(), one_line=self.then is not None)
        else:
            screen.calendar = self.calendar
            if self.read_as:
                screen.say(f"Read as: {self.read_as}", "dim")
            self.draw(screen, self.result)


def refuse(refusal: Refusal, as_json: bool) -> None:
    with heard_or_not(sys.stderr):
        Screen(sys.stderr).refuse(refusal)
    if as_json:
        with heard_or_not(sys.stdout):
            Answer(refusal, Screen.refuse).show(Screen(), as_json)
