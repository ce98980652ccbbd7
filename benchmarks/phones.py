"""Timing an entry's way to the players' phones, through a real server on the loopback."""

import json
import os
import sqlite3
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from datetime import datetime
from http.client import HTTPConnection, HTTPResponse
from pathlib import Path
from time import time
from urllib.parse import urlencode, urlsplit

from measuring import LEDGER, Sample

PHONES = 12
# It moves the clock, which every phone shows.
LINE = "round"
PATIENCE_SECONDS = 30


def _request(link: str, page: str, form: dict[str, str] | None = None) -> HTTPConnection:
    url = urlsplit(link)
    connection = HTTPConnection(url.netloc, timeout=PATIENCE_SECONDS)
    if form:
        connection.request("POST", url.path + page, urlencode(form), {"Origin": f"http://{url.netloc}"})
    else:
        connection.request("GET", url.path + page)
    return connection


def _answer(connection: HTTPConnection) -> HTTPResponse:
    response = connection.getresponse()
    if response.status != 200:
        raise RuntimeError(f"the server answered {response.status} {response.reason}")
    return response


class Screen:
    """One open page, following its stream of updates."""

    def __init__(self, link: str, stack: ExitStack) -> None:
        self.link, self._unread, self._event = link, b"", b""
        self._stream = _answer(stack.enter_context(closing(_request(link, "events"))))
        self.await_page()

    def await_page(self) -> None:
        self._event, deadline = b"", time() + PATIENCE_SECONDS
        while not self._event.startswith(b"data: "):
            # The stream's beat keeps the socket from timing out.
            if time() > deadline:
                raise TimeoutError("a screen was sent no page")
            while b"\n\n" not in self._unread:
                if not (more := self._stream.read1(1 << 20)):
                    raise ConnectionError("the server ended a stream")
                self._unread += more
            self._event, _, self._unread = self._unread.partition(b"\n\n")

    def is_current(self) -> bool:
        shown = b"\n".join(line.removeprefix(b"data: ") for line in self._event.split(b"\n"))
        with closing(_request(self.link, "")) as connection:
            return shown == _answer(connection).read()


class Table:
    """A served campaign, with the referee's screen and the phones open."""

    def __init__(self, campaign: Path, referee: Screen, phones: list[Screen]) -> None:
        self._campaign, self._referee, self._phones = campaign, referee, phones

    def from_the_screen(self) -> Sample:
        form = {"line": LINE, "seen": self._last_entry()[0]}
        start = time()
        with closing(_request(self._referee.link, "do", form)) as connection:
            arrival = self._arrival()
            _answer(connection).read()
        self._check()
        return Sample(arrival - start)

    def from_a_shell(self) -> tuple[Sample, Sample]:
        """Counted from the entry's own stamp, made just before its commit, and from the command's start."""
        start = time()
        with subprocess.Popen([LEDGER, "-c", self._campaign, LINE], stdout=subprocess.DEVNULL):
            arrival = self._arrival()
        self._check()
        return Sample(arrival - self._last_entry()[1]), Sample(arrival - start)

    def _arrival(self) -> float:
        for phone in self._phones:
            phone.await_page()
        return time()

    def _check(self) -> None:
        """A page left over from an earlier entry would have stopped the clock too soon."""
        self._referee.await_page()
        if not all(phone.is_current() for phone in self._phones):
            raise RuntimeError("a phone was sent a page that is out of date")

    def _last_entry(self) -> tuple[str, float]:
        """As a screen names it, and when it was recorded."""
        with closing(sqlite3.connect(self._campaign)) as log:
            entry, stamp = log.execute(
                "SELECT id || ':' || hash, recorded_at FROM entries ORDER BY id DESC"
            ).fetchone()
        return entry, datetime.fromisoformat(stamp).timestamp()


@contextmanager
def served(campaign: Path) -> Iterator[Table]:
    command = [LEDGER, "-c", str(campaign), "serve", "--no-open", "--port", "0", "--json"]
    # The links' secrets are kept under one of these, and must stay out of the user's own.
    environment = os.environ | dict.fromkeys(("XDG_CONFIG_HOME", "HOME"), str(campaign.parent))
    with ExitStack() as stack:
        server = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, env=environment))
        stack.callback(server.terminate)
        assert server.stdout
        links = json.loads(server.stdout.readline())
        if len(links["players"]) != PHONES:
            raise RuntimeError(f"the campaign has {len(links['players'])} players, and needs {PHONES}")
        phones = [Screen(link, stack) for link in links["players"].values()]
        yield Table(campaign, Screen(links["referee"], stack), phones)
