"""The referee's other pages: explanations, the log, corrections and the links."""

import segno
from markupsafe import Markup
from starlette.datastructures import QueryParams
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from ledger.commands.core import grammar
from ledger.commands.core.workspace import Workspace
from ledger.errors import Refusal, quoted
from ledger.parsing import values
from ledger.queries import review as reviewing
from ledger.queries.as_of import Moment
from ledger.queries.journal import Journal
from ledger.queries.typed_lines import abridged, current_line
from ledger.queries.why import retelling, trail
from ledger.views.log import remark_text
from ledger.views.prose.changes import KINDS
from ledger.views.prose.narration import narrate
from ledger.views.why import account, marks, statement
from ledger.web import forms, orders
from ledger.web.links import REFEREE, TABLE, characters
from ledger.web.pages import page
from ledger.web.served import Served

LOG_PAGE = 100
MOST_LOGGED = 5_000


async def why(request: Request) -> Response:
    served: Served = request.state.served
    who, from_start = request.query_params.get("who", ""), "all" in request.query_params

    def work(workspace: Workspace) -> Response:
        book = workspace.current()
        found = trail(Moment(book.history()), book.today(), who, from_start)
        if found is None:
            raise Refusal(f"{quoted(who)} was never on the roster")
        said = statement(found, book.calendar())
        return page(request, "why.html", said.heading, said=said, calendar=book.calendar(), marks=marks)

    return await served.referee.run(work)


async def entry(request: Request) -> Response:
    served: Served = request.state.served
    number = values.entry_number(request.query_params.get("n", ""))

    def work(workspace: Workspace) -> Response:
        history = workspace.current().history()
        calendar = history.calendar()
        found = account(retelling(history, number), calendar)
        line = None if history.timeline.is_remark(number) else current_line(history, number)
        sections = found.sections(calendar)
        return page(request, "entry.html", found.heading, page=found.page, sections=sections, line=line)

    return await served.referee.run(work)


async def preview(request: Request) -> Response:
    served: Served = request.state.served

    def work(workspace: Workspace) -> Response:
        book = workspace.current()
        seen, words = book.head, forms.words_of(request.query_params, book.today())
        reply = orders.preview(workspace, words)
        return page(request, "preview.html", "What would change", words=words, seen=seen, reply=reply)

    return await served.referee.run(work)


async def log(request: Request) -> Response:
    search = request.query_params.get("search", "").strip()
    last = values.number(
        request.query_params.get("last", str(LOG_PAGE)), "the number of entries", 1, MOST_LOGGED
    )
    served: Served = request.state.served
    words = ["log", "--last", str(last), *(["--search", search] if search else [])]
    answer = await served.referee.run(lambda workspace: workspace.perform(grammar.parse_words(words)))
    assert isinstance(answer.result, Journal)
    pages = list(answer.result.entries)
    return page(
        request,
        "log.html",
        "The log",
        pages=pages[::-1],
        search=search,
        calendar=answer.calendar,
        more=min(MOST_LOGGED, 4 * last) if len(pages) == last < MOST_LOGGED else None,
        narrate=narrate,
        remark_text=remark_text,
        abridged=abridged,
    )


async def review(request: Request) -> Response:
    served: Served = request.state.served

    def work(workspace: Workspace) -> Response:
        book = workspace.current()
        found = reviewing.review(book.history(), book.today())
        return page(request, "review.html", "Review", items=found.items, kinds=KINDS)

    return await served.referee.run(work)


async def links(request: Request) -> Response:
    served: Served = request.state.served
    players = await served.referee.run(lambda workspace: characters(workspace.current().today()))
    shown = [
        (
            holder,
            name,
            url := served.url_of(holder),
            Markup(segno.make(url).svg_inline(omitsize=True, light="#fff")),
        )
        for holder, name in {**players, TABLE: "The table", REFEREE: "The referee"}.items()
    ]
    return page(request, "links.html", "Links", links=shown, shared=len(served.addresses) > 1)


async def renew(request: Request) -> Response:
    served: Served = request.state.served
    served.links.renew(QueryParams((await request.body()).decode(errors="replace")).get("holder", ""))
    served.announce()
    return RedirectResponse(f"/{served.links.secret_of(REFEREE)}/links", 303)
