"""The campaign being served: its connections, its links, and news of each entry."""

import asyncio
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from ledger.commands.core.workspace import Workspace
from ledger.commands.writeup.proof import Proof
from ledger.errors import Refusal
from ledger.queries.live import Live, live
from ledger.store.log import Log
from ledger.store.witness import Witness
from ledger.streams import heard_or_not
from ledger.views.terminal.screen import Screen
from ledger.web.links import Links
from ledger.web.listening import LOOPBACK
from ledger.web.trials import Trial, Trials

T = TypeVar("T")
POLL_SECONDS = 0.04


class Worker:
    """A thread with a connection of its own, which does one thing at a time."""

    def __init__(self, path: Path, witness: Witness, on_loss: Callable[[str], None]) -> None:
        self._workspace, self._thread = Workspace(path), ThreadPoolExecutor(1)
        self._witness, self._on_loss = witness, on_loss

    async def run(self, work: Callable[[Workspace], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, self._guarded, work)

    def _guarded(self, work: Callable[[Workspace], T]) -> T:
        with self._workspace.explained():
            book = self._workspace.book
            book.folder, book.log.after_recording = None, self._saw_recorded
            return work(self._workspace)

    def _saw_recorded(self, log: Log) -> None:
        self.look(log)
        self._witness.saw_recorded(log)

    def look(self, log: Log) -> None:
        if loss := self._witness.look(log):
            self._on_loss(loss)

    def close(self) -> None:
        self._thread.submit(self._workspace.close)
        self._thread.shutdown(wait=False)


class Served:
    """Screens, the referee's reading and the players' each have a worker, so a long search stalls no blow."""

    def __init__(self, path: Path, links: Links, shared: dict[str, str], port: int) -> None:
        self.name, self.links, self.shared, self.port = path.stem, links, shared, port
        chosen = links.address
        self.address = chosen if chosen and chosen in shared else next(iter(shared), LOOPBACK)
        before = links.give_out(self.address, port)
        # Where the last run's links led, if nothing answers there now.
        self.moved_from = "{}:{}".format(*before) if before and not self._answers_at(*before) else None
        # What a sync has cost, for the referee's eyes.
        self.losses: list[str] = []
        witness = Witness()
        self.screens, self.referee, self.stories = (Worker(path, witness, self._tell_loss) for _ in range(3))
        self.trials = Trials[Trial]()
        self.proofs = Trials[Proof]()
        self.closing = False
        self.news = asyncio.Event()
        self._live: Live | None = None
        self._live_at = ""

    def _tell_loss(self, loss: str) -> None:
        self.losses.append(loss)
        with heard_or_not(sys.stderr):
            Screen(sys.stderr).say(loss, "bold red")

    def _answers_at(self, address: str, port: int) -> bool:
        return port == self.port and address in (*self.shared, LOOPBACK)

    def choose(self, address: str) -> None:
        self.links.remember_address(address)
        self.links.give_out(address, self.port)
        self.address = address

    def url_of(self, holder: str, address: str | None = None) -> str:
        return f"http://{address or self.address}:{self.port}/{self.links.secret_of(holder)}/"

    def hosts(self) -> set[str]:
        names = {*self.shared, LOOPBACK, "localhost"}
        return {f"{name}:{self.port}" for name in names} | (names if self.port == 80 else set())

    def live(self, workspace: Workspace) -> Live:
        """For the `screens` worker alone."""
        book = workspace.current()
        if self._live is None or self._live_at != book.head_hash:
            self._live, self._live_at = live(book, self._live), book.head_hash
        return self._live

    def announce(self) -> None:
        self.news.set()
        self.news = asyncio.Event()

    async def watch(self) -> None:
        """Entries may come from a terminal too, so the file itself is asked. No lock is held between."""
        seen = ""
        while True:
            with suppress(Refusal):
                if (last := await self.screens.run(self._last_hash)) != seen:
                    seen = last
                    self.announce()
            await asyncio.sleep(POLL_SECONDS)

    def close_streams(self) -> None:
        self.closing = True
        self.announce()

    def close(self) -> None:
        for worker in (self.screens, self.referee, self.stories):
            worker.close()

    def _last_hash(self, workspace: Workspace) -> str:
        log = workspace.book.log
        with log.impatient():
            log.refresh()
            self.screens.look(log)
            return log.tip()[1]
