"""Drawing a page, with the menu of the link that asked for it."""

from collections.abc import Awaitable, Callable
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from ledger.dates import moment
from ledger.parsing import words
from ledger.views.html.environment import environment
from ledger.views.prose import wording
from ledger.web.links import REFEREE, TABLE

Endpoint = Callable[[Request], Awaitable[Response]]
MENUS = {
    REFEREE: (
        ("Table", "./"),
        ("Log", "log"),
        ("Review", "review"),
        ("Board", "board"),
        ("Stories", "stories"),
        ("Links", "links"),
    ),
    TABLE: (("Table", "./"), ("Board", "board"), ("Stories", "stories")),
}
PLAYERS_MENU = (("Now", "./"), ("Your story", "character"))


def menu_of(holder: str) -> tuple[tuple[str, str], ...]:
    return MENUS.get(holder, PLAYERS_MENU)


@cache
def _environment() -> Environment:
    found = environment(Path(__file__).with_name("templates"))
    found.globals.update(wording=wording, moment=moment, join=words.join, split=words.split)
    return found


def render(holder: str, template: str, title: str, **context: Any) -> str:
    """Its links are relative, so that no page holds its own secret."""
    return _environment().get_template(template).render(title=title, menu=menu_of(holder), **context)


def page(request: Request, template: str, title: str, status: int = 200, **context: Any) -> HTMLResponse:
    return HTMLResponse(render(request.state.holder, template, title, **context), status)
