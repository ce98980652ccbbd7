"""Trying a page from the top, with the answers so far. The terminal and the referee's screen both use it."""

from dataclasses import dataclass
from typing import Literal

from ledger.book.book import Book
from ledger.book.previews import Preview, Seen, Tried
from ledger.commands.files import amending, repeats
from ledger.commands.writeup.reader import PageReader
from ledger.commands.writeup.unfinished import Drawer, Unfinished
from ledger.errors import Refusal
from ledger.queries.status import Status, status
from ledger.store.runs import Line
from ledger.views.medium import Medium
from ledger.views.receipts import Amendment, draw_amendment
from ledger.views.status import draw as draw_status
from ledger.views.writeup import PageLine, draw_lines
from projections.engine.calendar import Calendar

# What to do with a page that the campaign has had before.
Repeat = Literal["again", "amend", "only-new"]


@dataclass(frozen=True)
class Proof:
    """The page as it would be recorded, dice and all, and how everyone would then stand."""

    work: Unfinished
    lines: list[PageLine]
    known: repeats.Known
    amendment: Amendment | None
    preview: Preview
    standing: Status
    calendar: Calendar | None

    @property
    def unclear(self) -> list[PageLine]:
        return [each for each in self.lines if each.question]

    @property
    def entries(self) -> range:
        first = self.preview.seen.entry + 1
        return range(first, first + len(self.preview.entries))

    def draw(self, out: Medium, heading: str) -> None:
        draw_lines(out, self.lines)
        if self.unclear:
            return
        out.calendar = self.calendar
        if self.amendment:
            out.section("What the edit changes")
            draw_amendment(out, self.amendment)
        out.section(heading)
        draw_status(out, self.standing)

    def record(self, book: Book) -> None:
        if self.unclear:
            raise Refusal(f"line {self.unclear[0].number} is still unclear", "Nothing was recorded.")
        with book.writing():
            self.preview.accept(book)
            self.known.remember(book)
        Drawer(book).put_away(self.work)


def prove(book: Book, work: Unfinished, repeat: Repeat | None = None) -> Proof:
    """Nothing is recorded, and no lock is held afterwards. Any new rolls are kept in `work`."""
    written = [Line(text.strip(), number=number) for number, text in work.page.lines.items()]
    with book.trying():
        seen, reader = Seen.now(book), PageReader(book, work)
        known = repeats.recognise(
            book, work.page.name, written, repeat == "again", repeat == "amend", repeat == "only-new"
        )
        amendment = amending.amend(book, known, reader.read_again) if repeat == "amend" else None
        for line in written[known.start :]:
            reader.record(line)
        history = book.history()
        tried = [
            Tried(each.line, each.spelled, history.recorded(each.id))
            for each in book.log.headers(seen.entry, book.head)
        ]
        return Proof(
            work,
            [reader.shown(each) for each in written],
            known,
            amendment,
            Preview(seen, tuple(tried)),
            status(book, everyone=True),
            book.calendar(),
        )
