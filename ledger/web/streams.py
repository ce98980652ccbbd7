"""Keeping open pages in step with the log. `static/live.js` is the other end."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import suppress
from functools import partial
from time import monotonic

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response, StreamingResponse

from ledger.errors import Refusal
from ledger.web import screens, stories
from ledger.web.links import REFEREE, Left
from ledger.web.served import Served

MOST_STREAMS = 30
# A browser has six connections to a server. It may hold two for the referee's pages, and two for all others.
MOST_HELD = 2
BEAT_SECONDS = 4
# A story is slow to draw, so it follows at a distance.
STORY_SECONDS = 1
STORIES = {
    "board": stories.board,
    "stories": stories.contents,
    "fight": stories.fight,
    "evening": stories.evening,
    "stats": stories.figures,
    "character": stories.character,
}
_open: Counter[object] = Counter()


async def events(request: Request) -> Response:
    if _open[request.state.holder] >= MOST_STREAMS:
        return PlainTextResponse("This link has too many screens open.", 429)
    if request.query_params.get("page", "board") not in STORIES:
        return PlainTextResponse("That page does not follow the log.", 400)
    return StreamingResponse(_stream(request), media_type="text/event-stream")


async def _stream(request: Request) -> AsyncIterator[str]:
    """A browser that holds its share already is sent the page once, and told to ask again."""
    holder, browser = request.state.holder, request.headers.get("ledger-browser")
    share = (browser, holder == REFEREE)
    if browser and _open[share] >= MOST_HELD:
        yield await _drawn(request) + _signal("again")
        return
    claim = (holder, share)
    _open.update(claim)
    # The beat keeps its own time, so that it tells nothing of hidden entries and no slow page delays it.
    updates, due = _updates(request), monotonic() + BEAT_SECONDS
    coming = asyncio.ensure_future(anext(updates, None))
    try:
        while True:
            await asyncio.wait([coming], timeout=due - monotonic())
            if not coming.done():
                due = monotonic() + BEAT_SECONDS
                yield _signal("beat")
            elif event := coming.result():
                yield event
                coming = asyncio.ensure_future(anext(updates, None))
            else:
                return
    finally:
        coming.cancel()
        for each in claim:
            _open[each] -= 1
            if not _open[each]:
                del _open[each]


async def _updates(request: Request) -> AsyncIterator[str]:
    """The whole page, and only when it differs, so that an entry hidden from a player sends them nothing."""
    served: Served = request.state.served
    sent = None

    def is_welcome() -> bool:
        return not served.closing and served.links.holder_of(request.state.secret) == request.state.holder

    while is_welcome():
        news = served.news
        if (event := await _drawn(request)) != sent:
            yield event
            sent = event
        if "page" in request.query_params:
            await asyncio.sleep(STORY_SECONDS)
        # No news comes of a link renewed from a terminal, or of a busy file that is free again.
        while not news.is_set() and is_welcome():
            with suppress(TimeoutError):
                await asyncio.wait_for(news.wait(), BEAT_SECONDS)
            if sent == _signal("refused"):
                break


async def _drawn(request: Request) -> str:
    served: Served = request.state.served
    try:
        if story := request.query_params.get("page"):
            page = bytes((await STORIES[story](request)).body).decode()
        else:
            page = await served.screens.run(partial(screens.draw, served, request.state.holder))
    except Refusal as refusal:
        return _signal("left" if isinstance(refusal, Left) else "refused")
    return "".join(f"data: {line}\n" for line in page.split("\n")) + "\n"


def _signal(name: str) -> str:
    return f"event: {name}\n\n"
