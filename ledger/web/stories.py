"""The board, replays, recaps and characters' pages, for any link, each with its own view."""

from collections.abc import Callable
from functools import partial

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from ledger.book.book import Book
from ledger.commands.core.workspace import Workspace
from ledger.errors import Refusal, quoted
from ledger.queries import chapters
from ledger.queries.board import board as board_query
from ledger.queries.life import life
from ledger.queries.player_view import PlayerView
from ledger.queries.recap import recap
from ledger.queries.replay import replay
from ledger.views.html import pages
from ledger.web.links import REFEREE, TABLE, characters
from ledger.web.pages import menu_of, render
from ledger.web.site import Site

Draw = Callable[[Book, PlayerView | None], str]


async def _show(request: Request, draw: Draw) -> Response:
    site: Site = request.state.site
    holder = request.state.holder

    def work(workspace: Workspace) -> str:
        book = workspace.current()
        if holder not in (REFEREE, TABLE, *characters(book.today())):
            raise Refusal("that character has left the campaign")
        only = None if holder == TABLE else holder
        return draw(book, None if holder == REFEREE else PlayerView.over(book.today(), only))

    return HTMLResponse(await (site.audit if holder == REFEREE else site.stories).run(work))


async def board(request: Request) -> Response:
    def draw(book: Book, players: PlayerView | None) -> str:
        found = board_query(book.head, book.today(), None, players)
        return pages.board_page(found, book.history().calendar(), links=menu_of(request.state.holder))

    return await _show(request, draw)


async def contents(request: Request) -> Response:
    def draw(book: Book, players: PlayerView | None) -> str:
        listed = partial(chapters.listed, book.history())
        return render(
            request.state.holder,
            "stories.html",
            "Stories",
            fights=listed("fight")[::-1],
            evenings=listed("session")[::-1],
            characters=characters(book.today()),
        )

    return await _show(request, draw)


async def fight(request: Request) -> Response:
    def draw(book: Book, players: PlayerView | None) -> str:
        history = book.history()
        found = replay(history, chapters.find(history, "fight", request.query_params.get("n")), players)
        return pages.replay_page(found, history.calendar(), links=menu_of(request.state.holder))

    return await _show(request, draw)


async def evening(request: Request) -> Response:
    def draw(book: Book, players: PlayerView | None) -> str:
        history = book.history()
        found = recap(history, chapters.find(history, "session", request.query_params.get("n")), players)
        return pages.recap_page(found, history.calendar(), links=menu_of(request.state.holder))

    return await _show(request, draw)


async def character(request: Request) -> Response:
    def draw(book: Book, players: PlayerView | None) -> str:
        who = (players and players.only) or request.query_params.get("who", "")
        if who not in (characters(book.today()) if players else book.today().creatures):
            raise Refusal(f"{quoted(who)} is not on the roster")
        history = book.history()
        return pages.character_page(
            life(history, who, players), history.calendar(), links=menu_of(request.state.holder)
        )

    return await _show(request, draw)
