"""Trying a page from the top, with the answers so far. The terminal and the referee's screen both use it."""

from collections import Counter
from dataclasses import dataclass, replace

from ledger.book.book import Book
from ledger.book.draft import Draft
from ledger.book.previews import Preview, Seen, Tried
from ledger.book.roller import Roll, Roller
from ledger.commands.core import grammar
from ledger.commands.core.command import Call
from ledger.commands.core.together import from_page
from ledger.commands.talk.listener import Listener
from ledger.commands.talk.reading import Reading
from ledger.commands.writeup.unfinished import Drawer, Gloss, Unfinished
from ledger.errors import Refusal, quoted
from ledger.parsing.page import Page
from ledger.queries.status import Status, status
from ledger.views.writeup import PageLine, Question, note_of, without_notes
from projections.engine.calendar import Calendar
from projections.engine.events import Event


@dataclass(frozen=True)
class Proof:
    """The page as it would be recorded, dice and all, and how everyone would then stand."""

    page: Page
    lines: list[PageLine]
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

    def record(self, book: Book) -> None:
        if self.unclear:
            raise Refusal(f"line {self.unclear[0].number} is still unclear", "Nothing was recorded.")
        self.preview.accept(book)
        Drawer(book).forget(self.page)


def prove(book: Book, work: Unfinished) -> Proof:
    """Nothing is recorded, and no lock is held afterwards. Any new rolls are kept in `work`."""
    with book.trying():
        reader = _Reader(book, work)
        lines = [reader.line(number, text) for number, text in work.page.lines.items()]
        preview = Preview(reader.seen, tuple(reader.tried))
        return Proof(work.page, lines, preview, status(book, everyone=True), book.calendar())


class _NotUnderstoodError(Refusal):
    """An answer that is unclear in its turn. Its choices are for the whole line."""

    def __init__(self, reason: str, choices: list[list[str]]) -> None:
        super().__init__(reason)
        self.choices = choices


class _Reader:
    def __init__(self, book: Book, work: Unfinished) -> None:
        self.book, self.work = book, work
        self.listener, self.seen = Listener(), Seen.now(book)
        self.tried: list[Tried] = []

    def line(self, number: int, text: str) -> PageLine:
        gloss = self.work.glosses.get(number, Gloss())
        self.listener.names.update(gloss.names)
        reading = self.listener.read(text, self.book.draft())
        line = PageLine(number, text, "unclear", [], [], [], [], [], number in self.work.glosses, None)
        if gloss.means is None and reading.kind == "unclear":
            return self._asking(line, reading)
        try:
            commands = reading.commands if gloss.means is None else self._heard(gloss.means)
            entries = commands or [note_of(text)]
            line.rolled = self._record(line, entries)
        except Refusal as refusal:
            if gloss.means is None:
                return self._asking(line, Reading("unclear", reason=" ".join(refusal.lines())))
            choices = refusal.choices if isinstance(refusal, _NotUnderstoodError) else []
            choices += [each for each in (*reading.choices, reading.commands) if each and each not in choices]
            complaint = f"Your answer will not do: {' '.join(refusal.lines())}"
            return self._asking(line, replace(reading, choices=choices), complaint)
        line.entries, line.commands = entries, without_notes(entries)
        is_a_note = reading.kind == "note" if gloss.means is None else not line.commands
        line.kind = "note" if is_a_note else "read"
        return line

    def _asking(self, line: PageLine, reading: Reading, complaint: str = "") -> PageLine:
        line.offers, line.choices = reading.choices, [without_notes(each) for each in reading.choices]
        present = [each.name for each in self.book.today().members()] if reading.strangers else []
        if not (reading.gap and without_notes([*reading.before, *reading.after])):
            reading = replace(reading, before=[], gap="", after=[])
        line.question = Question(
            reading.reason,
            reading.before,
            reading.gap,
            reading.after,
            reading.strangers if present else [],
            present,
            complaint,
        )
        return line

    def _heard(self, answer: list[str]) -> list[str]:
        """An answer's strict lines. Each part of it is read as things will stand after those before."""
        commands: list[str] = []
        with self.book.trying():
            for at, part in enumerate(answer, 1):
                if not without_notes([part]):
                    commands.append(part)
                    continue
                reading = self.listener.read(part, self.book.draft())
                if reading.kind == "unclear":
                    choices = [[*commands, *each, *answer[at:]] for each in reading.choices]
                    raise _NotUnderstoodError(reading.reason, choices)
                if reading.kind == "note":
                    raise Refusal(f"nothing in {quoted(part)} can be recorded")
                commands += reading.commands
                for each in reading.commands if at < len(answer) else ():
                    if request := _call(each).request:
                        self.book.record(request, traced=False)
        return commands

    def _record(self, line: PageLine, commands: list[str]) -> list[str]:
        """All of them or none. Gives what the ledger rolled."""
        kept = self.work.rolls.get(line.number, {})
        rollers: dict[str, Roller] = {}

        def with_its_dice(key: str, call: Call) -> Call:
            assert call.request
            write_events = call.request.write

            def write(draft: Draft) -> list[Event]:
                rollers[key], draft.roller.kept = draft.roller, list(kept.get(key, ()))
                return write_events(draft)

            return replace(call, request=replace(call.request, write=write))

        calls = [with_its_dice(f"{at} {each}", _call(each)) for at, each in enumerate(commands)]
        whole = from_page(calls, line.text, self.seen.entry + 1, self.work.page.name, line.number)
        assert whole.request
        outcome = self.book.record(whole.request, traced=False)
        self.tried += Preview(self.seen).including(self.book, outcome).entries
        rolled: list[Roll] = []
        for key, roller in rollers.items():
            rolled += [*(Counter(kept.get(key, ())) - Counter(roller.kept)).elements(), *roller.fresh]
            if roller.fresh:
                self.work.rolls.setdefault(line.number, kept)[key] = [*kept.get(key, ()), *roller.fresh]
        return [f"{dice} = {value}" for dice, value in rolled]


def _call(command: str) -> Call:
    call = grammar.parse(command)
    if call.command.role != "story" or not call.request or call.request.dry_run:
        raise Refusal(f"{quoted(command)} tells nothing of the evening", "Type it by itself, afterwards.")
    return call
