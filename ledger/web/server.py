"""Starting and stopping the server."""

import asyncio
import signal
import socket
import webbrowser
from collections.abc import Callable
from threading import Thread

import uvicorn

from ledger.book import names
from ledger.book.book import Book
from ledger.errors import Refusal
from ledger.views.receipts import Serving
from ledger.web import listening
from ledger.web.app import application
from ledger.web.links import REFEREE, TABLE, Links, characters
from ledger.web.served import Served

# Windows can watch 512 sockets at most.
MOST_CONNECTIONS = 400
MOST_HEADER_BYTES = 16_384


def prepare(
    book: Book, port: int | None, share: bool, address: str | None, renew: str | None, opens: bool
) -> tuple[Serving, Callable[[], None]]:
    """It is listening on return, and answers once the second thing is called."""
    links, shared = Links(book), listening.network_addresses() if share else {}
    if share and not shared:
        raise Refusal(
            "this computer is on no local network", "Join the one that the players use, or leave out --share."
        )
    chosen = None if address is None else listening.address_named(address, shared)
    renewed = (
        None
        if not renew
        else renew.lower()
        if renew.lower() in (REFEREE, TABLE)
        else names.one(book.today(), renew).id
    )
    sockets = listening.listen([listening.LOOPBACK, *shared], port, links.port)
    if renew is not None:
        links.renew(renewed)
    if chosen:
        links.remember_address(chosen)
    served = Served(book.log.path.absolute(), links, shared, sockets[0].getsockname()[1])
    if port is not None or links.port is None:
        links.remember_port(served.port)
    players = {name: served.url_of(who) for who, name in characters(book.today()).items()}
    serving = Serving(served.url_of(REFEREE), served.url_of(TABLE), players, shared, served.moved_from)
    # The referee's own secret need not cross the network.
    return serving, _starter(served, sockets, served.url_of(REFEREE, listening.LOOPBACK) if opens else None)


class _Server(uvicorn.Server):
    served: Served

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # Otherwise it would wait for the phones to hang up.
        self.served.close_streams()
        await super().shutdown(sockets)


def _starter(served: Served, sockets: list[socket.socket], url: str | None) -> Callable[[], None]:
    # No access log, since every path holds a secret.
    config = uvicorn.Config(
        application(served),
        log_level="error",
        access_log=False,
        server_header=False,
        proxy_headers=False,
        ws="none",
        http="h11",
        limit_concurrency=MOST_CONNECTIONS,
        h11_max_incomplete_event_size=MOST_HEADER_BYTES,
        timeout_graceful_shutdown=3,
    )
    server = _Server(config)
    server.served = served
    # Ctrl-C is the proper way to stop, even before uvicorn has begun, and when it raises the signal again.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: setattr(server, "should_exit", True))

    def run() -> None:
        if url:
            Thread(target=webbrowser.open, args=(url,), daemon=True).start()
        # Windows' usual loop stops listening if a phone drops out as it connects (CPython issue 93821).
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(server.serve(sockets))

    return run
