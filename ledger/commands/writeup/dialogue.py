"""Writing up at a terminal: a question for each unclear line, and then the whole page to accept."""

import re
from collections.abc import Callable

from prompt_toolkit import PromptSession
from prompt_toolkit.input import create_input

from ledger.book.book import Book
from ledger.book.names import begins
from ledger.book.previews import Seen
from ledger.commands.writeup.proof import Repeat, prove
from ledger.commands.writeup.unfinished import Drawer, Unfinished
from ledger.errors import Refusal, quoted, some_of
from ledger.parsing.page import Page
from ledger.views import writeup
from ledger.views.prose.wording import counted
from ledger.views.terminal.screen import Screen
from ledger.views.writeup import PageLine, Question
from projections.engine.state import name_key

YES, NO, QUIT = ("y", "yes"), ("n", "no"), ("q", "quit", "exit")


class Dialogue:
    def __init__(self, book: Book, page: Page, repeat: Repeat | None) -> None:
        self.book, self.screen, self.drawer = book, Screen(), Drawer(book)
        # The page itself may have come by standard input.
        self.session: PromptSession[str] = PromptSession(input=create_input(always_prefer_tty=True))
        self.work, self.repeat = Unfinished(page), repeat
        self.proof = prove(book, self.work, repeat)
        self.is_kept = False

    def hold(self) -> bool:
        """Whether the page was recorded."""
        try:
            self._offer_earlier_answers()
            self.screen.say(f"{self.work.page.name} has {writeup.tally(self.proof.lines)}", "bold")
            while True:
                while unclear := self.proof.unclear:
                    self._settle(unclear[0], f"{len(unclear)} to go")
                if self._review():
                    return True
        except (EOFError, KeyboardInterrupt) as stop:
            if self.is_kept:
                self.screen.say("Your answers are kept. Write the page up again to go on from here.")
            if isinstance(stop, KeyboardInterrupt):
                raise
            return False

    def _ask(self, prompt: str) -> str:
        self.screen.stream.flush()
        typed = self.session.prompt(prompt).strip()
        if typed.lower() in QUIT:
            raise EOFError
        return typed

    def _offer_earlier_answers(self) -> None:
        earlier = self.drawer.resume(self.work.page)
        answered = [each for each in self.proof.lines if each.number in earlier.glosses and not each.is_old]
        if not answered:
            return
        self.is_kept, typed = True, "?"
        self.screen.say(f"You had answered for {counted(len(answered), 'line')} of this page.")
        while typed not in ("", *YES, *NO):
            typed = self._ask("Go on with those answers? [Y/n] ").lower()
        if typed not in NO:
            self.work = earlier
            self.proof = prove(self.book, earlier, self.repeat)

    def _read_again(self) -> None:
        try:
            self.proof = prove(self.book, self.work, self.repeat)
        finally:
            self._keep()

    def _keep(self) -> None:
        self.work.is_waiting = True
        try:
            self.drawer.keep(self.work)
            self.is_kept = True
        except Refusal as refusal:
            self.screen.say(f"Your answers cannot be kept if you stop: {refusal.lines()[0]}", "yellow")

    def _settle(self, line: PageLine, progress: str) -> None:
        question, number, say = line.question, line.number, self.screen.say
        assert question
        say()
        say(line.text.strip(), "bold", f"Line {number} ({progress}): ")
        for text in writeup.why_unclear(question):
            say(text, "yellow", "  ")
        if question.gap:
            say(writeup.around_the_gap(question), "green", "  Understood: ")
        options = self._options(line, question)
        for key, (label, _) in options.items():
            say(label, lead=f"  {key}  ")
        say(f"Choose, or type what {quoted(question.gap) if question.gap else 'it'} means. q stops.", "dim")
        while True:
            typed = self._ask("> ")
            if typed.lower() in options:
                options[typed.lower()][1]()
            elif len(typed) < 2 or typed.isdecimal():
                say(f"Choose {', '.join(options)}, or type a line such as: hit Bran 7", "yellow")
                continue
            elif not self._explains(typed, number, question):
                self.work.answer_in_words(number, typed, question.before, question.after)
            break
        self._read_again()
        now = next(each for each in self.proof.lines if each.number == number)
        if not now.question:
            for text, tone in writeup.reading_of(now):
                say(text, tone, "  ")

    def _options(self, line: PageLine, question: Question) -> dict[str, tuple[str, Callable[[], None]]]:
        def meaning(commands: list[str]) -> Callable[[], None]:
            return lambda: self.work.answer(line.number, commands)

        options = {str(at): (writeup.in_a_row(each), meaning(each)) for at, each in enumerate(line.offers, 1)}
        if question.strangers:
            label = f"say who is meant by {some_of(map(quoted, question.strangers))}"
            options["w"] = label, lambda: self._ask_who(line.number, question)
        if question.gap:
            options["u"] = "record only what was understood", meaning([*question.before, *question.after])
        return options | {"n": ("keep it as a note", meaning([]))}

    def _ask_who(self, number: int, question: Question) -> None:
        numbered = {str(at): name for at, name in enumerate(question.present, 1)}
        self.screen.say(", ".join(f"{key} {name}" for key, name in numbered.items()), lead="  ")
        for word in question.strangers:
            while typed := self._ask(f"Who is {quoted(word)}? (Enter for none of them) "):
                if name := numbered.get(typed) or _named(typed, question.present):
                    self.work.explain(number, word, name)
                    break
                self.screen.say("Give one of those names, or its number.", "yellow")

    def _explains(self, typed: str, number: int, question: Question) -> bool:
        """As in `ldr is the Leader`."""
        found = re.fullmatch(r"(?i)[`'\"]?(.+?)[`'\"]?(?: is | ?= ?)(.+?)\.?", typed)
        if not (found and found[1].lower() in map(str.lower, question.strangers)):
            return False
        if name := _named(found[2], question.present):
            self.work.explain(number, found[1], name)
        return bool(name)

    def _review(self) -> bool:
        """False if the page has been read again, and must be looked at afresh."""
        screen, proof = self.screen, self.proof
        screen.say()
        proof.draw(screen, "How everyone will stand")
        lines = {str(each.number): each for each in proof.lines if not each.is_old}
        typed = ""
        while typed not in (*YES, *NO, *lines):
            typed = self._ask("Record it all? y, n, or the number of a line to change: ").lower()
        if typed in NO:
            raise EOFError
        if typed in lines:
            self._change(lines[typed])
        else:
            self.book.sync()
            if proof.preview.seen == Seen.now(self.book):
                proof.record(self.book)
                return True
            screen.say("Meanwhile the log has changed, so the page is read again. Look it over.", "yellow")
        self._read_again()
        return False

    def _change(self, line: PageLine) -> None:
        self.screen.say(line.text.strip(), "bold", f"Line {line.number}: ")
        forget = ", and f forgets your answer" if line.is_answered else ""
        self.screen.say(f"Type what it means. n keeps it as a note{forget}. Enter leaves it.", "dim")
        typed = self._ask("> ")
        if typed.lower() == "n":
            self.work.answer(line.number, [])
        elif typed.lower() == "f":
            self.work.glosses.pop(line.number, None)
        elif typed:
            self.work.answer_in_words(line.number, typed)


def _named(typed: str, present: list[str]) -> str | None:
    keys = {name_key(typed), name_key(re.sub(r"(?i)^the ", "", typed))}
    found = [each for each in present if name_key(each) in keys] or [
        each for each in present if any(begins(name_key(each), key) for key in keys)
    ]
    return found[0] if len(found) == 1 else None
