"""The few parts of which every result is drawn. A medium gives the first four their form."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence

from projections.engine.calendar import Calendar
from projections.queries.standing import Standing


class Medium(ABC):
    # It names the days in whatever is drawn next.
    calendar: Calendar | None = None
    unicode = True

    @abstractmethod
    def say(self, text: str = "", style: str = "", lead: str = "", wrap: bool = True) -> None:
        """`lead` opens the first line, and the rest are indented to match."""

    @abstractmethod
    def rows(self, headers: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
        """A header that starts with > is over right-aligned numbers, and one with = is never wrapped."""

    @abstractmethod
    def roster(self, standings: Sequence[Standing], brief: bool = False) -> None: ...

    @abstractmethod
    def write_file(self, text: str) -> None:
        """Text that is meant to be kept, such as Markdown, as it is."""

    def caption(self, text: str) -> None:
        """What stands over a table."""
        self.say(text, "bold")

    def section(self, title: str, style: str = "bold") -> None:
        self.say()
        self.say(title, style)

    def say_each(self, lines: Iterable[str], lead: str = "") -> None:
        for line in lines:
            self.say(line, lead=lead)

    def hanging(self, lead: str, lines: Iterable[tuple[str, str]], deeper: int = 0) -> None:
        """Lines with their styles, of which only the first has the lead."""
        indent = " " * (len(lead) + deeper)
        for text, style in lines:
            self.say(text, style, lead)
            lead = indent
