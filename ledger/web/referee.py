"""The referee's other pages: explanations, the log, corrections and the links."""

from collections.abc import Callable
from functools import partial

import segno
from markupsafe import Markup
from starlette.datastructures import QueryParams
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from ledger.commands.core.workspace import Workspace
from ledger.errors import Refusal, quoted
from ledger.parsing import values
from ledger.queries import review as reviewing
from ledger.queries.as_of import Moment
from ledger.queries.journal import last_pages
from ledger.queries.typed_lines import abridged, current_line
from ledger.queries.why import retelling, trail
from ledger.views.corrections import KINDS
from ledger.views.log import mentioning, remark_text
from ledger.views.prose.narration import narrate
from ledger.views.why import account, marks, statement
from ledger.web import forms, orders
from ledger.web.links import REFEREE, TABLE, characters
from ledger.web.pages import Endpoint, page
from ledger.web.served import Served

LOG_PAGE = 100
MOST_LOGGED = 5_000


def _on_a_worker(draw: Callable[[Request, Workspace], Response]) -> Endpoint:
    async def endpoint(request: Request) -> Response:
        served: Served = request.state.served
        return await served.referee.run(partial(draw, request))

    return endpoint


@_on_a_worker
def why(request: Request, workspace: Workspace) -> Response:
    book, who = workspace.current(), request.query_params.get("who", "")
    found = trail(Moment(book.history()), book.today(), who, from_start="all" in request.query_params)
    if found is None:
        raise Refusal(f"{quoted(who)} was never on the roster")
    said = statement(found, book.calendar())
    return page(request, "why.html", said.heading, said=said, calendar=book.calendar(), marks=marks)


@_on_a_worker
def entry(request: Request, workspace: Workspace) -> Response:
    number = values.entry_number(request.query_params.get("n", ""))
    history = workspace.current().history()
    calendar = history.calendar()
    found = account(retelling(history, number), calendar)
    line = None if history.timeline.is_remark(number) else current_line(history, number)
    sections = found.sections(calendar)
    return page(request, "entry.html", found.heading, page=found.page, sections=sections, line=line)


@_on_a_worker
def preview(request: Request, workspace: Workspace) -> Response:
    book = workspace.current()
    seen, words = book.head, forms.words_of(request.query_params, book.today())
    reply = orders.preview(workspace, words)
    return page(request, "preview.html", "What would change", words=words, seen=seen, reply=reply)


@_on_a_worker
def log(request: Request, workspace: Workspace) -> Response:
    asked = request.query_params
    search = values.free_text(asked.get("search", "").strip())
    last = values.number(asked.get("last", str(LOG_PAGE)), "the number of entries", 1, MOST_LOGGED)
    history = workspace.current().history()
    calendar = history.calendar()
    pages = last_pages(history, last, partial(mentioning, search, calendar))
    return page(
        request,
        "log.html",
        "The log",
        pages=pages[::-1],
        search=search,
        calendar=calendar,
        more=min(MOST_LOGGED, 4 * last) if len(pages) == last < MOST_LOGGED else None,
        narrate=narrate,
        remark_text=remark_text,
        abridged=abridged,
    )


@_on_a_worker
def review(request: Request, workspace: Workspace) -> Response:
    book = workspace.current()
    found = reviewing.review(book.history(), book.today())
    return page(request, "review.html", "Review", items=found.items, kinds=KINDS)


@_on_a_worker
def links(request: Request, workspace: Workspace) -> Response:
    served: Served = request.state.served
    holders = {**characters(workspace.current().today()), TABLE: "The table", REFEREE: "The referee"}
    shown = [(holder, name, url := served.url_of(holder), _qr_code(url)) for holder, name in holders.items()]
    return page(request, "links.html", "Links", links=shown, shared=len(served.addresses) > 1)


def _qr_code(url: str) -> Markup:
    return Markup(segno.make(url).svg_inline(omitsize=True, light="#fff"))


async def renew(request: Request) -> Response:
    served: Served = request.state.served
    served.links.renew(QueryParams((await request.body()).decode(errors="replace")).get("holder", ""))
    served.announce()
    return RedirectResponse(f"/{served.links.secret_of(REFEREE)}/links", 303)
