"""The board, replays, recaps and characters' pages, for any link, each with its own view."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import chain
from urllib.parse import urlencode

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from ledger.book.book import Book
from ledger.commands.core.workspace import Workspace
from ledger.errors import Refusal
from ledger.queries import chapters
from ledger.queries.board import board as board_query
from ledger.queries.evening import evening as evening_query
from ledger.queries.life import life
from ledger.queries.player_view import PlayerView
from ledger.queries.replay import replay
from ledger.queries.signposts import cast
from ledger.views.html import pages
from ledger.web.links import REFEREE, TABLE, players_view
from ledger.web.pages import Endpoint, menu_of, render
from ledger.web.served import Served
from projections.queries.standing import Standing

PATHS = {"fight": "fight", "session": "evening"}


def _as_its_link_sees(draw: Callable[[Request, Book, PlayerView | None], str]) -> Endpoint:
    async def endpoint(request: Request) -> Response:
        served: Served = request.state.served
        holder = request.state.holder

        def work(workspace: Workspace) -> str:
            book = workspace.current()
            return draw(request, book, None if holder == REFEREE else players_view(book.today(), holder))

        return HTMLResponse(await (served.referee if holder == REFEREE else served.stories).run(work))

    return endpoint


def _hrefs(
    request: Request, shown: Iterable[Standing], from_start: bool = False
) -> dict[tuple[str, str | int], str]:
    """The referee's numbers lead to their explanations. An old one is sought `from_start`."""
    hrefs: dict[tuple[str, str | int], str] = {}
    for each in shown:
        who = urlencode({"who": each.id})
        if each.kind != "monster" and request.state.holder in (REFEREE, TABLE):
            hrefs["character", each.id] = f"character?{who}"
        if request.state.holder == REFEREE:
            hrefs["why", each.id] = f"why?{who}{'&all' if from_start else ''}"
    return hrefs


def _chapters(kind: str, numbers: Iterable[int]) -> dict[tuple[str, str | int], str]:
    return {(kind, number): f"{PATHS[kind]}?n={number}" for number in numbers}


@_as_its_link_sees
def board(request: Request, book: Book, players: PlayerView | None) -> str:
    found = board_query(book.head, book.today(), None, players)
    hrefs = _hrefs(request, (each.who for each in found.creatures))
    return pages.board_page(found, book.calendar(), links=menu_of(request.state.holder), hrefs=hrefs)


@_as_its_link_sees
def contents(request: Request, book: Book, players: PlayerView | None) -> str:
    listed = partial(chapters.listed, book.history())
    return render(
        request.state.holder,
        "stories.html",
        "Stories",
        fights=listed("fight")[::-1],
        evenings=listed("session")[::-1],
        cast=cast(book.history(), book.today()),
    )


@_as_its_link_sees
def fight(request: Request, book: Book, players: PlayerView | None) -> str:
    history = book.history()
    found = replay(history, chapters.find(history, "fight", request.query_params.get("n")), players)
    hrefs = _hrefs(request, chain(found.opening, *(each.standings for each in found.rounds)), from_start=True)
    return pages.replay_page(found, history.calendar(), links=menu_of(request.state.holder), hrefs=hrefs)


@_as_its_link_sees
def evening(request: Request, book: Book, players: PlayerView | None) -> str:
    history = book.history()
    found = evening_query(history, chapters.find(history, "session", request.query_params.get("n")), players)
    hrefs = _hrefs(request, found.samples[-1].standings, from_start=True)
    hrefs |= _chapters("fight", (each.number for each in found.fights))
    return pages.recap_page(found, history.calendar(), links=menu_of(request.state.holder), hrefs=hrefs)


@_as_its_link_sees
def character(request: Request, book: Book, players: PlayerView | None) -> str:
    history, who = book.history(), (players and players.only) or request.query_params.get("who", "")
    if players and not any(who in names for names in cast(history, book.today()).values()):
        raise Refusal("that is no character")
    found = life(history, who, players)
    hrefs = _hrefs(request, [found.who]) | _chapters("fight", found.fights)
    hrefs |= _chapters("session", (each.session.number for each in found.story if each.session))
    hrefs.pop(("character", found.who.id), None)
    return pages.character_page(found, history.calendar(), links=menu_of(request.state.holder), hrefs=hrefs)
