"""The referee's other pages: explanations, an entry, the loose ends and downtime."""

from collections.abc import Callable
from functools import partial

from starlette.datastructures import QueryParams
from starlette.requests import Request
from starlette.responses import Response

from ledger.commands.core.workspace import Workspace
from ledger.commands.correcting.review import reviewed
from ledger.errors import Refusal, quoted, some_of
from ledger.parsing import values
from ledger.queries.as_of import Moment
from ledger.queries.signposts import settings
from ledger.queries.typed_lines import current_line
from ledger.queries.why import retelling, trail
from ledger.views.why import account, marks, statement
from ledger.web.corrections import correctable
from ledger.web.pages import Endpoint, Page, page
from ledger.web.served import Served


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


@correctable
def entry(asked: QueryParams, workspace: Workspace) -> Page:
    book = workspace.book
    number, history, calendar = values.entry_number(asked.get("n", "")), book.history(), book.calendar()
    found = account(retelling(history, number), calendar)
    is_remark = history.timeline.is_remark(number)
    return Page(
        "entry.html",
        found.heading,
        page=found.page,
        sections=found.sections(calendar),
        line=None if is_remark else current_line(history, number),
        setting=settings(history, [number]).get(number),
    )


@correctable
def review(_: QueryParams, workspace: Workspace) -> Page:
    return Page("review.html", "Review", review=reviewed(workspace))


@correctable
def downtime(_: QueryParams, workspace: Workspace) -> Page:
    state = workspace.book.today()
    waiting: dict[int, list[str]] = {}
    for each in state.creatures.values():
        if not each.death:
            waiting.setdefault(each.clock, []).append(each.name)
    clocks = [(clock, some_of(names)) for clock, names in sorted(waiting.items())]
    return Page("downtime.html", "Downtime", clocks=clocks, table=state.party.clock, calendar=state.calendar)
