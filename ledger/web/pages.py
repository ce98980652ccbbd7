"""Drawing a page, with the menu of the link that asked for it."""

import re
from collections.abc import Awaitable, Callable, Iterator
from functools import cache, partial
from itertools import groupby
from operator import attrgetter
from pathlib import Path
from typing import Any

from jinja2 import Environment, pass_context
from jinja2.runtime import Context
from markupsafe import Markup
from starlette.datastructures import QueryParams
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from ledger.commands.core.workspace import Workspace
from ledger.dates import moment
from ledger.queries.review import LooseEnd, Review
from ledger.views.corrections import KINDS
from ledger.views.html.environment import environment, text
from ledger.views.prose import wording
from ledger.web import forms
from ledger.web.links import REFEREE, TABLE
from ledger.web.served import Served
from ledger.web.trials import Trial

Endpoint = Callable[[Request], Awaitable[Response]]
MENUS = {
    REFEREE: (
        ("Table", "./"),
        ("Log", "log"),
        ("Review", "review"),
        ("Write up", "writeup"),
        ("Board", "board"),
        ("Stories", "stories"),
        ("Links", "links"),
    ),
    TABLE: (("Table", "./"), ("Board", "board"), ("Stories", "stories")),
}
PLAYERS_MENU = (("Now", "./"), ("Your story", "character"))


# What a page holds unless it is told otherwise.
NOTHING_TRIED = {
    "trial": None,
    "trying": None,
    "back": None,
    "typed": QueryParams(),
    "refusal": None,
    "recorded": None,
}
_ENTRIES_NAMED = re.compile(r"\b[Ee]ntry [0-9]+\b|\b[Ee]ntries [0-9]+(?:(?:, | and | to )[0-9]+)*\b")


class Page:
    def __init__(self, template: str, title: str, **context: Any) -> None:
        self.template, self.title, self.context = template, title, context


def menu_of(holder: str) -> tuple[tuple[str, str], ...]:
    return MENUS.get(holder, PLAYERS_MENU)


@pass_context
def _entry_href(context: Context, number: int | str, path: str = "entry") -> str:
    """A link from a page that is trying corrections stays among them."""
    return f"{path}?n={number}" + (f"&with={context['trying']}" if context.get("trying") else "")


@pass_context
def _linked(context: Context, words: object) -> Markup:
    """As `text`, with each entry that it names as a link. For the referee's pages alone."""

    def link(named: re.Match[str]) -> str:
        return Markup('<a href="{}">{}</a>').format(_entry_href(context, named[1]), named[0])

    return Markup(
        _ENTRIES_NAMED.sub(lambda run: re.sub(r"(?:[Ee]ntry )?([0-9]+)", link, run[0]), text(words))
    )


def _alike(review: Review) -> Iterator[tuple[LooseEnd, list[str]]]:
    """Neighbours that one mend settles are shown as one, with all their problems."""
    for _, group in groupby(review.items, attrgetter("entry", "kind", "command")):
        items = list(group)
        yield items[0], [each.problem for each in items]


@cache
def _environment() -> Environment:
    found = environment(Path(__file__).with_name("templates"))
    found.globals.update(
        NOTHING_TRIED, wording=wording, moment=moment, alike=_alike, kinds=KINDS, entry_href=_entry_href
    )
    found.filters["linked"] = _linked
    return found


def render(holder: str, template: str, title: str, **context: Any) -> str:
    """Its links are relative, so that no page holds its own secret."""
    return _environment().get_template(template).render(title=title, menu=menu_of(holder), **context)


def page(request: Request, template: str, title: str, status: int = 200, **context: Any) -> HTMLResponse:
    drawn = render(request.state.holder, template, title, recorded=just_recorded(request), **context)
    return HTMLResponse(drawn, 400 if context.get("refusal") else status)


def just_recorded(request: Request) -> Trial | None:
    """The trial whose recording has led the referee back to this page."""
    served: Served = request.state.served
    key = request.query_params.get("recorded", "")
    return served.trials.recorded(key) if request.state.holder == REFEREE else None


def with_its_fields(work: Callable[[Request, QueryParams, Workspace], Response]) -> Endpoint:
    async def endpoint(request: Request) -> Response:
        served: Served = request.state.served
        return await served.referee.run(partial(work, request, await forms.sent_with(request)))

    return endpoint


def go(request: Request, place: str) -> Response:
    return RedirectResponse(f"/{request.state.secret}/{place}", 303)
