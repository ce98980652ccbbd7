"""`play`: the same language at a prompt."""

import io
import sys
from collections.abc import Callable
from contextlib import suppress

from ledger.commands.core import grammar
from ledger.commands.core.command import Call, command
from ledger.commands.core.hints import help_asked_in
from ledger.commands.core.understanding import carry_out
from ledger.commands.core.workspace import Workspace
from ledger.commands.starting import piped_lines
from ledger.errors import Refusal, unforeseen
from ledger.queries.typed_lines import own_line
from ledger.store.witness import Witness
from ledger.streams import heard_or_not
from ledger.views.answer import Answer, interrupted, refuse
from ledger.views.prose.wording import counted
from ledger.views.receipts import Played, draw_played
from ledger.views.terminal.screen import Screen

LEAVING = ("quit", "exit")


class Sitting:
    """The referee's stay at the prompt."""

    def __init__(self, workspace: Workspace, screen: Screen) -> None:
        self.workspace, self.screen = workspace, screen
        self.seen = workspace.current().head
        self.witness = Witness()
        workspace.book.log.after_recording = self.witness.saw_recorded

    def sit(self, read_line: Callable[[], str]) -> None:
        self._take_lines(read_line)
        with suppress(Refusal), self.workspace.explained(), heard_or_not(self.screen.stream):
            self._notice_losses()

    def _take_lines(self, read_line: Callable[[], str]) -> None:
        while True:
            try:
                # Lines are recorded whether or not anyone still reads the answers.
                with heard_or_not(self.screen.stream):
                    if not self.take(read_line()):
                        return
            except EOFError:
                return
            except Refusal as unreadable:
                refuse(unreadable, as_json=False)
            except KeyboardInterrupt:
                self.screen.say("Cancelled. To leave, type quit or press Ctrl-D.", "dim")

    def take(self, line: str) -> bool:
        """False when the referee leaves."""
        try:
            typed = grammar.command_words(line)
            if [word.lower() for word in typed] in [[word] for word in LEAVING]:
                return False
            with self.workspace.explained():
                with heard_or_not(self.screen.stream):
                    self._notice_others()
                if page := help_asked_in(typed):
                    self.screen.stream.write(page + "\n")
                elif typed:
                    carry_out(line, self.workspace.draft, self._perform)
        except Refusal as refusal:
            refuse(refusal, "--json" in line.split())
        except OSError:
            raise
        except Exception as error:
            refuse(unforeseen(error), "--json" in line.split())
        self.screen.stream.flush()
        return True

    def _perform(self, call: Call) -> None:
        if call.command.name in ("play", "serve", "new", "demo"):
            raise Refusal(
                f"`{call.command.name}` is not for the prompt", "Type quit, and give it in the shell."
            )
        before = self.workspace.book.head
        try:
            self.workspace.perform(call).show(self.screen, call.as_json)
        except KeyboardInterrupt:
            saved = self.workspace.last_saved()
            self.screen.say(interrupted(saved if saved and saved.id > before else None), "yellow")
        finally:
            self.seen = self.workspace.book.head

    def _notice_losses(self) -> None:
        if loss := self.witness.look(self.workspace.book.log):
            self.screen.say(loss, "bold red")

    def _notice_others(self) -> None:
        self._notice_losses()
        book = self.workspace.current()
        if book.head > self.seen:
            self.screen.say(
                f"Meanwhile, {counted(book.head - self.seen, 'entry', 'entries')} came from elsewhere:",
                "yellow",
            )
            for header in book.log.headers(max(self.seen, book.head - 5), book.head):
                self.screen.say(own_line(book.history(), header.id), "yellow", f"{header.id}  ")
        self.seen = book.head


@command("tool", "play", "play")
def play(workspace: Workspace) -> Answer[Played]:
    """Open a prompt for the table. Each line is saved at once.

    Tab completes, the arrows recall earlier lines, and quit or Ctrl-D leaves.
    """
    screen = Screen()
    sitting = Sitting(workspace, screen)
    if sys.stdin.isatty() and screen.is_terminal:
        from ledger.commands.starting.line_editor import line_reader

        screen.say(
            f"{workspace.book.log.path}: each line is saved at once. Tab completes; help lists; quit leaves.",
            "dim",
        )
        sitting.sit(line_reader(workspace))
    elif isinstance(sys.stdin, io.TextIOWrapper) and not sys.stdin.isatty():
        sitting.sit(piped_lines.line_reader(sys.stdin.buffer, screen.say))
    else:
        sitting.sit(input)
    return Answer(Played(sitting.seen), draw_played)
