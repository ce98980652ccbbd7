"""The board, replays, recaps, figures and characters' pages, for any link, each with its own view."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from itertools import chain
from urllib.parse import urlencode

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from ledger.book.book import Book
from ledger.commands.core.workspace import Workspace
from ledger.errors import Refusal, quoted
from ledger.queries import chapters
from ledger.queries.board import board as board_query
from ledger.queries.evening import evening as evening_query
from ledger.queries.life import life
from ledger.queries.player_view import PlayerView
from ledger.queries.replay import replay
from ledger.queries.scoring import Scope
from ledger.queries.signposts import cast
from ledger.queries.stats import evenings, stats
from ledger.views.html import pages
from ledger.views.stats import NOUNS
from ledger.web.links import REFEREE, TABLE, players_view
from ledger.web.pages import Endpoint, just_recorded, menu_of, render
from ledger.web.served import Served
from projections.queries.standing import Standing

PATHS = {"fight": "fight", "session": "evening"}
LIVE_SCRIPT = '<script type="module" src="static/live.js"></script>'


def _as_its_link_sees(draw: Callable[[Request, Book, PlayerView | None], str]) -> Endpoint:
    async def endpoint(request: Request) -> Response:
        served: Served = request.state.served
        holder = request.state.holder

        def work(workspace: Workspace) -> str:
            book = workspace.current()
            return draw(request, book, None if holder == REFEREE else players_view(book.today(), holder))

        return HTMLResponse(await (served.referee if holder == REFEREE else served.stories).run(work))

    return endpoint


def _live(page: str) -> str:
    """A page made to stand alone, set to follow the log. The server's own policy takes the place of its."""
    page = re.sub(r'<meta http-equiv="Content-Security-Policy"[^>]*>', LIVE_SCRIPT, page, count=1)
    return re.sub(r"<(header|main)>", r'<\1 id="live-\1" data-live>', page, count=2)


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


def _menu(request: Request) -> list[tuple[str, str]]:
    """These pages have no room for a notice, so the menu tells of a correction that has led back here."""
    menu = list(menu_of(request.state.holder))
    if trial := just_recorded(request):
        menu.append((f"Recorded as entry {trial.entries[0]}", f"entry?n={trial.entries[0]}"))
    return menu


def _entries(players: PlayerView | None) -> str:
    """Where an entry's number leads. Players have no such page."""
    return "" if players else "entry?n="


def _chapters(kind: str, numbers: Iterable[int]) -> dict[tuple[str, str | int], str]:
    return {(kind, number): f"{PATHS[kind]}?n={number}" for number in numbers}


@_as_its_link_sees
def board(request: Request, book: Book, players: PlayerView | None) -> str:
    found = board_query(book.head, book.today(), None, players)
    hrefs = _hrefs(request, (each.who for each in found.creatures))
    return _live(pages.board_page(found, book.calendar(), links=_menu(request), hrefs=hrefs))


@_as_its_link_sees
def contents(request: Request, book: Book, players: PlayerView | None) -> str:
    listed = partial(chapters.listed, book.history())
    return render(
        request.state.holder,
        "stories.html",
        "Stories",
        fights=listed("fight", players)[::-1],
        evenings=listed("session")[::-1],
        cast=cast(book.history(), book.today(), players),
        groupings=NOUNS,
    )


@_as_its_link_sees
def fight(request: Request, book: Book, players: PlayerView | None) -> str:
    history = book.history()
    found = replay(history, chapters.find(history, "fight", request.query_params.get("n"), players), players)
    hrefs = _hrefs(request, chain(found.opening, *(each.standings for each in found.rounds)), from_start=True)
    return _live(
        pages.replay_page(
            found, history.calendar(), links=_menu(request), hrefs=hrefs, entry_base=_entries(players)
        )
    )


@_as_its_link_sees
def evening(request: Request, book: Book, players: PlayerView | None) -> str:
    history = book.history()
    found = evening_query(history, chapters.find(history, "session", request.query_params.get("n")), players)
    hrefs = _hrefs(request, found.samples[-1].standings, from_start=True)
    hrefs |= _chapters("fight", (each.number for each in found.fights))
    return _live(
        pages.recap_page(
            found, history.calendar(), links=_menu(request), hrefs=hrefs, entry_base=_entries(players)
        )
    )


@_as_its_link_sees
def figures(request: Request, book: Book, players: PlayerView | None) -> str:
    history, asked = book.history(), request.query_params
    by, span = asked.get("by", "character"), asked.get("evenings", "").strip()
    if by not in NOUNS:
        raise Refusal(f"there are no figures by {quoted(by)}", "Choose from the Stories page.")
    found = stats(history, Scope(by, sessions=evenings(history, span) if span else None), players)
    hrefs = _chapters("session", (row.session for row in found.rows if row.session))
    hrefs |= {("stats", each): f"stats?{urlencode({'by': each, 'evenings': span})}" for each in NOUNS}
    hrefs |= {
        ("character", row.id): f"character?{urlencode({'who': row.id})}" for row in found.rows if row.id
    }
    return _live(pages.stats_page(found, links=_menu(request), hrefs=hrefs))


@_as_its_link_sees
def character(request: Request, book: Book, players: PlayerView | None) -> str:
    history = book.history()
    who = players.id_of(players.only) if players and players.only else request.query_params.get("who", "")
    if players and not any(who in names for names in cast(history, book.today(), players).values()):
        raise Refusal("that is no character")
    found = life(history, who, players)
    hrefs = _hrefs(request, [found.who]) | _chapters("fight", found.fights)
    hrefs |= _chapters("session", (each.session.number for each in found.story if each.session))
    hrefs.pop(("character", found.who.id), None)
    return _live(
        pages.character_page(
            found, history.calendar(), links=_menu(request), hrefs=hrefs, entry_base=_entries(players)
        )
    )
