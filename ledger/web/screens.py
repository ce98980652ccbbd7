"""The three live screens: the referee's, the table's and a player's phone."""

from functools import partial

from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response

from ledger.commands.core.hints import completions
from ledger.commands.core.workspace import Workspace
from ledger.parsing import words
from ledger.queries.live import Live
from ledger.views.prose.narration import narrate
from ledger.views.recorded import price_text
from ledger.web import forms, orders, players
from ledger.web.links import REFEREE, TABLE
from ledger.web.orders import Reply
from ledger.web.pages import just_recorded, render
from ledger.web.served import Served
from ledger.web.trials import Trial
from projections.rules.saves import roll_needed

MOST_COMPLETIONS = 30


def draw(
    served: Served,
    holder: str,
    workspace: Workspace,
    reply: Reply | None = None,
    recorded: Trial | None = None,
) -> str:
    now = served.live(workspace)
    if holder == REFEREE:
        return _referees(now, served, reply or Reply(), recorded)
    return players.table(now) if holder == TABLE else players.phone(now, holder)


def _referees(now: Live, served: Served, reply: Reply, recorded: Trial | None) -> str:
    calendar = now.state.calendar
    return render(
        REFEREE,
        "referee.html",
        served.name,
        losses=served.losses,
        calendar=calendar,
        reply=reply,
        recorded=recorded,
        seen=now.seen,
        now=now,
        party=now.state.party,
        latest=narrate(now.recent, calendar)[-players.LATEST_LINES :],
        price_text=price_text,
        roll_needed=roll_needed,
    )


async def screen(request: Request) -> Response:
    served: Served = request.state.served
    work = partial(draw, served, request.state.holder, recorded=just_recorded(request))
    return HTMLResponse(await served.screens.run(work))


async def do(request: Request) -> Response:
    served: Served = request.state.served
    fields = await forms.sent_with(request)

    def work(workspace: Workspace) -> tuple[str, int]:
        reply = orders.order(workspace, fields)
        return draw(served, REFEREE, workspace, reply), 400 if reply.refused else 200

    page, status = await served.screens.run(work)
    served.announce()
    return HTMLResponse(page, status)


async def complete(request: Request) -> Response:
    served: Served = request.state.served
    line = request.query_params.get("line", "")
    partial_word, items = await served.screens.run(lambda workspace: completions(workspace, line))
    before = line[: len(line) - len(partial_word)]
    return JSONResponse(
        [before + words.quote(each.value) for each in items if each.type != "file"][:MOST_COMPLETIONS]
    )
