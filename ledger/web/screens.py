"""The three live screens: the referee's, the table's and a player's phone."""

from functools import partial

from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response

from ledger.commands.core.hints import completions
from ledger.commands.core.workspace import Workspace
from ledger.parsing import words
from ledger.queries.live import Live, wounded_parts
from ledger.views.prose import in_words, summary
from ledger.views.prose.narration import narrate
from ledger.views.prose.read_aloud import describe
from ledger.views.prose.wording import part
from ledger.views.recorded import price_text
from ledger.web import forms, orders
from ledger.web.links import REFEREE, TABLE, players_view
from ledger.web.orders import Reply
from ledger.web.pages import just_recorded, render
from ledger.web.served import Served
from ledger.web.trials import Trial
from projections.rules.saves import roll_needed

LATEST_LINES = 12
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
        return _referees(now, served.name, reply or Reply(), recorded)
    return _table(now) if holder == TABLE else _phone(now, holder)


def _referees(now: Live, title: str, reply: Reply, recorded: Trial | None) -> str:
    calendar = now.state.calendar
    return render(
        REFEREE,
        "referee.html",
        title,
        calendar=calendar,
        reply=reply,
        recorded=recorded,
        seen=now.seen,
        now=now,
        party=now.state.party,
        latest=narrate(now.recent, calendar)[-LATEST_LINES:],
        price_text=price_text,
        roll_needed=roll_needed,
    )


def _table(now: Live) -> str:
    """Like a phone's, its template is given only what has passed the players' filter."""
    players, calendar = players_view(now.state, TABLE), now.state.calendar
    steps = list(map(in_words.step, players.steps(now.recent)))
    return render(
        TABLE,
        "table.html",
        "The table",
        calendar=calendar,
        party=now.state.party,
        open_table=now.state.is_open_table,
        standings=players.standings(now.at_table()),
        latest=narrate(steps, calendar)[-LATEST_LINES:],
    )


def _phone(now: Live, holder: str) -> str:
    players, calendar = players_view(now.state, holder), now.state.calendar
    near = (step for step in now.recent if holder in (step.who, step.by_id) or not step.who)
    own = [in_words.step(step) for step in players.steps(near) if step.who]
    (who,) = players.standings([now.standings[holder]])
    described = [describe(step) for step in own if step.who == holder and step.clock == who.clock]
    parts = wounded_parts(now, players, who)
    return render(
        holder,
        "phone.html",
        who.name,
        calendar=calendar,
        who=who,
        parts=parts,
        order=summary.order(
            players.widened.standings(each for each in now.standings.values() if each.party == who.party)
        ),
        hurt_in=list(map(part, parts)),
        blow=next(filter(None, reversed(described)), None),
        latest=narrate(own, calendar)[-LATEST_LINES:],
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
