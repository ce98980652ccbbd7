"""Taking a page's lines in order: each goes to the Listener, unless the referee has answered for it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from ledger.book.book import Book
from ledger.book.draft import Draft
from ledger.book.roller import Roll, Roller
from ledger.commands.core import grammar
from ledger.commands.core.command import Call
from ledger.commands.core.together import from_page
from ledger.commands.talk.listener import Listener
from ledger.commands.talk.reading import Reading
from ledger.commands.writeup.unfinished import Gloss, Unfinished
from ledger.errors import Refusal, quoted
from ledger.parsing import words
from ledger.store.runs import Line
from ledger.views.writeup import THEN, PageLine, Question, note_of, without_notes
from projections.engine.events import Event

# It ends a remembered command that came from the referee, so that amending the page does not overrule it.
ANSWERED = " # as answered"


class _UnclearAnswerError(Refusal):
    """Its choices are for the whole line."""

    def __init__(self, reason: str, choices: list[list[str]]) -> None:
        super().__init__(reason)
        self.choices = choices


class PageReader:
    """For use while the book is trying."""

    def __init__(self, book: Book, work: Unfinished) -> None:
        self.book, self.work, self.first = book, work, book.head + 1
        self.listener = Listener()
        self._shown: dict[int, PageLine] = {}

    def shown(self, line: Line) -> PageLine:
        if line.number in self._shown:
            return self._shown[line.number]
        entries = [each.removesuffix(ANSWERED) for each in line.commands]
        commands, text = without_notes(entries), self.work.page.lines[line.number]
        return PageLine(line.number, text, "read" if commands else "note", commands, [], entries, is_old=True)

    def record(self, line: Line) -> None:
        """A new line, at the end of the log. One that is unclear records nothing."""
        head, reading = self.book.head, self._listen(line, self.book.draft())
        try:
            if commands := self._meaning(line, reading, None):
                rolled = self._record(line, commands)
                self._settle(line, reading, commands).rolled = rolled
                line.commands = self._remembered(line, commands)
                line.entries = tuple(range(head + 1, self.book.head + 1))
                return
            self._ask(line, reading, self.book.draft())
        except Refusal as refusal:
            self._ask(line, reading, self.book.draft(), refusal)

    def read_again(self, line: Line, draft: Draft) -> Sequence[str]:
        """A line at or after an edit, where it stands in the story. If unchanged, it has its old commands."""
        reading, was = self._listen(line, draft), [each.removesuffix(ANSWERED) for each in line.commands]
        if was != list(line.commands) and line.number not in self.work.glosses:
            self._settle(line, Reading("read" if without_notes(was) else "note"), was)
            return line.commands
        if was and reading.kind == "unclear":
            reading = replace(reading, choices=[was, *(each for each in reading.choices if each != was)])
        try:
            if commands := self._meaning(line, reading, draft):
                for each in commands:
                    _call(each)
                self._settle(line, reading, commands)
                return self._remembered(line, commands)
            self._ask(line, reading, draft)
        except Refusal as refusal:
            self._ask(line, reading, draft, refusal)
        return [note_of(line.text)]

    def _gloss(self, line: Line) -> Gloss:
        return self.work.glosses.get(line.number, Gloss())

    def _listen(self, line: Line, draft: Draft) -> Reading:
        gloss, text = self._gloss(line), self.work.page.lines[line.number]
        self.listener.names.update(gloss.names)
        before = replace(self.listener)
        reading = self.listener.read(text, draft)
        if gloss.means and gloss.means in reading.choices and len(reading.strangers) == 1:
            # To choose `hit Bran 9 --by Leader` for `ldr on B 9` is to say who `ldr` is.
            word, said = reading.strangers[0].lower(), set(chain(*map(words.split, gloss.means)))
            named = (each.name for each in draft.state.members() if each.name in said)
            tried = [replace(before, names=before.names | {word: name}) for name in named]
            fitting = [each for each in tried if each.read(text, draft).commands == gloss.means]
            if len(fitting) == 1:
                self.listener = fitting[0]
                return Reading("read", gloss.means)
        return reading

    def _meaning(self, line: Line, reading: Reading, earlier: Draft | None) -> list[str] | None:
        """None while it is unclear. A line that changes nothing keeps its text as a note."""
        answer = self._gloss(line).means
        if answer and answer == reading.commands:
            return answer
        if answer is None:
            return None if reading.kind == "unclear" else reading.commands or [note_of(line.text)]
        offered = set(chain(reading.commands, reading.before, reading.after, *reading.choices))
        # Nothing can be tried in the midst of the story, so there the parts are read as one line.
        parts = [THEN.join(answer)] if earlier and not offered.issuperset(answer) else answer
        return self._heard(parts, offered, earlier) or [note_of(line.text)]

    def _heard(self, answer: list[str], offered: set[str], earlier: Draft | None) -> list[str]:
        """An answer's strict lines. Each part of it is read as things will stand after those before."""
        commands: list[str] = []
        with self.book.trying():
            for at, part in enumerate(answer, 1):
                if THEN not in part and not without_notes([part]):
                    commands.append(part)
                    continue
                reading = self.listener.read(part, earlier or self.book.draft())
                # What was offered stands as it is, and is read only so that "he" may follow it.
                reading = Reading("read", [part]) if part in offered else reading
                if reading.kind == "unclear":
                    choices = [[*commands, *each, *answer[at:]] for each in reading.choices]
                    raise _UnclearAnswerError(reading.reason, choices)
                if reading.kind == "note":
                    raise Refusal(f"nothing in {quoted(part)} can be recorded")
                commands += reading.commands
                for each in reading.commands if at < len(answer) and not earlier else ():
                    if request := _call(each).request:
                        self.book.record(request, traced=False)
        return commands

    def _remembered(self, line: Line, commands: list[str]) -> tuple[str, ...]:
        is_answered = line.number in self.work.glosses or any(
            word in line.text.lower() for word in self.listener.names
        )
        return (*commands[:-1], commands[-1] + (ANSWERED if is_answered else ""))

    def _show(self, line: Line) -> PageLine:
        shown = PageLine(line.number, self.work.page.lines[line.number], "unclear", [], [])
        shown.is_answered = line.number in self.work.glosses
        self._shown[line.number] = shown
        return shown

    def _settle(self, line: Line, reading: Reading, commands: list[str]) -> PageLine:
        shown = self._show(line)
        shown.entries, shown.commands = commands, without_notes(commands)
        is_a_note = reading.kind == "note" if self._gloss(line).means is None else not shown.commands
        shown.kind = "note" if is_a_note else "read"
        return shown

    def _ask(self, line: Line, reading: Reading, draft: Draft, refusal: Refusal | None = None) -> None:
        complaint = ""
        if refusal and self._gloss(line).means is None:
            reading = Reading("unclear", reason=" ".join(refusal.lines()))
        elif refusal:
            complaint = f"Your answer will not do: {' '.join(refusal.lines())}"
            choices = refusal.choices if isinstance(refusal, _UnclearAnswerError) else []
            choices += [each for each in (*reading.choices, reading.commands) if each and each not in choices]
            reading = replace(reading, choices=choices)
        if not (reading.gap and without_notes([*reading.before, *reading.after])):
            reading = replace(reading, before=[], gap="", after=[])
        present = [each.name for each in draft.state.members()] if reading.strangers else []
        strangers = reading.strangers if present else []
        shown = self._show(line)
        shown.offers, shown.choices = reading.choices, [without_notes(each) for each in reading.choices]
        shown.question = Question(
            reading.reason, reading.before, reading.gap, reading.after, strangers, present, complaint
        )

    def _record(self, line: Line, commands: list[str]) -> list[str]:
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
        whole = from_page(calls, line.text, self.first, self.work.page.name, line.number)
        assert whole.request
        self.book.record(whole.request, traced=False)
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
