"""The public Python API. It speaks the command language, and answers with what --json prints."""

from os import PathLike
from pathlib import Path
from threading import RLock
from typing import Any, Self

from ledger.commands.core import grammar
from ledger.commands.core.command import Call
from ledger.commands.core.understanding import carry_out
from ledger.commands.core.workspace import Workspace
from ledger.commands.files.run import run_notes
from ledger.errors import Refusal
from ledger.parsing.notes import Notes


class Campaign:
    """An open campaign file. Threads take turns at it, and other processes may share the file."""

    def __init__(self, path: str | PathLike[str]) -> None:
        self._workspace = Workspace(Path(path).absolute())
        self._turn = RLock()
        with self._workspace.explained():
            self._workspace.current()

    @classmethod
    def create(cls, path: str | PathLike[str], rules: str = "advanced", *, seed: int | None = None) -> Self:
        """`rules` is what follows the file in `ledger new`, such as "attrition exhaustion=flat"."""
        seeded = [] if seed is None else ["--seed", str(seed)]
        Workspace().perform(grammar.parse_words(["new", str(Path(path).absolute()), *rules.split(), *seeded]))
        return cls(path)

    def do(self, line: str) -> dict[str, Any]:
        """Carries out one line of the command language, recording or reading."""
        with self._turn, self._workspace.explained():
            return carry_out(line, self._workspace.draft, self._answer)

    def run(self, notes: str) -> dict[str, Any]:
        """Records many lines: all of them, or none."""
        with self._turn, self._workspace.explained():
            return run_notes(self._workspace, Notes("the notes", notes), again=True, quiet=True).data()

    def status(self, *names: str) -> dict[str, Any]:
        return self._answer(grammar.parse_words(["status", "--", *names]))

    def _answer(self, call: Call) -> dict[str, Any]:
        if call.command.name in ("play", "serve"):
            raise Refusal(f"`{call.command.name}` needs a terminal", "Call `do` for each line.")
        with self._turn, self._workspace.explained():
            return self._workspace.perform(call).data()

    def close(self) -> None:
        with self._turn:
            self._workspace.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
