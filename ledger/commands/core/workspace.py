"""The campaign in use, and carrying out a call on it."""

import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from msgspec import Struct

from ledger.book.book import Book, too_long
from ledger.book.draft import Draft, Request
from ledger.commands.core.command import Call
from ledger.parsing import shells
from ledger.store import files
from ledger.store.chain import Header
from ledger.store.log import Log
from ledger.views.answer import Answer
from projections.engine.findings import TooManyTicks
from projections.engine.state import State


class Workspace:
    def __init__(self, path: Path | None = None, use_cache: bool = True) -> None:
        self.chosen = path
        self.use_cache = use_cache
        self._book: Book | None = None
        # The shell's words from the command on, should they turn out to be table talk.
        self.typed: Sequence[str] = ()

    @property
    def named(self) -> Path | None:
        from_environment = os.environ.get("LEDGER_CAMPAIGN")
        return self.chosen or (shells.expanded(from_environment) if from_environment else None)

    def path(self, other_than: Path | None = None) -> Path:
        return self._book.log.path if self._book else self.named or files.discover(other_than)

    @property
    def book(self) -> Book:
        """Opened on first use: some commands need no campaign."""
        if self._book is None:
            self._book = Book(Log.open(self.path()), self.use_cache)
        return self._book

    def current(self) -> Book:
        self.book.sync()
        return self.book

    def peek(self, path: object = None) -> State:
        """Today's state for completions and the prompt's bar, which must never wait for a lock."""
        self.chosen = self.chosen or (shells.expanded(str(path)) if path else None)
        with self.explained(), self.book.log.impatient():
            return self.current().today()

    @contextmanager
    def creating(self, path: Path, keep: bool = True) -> Iterator["Workspace"]:
        """A workspace at a new campaign, which gets its name only if all goes well."""
        with Log.create(path, keep) as log:
            workspace = Workspace(path, self.use_cache)
            workspace._book = Book(log, self.use_cache)
            yield workspace

    @contextmanager
    def explained(self) -> Iterator[None]:
        try:
            yield
        except TooManyTicks as error:
            raise too_long(error) from None
        except sqlite3.Error as error:
            raise files.refusal_for(error, self._book.log.path if self._book else Path()) from error

    def perform(self, call: Call) -> Answer[Struct]:
        with self.explained():
            if call.request and not call.request.dry_run:
                # The answer is made before the commit, so that no refusal can follow an entry that was kept.
                return self.book.locked(lambda: self._answer(call))
            return self._answer(call)

    def _answer(self, call: Call) -> Answer[Struct]:
        answer = self._record(call.request) if call.request else self._read(call)
        if self._book and call.command.role != "tool" and not answer.is_dated:
            answer.calendar = self._book.calendar()
        answer.read_as = call.read_as
        return answer

    def last_saved(self) -> Header | None:
        with suppress(sqlite3.Error):
            return self._book.log.last_saved() if self._book else None
        return None

    def draft(self) -> Draft:
        return self.book.draft()

    def _record(self, request: Request) -> Answer[Struct]:
        from ledger.views import recorded

        return recorded.answer(self.book.record(request), self.book)

    def _read(self, call: Call) -> Answer[Struct]:
        assert call.command.reader
        answer: Answer[Struct] = call.command.reader(self, **call.params)
        return answer

    def close(self) -> None:
        if self._book:
            self._book.log.close()
            self._book = None
