"""The application: which pages each kind of link has."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send

from ledger.errors import Refusal, unforeseen
from ledger.web import corrections, log, referee, screens, sharing, stories, streams, writeup
from ledger.web.gate import Gate
from ledger.web.links import REFEREE, Left
from ledger.web.pages import page
from ledger.web.served import Served


def application(served: Served) -> ASGIApp:
    shared = [
        Route("/", screens.screen),
        Route("/events", streams.events),
        Route("/board", stories.board),
        Route("/stories", stories.contents),
        Route("/fight", stories.fight),
        Route("/evening", stories.evening),
        Route("/stats", stories.figures),
        Route("/character", stories.character),
        Mount("/static", StaticFiles(directory=Path(__file__).with_name("static"))),
    ]
    referees = [
        Route("/do", screens.do, methods=["POST"]),
        Route("/complete", screens.complete),
        Route("/why", referee.why),
        Route("/entry", referee.entry, methods=["GET", "POST"]),
        Route("/review", referee.review, methods=["GET", "POST"]),
        Route("/downtime", referee.downtime, methods=["GET", "POST"]),
        Route("/preview", corrections.preview, methods=["GET", "POST"]),
        Route("/writeup", writeup.paste, methods=["GET", "POST"]),
        Route("/reading", writeup.reading, methods=["GET", "POST"]),
        Route("/written", writeup.written),
        Route("/log", log.log),
        Route("/links", sharing.links),
        Route("/address", sharing.choose_address, methods=["POST"]),
        Route("/renew", sharing.renew, methods=["POST"]),
    ]
    handlers = {Refusal: _refused, Exception: _refused}
    gate = Gate(
        served,
        *(Starlette(routes=routes, exception_handlers=handlers) for routes in (shared + referees, shared)),
    )

    @asynccontextmanager
    async def watching(_: Starlette) -> AsyncIterator[None]:
        watcher = asyncio.create_task(served.watch())
        yield
        watcher.cancel()
        served.close()

    lifespan = Starlette(lifespan=watching)

    async def app(scope: Scope, receive: Receive, send: Send) -> None:
        await (gate if scope["type"] == "http" else lifespan)(scope, receive, send)

    return app


def _refused(request: Request, error: Exception) -> Response:
    if isinstance(error, Left):
        return page(request, "left.html", "No longer in the campaign", status=400)
    refusal = error if isinstance(error, Refusal) else unforeseen(error)
    # A refusal may quote a hidden number, or the name of a file.
    lines = refusal.lines() if request.state.holder == REFEREE else ["There is nothing to show here."]
    return page(request, "refused.html", "Refused", status=400 if refusal is error else 500, lines=lines)
