"""Writing up from a box to paste into. The answers are kept on the disk, so a reload loses none."""

from typing import Any, get_args
from urllib.parse import urlencode

import msgspec
from starlette.datastructures import QueryParams
from starlette.requests import Request
from starlette.responses import Response

from ledger import limits
from ledger.commands.core.workspace import Workspace
from ledger.commands.writeup.proof import Repeat, prove
from ledger.commands.writeup.unfinished import Drawer, Unfinished
from ledger.errors import Refusal
from ledger.parsing import values
from ledger.parsing.page import Page
from ledger.views import writeup as views
from ledger.web.pages import go, page, with_its_fields
from ledger.web.served import Served

TITLE, UNNAMED = "Write up", "the pasted page"


@with_its_fields
def paste(request: Request, fields: QueryParams, workspace: Workspace) -> Response:
    drawer, refusal = Drawer(workspace.current()), None
    name, text = fields.get("name", "").strip(), fields.get("text", "")
    try:
        if "discard" in fields:
            drawer.discard(fields["discard"])
            return go(request, "writeup")
        if request.method == "POST":
            work = drawer.resume(_pasted(name or UNNAMED, text))
            drawer.keep(work)
            return _back_to(request, work, **({"resumed": "yes"} if work.glosses else {}))
        if key := request.query_params.get("page"):
            found = drawer[key].page
            name, text = found.name, found.text()
    except Refusal as error:
        refusal = error
    return page(
        request,
        "paste.html",
        TITLE,
        name=name,
        lines=text.splitlines(),
        unfinished=[each for each in drawer.latest_first() if each.is_waiting],
        refusal=refusal,
    )


def _pasted(name: str, text: str) -> Page:
    if len(data := text.encode()) > limits.PAGE_BYTES:
        raise Refusal(
            f"that page is too large: the limit is {limits.PAGE_BYTES // 10**6} MB",
            "Write up one evening at a time.",
        )
    return Page.decoded(name[: limits.NAME_CHARACTERS], data)


@with_its_fields
def reading(request: Request, fields: QueryParams, workspace: Workspace) -> Response:
    served: Served = request.state.served
    book, asked, refusal = workspace.current(), request.query_params, None
    if "record" in fields:
        try:
            served.proofs.record(fields["record"], lambda proof: proof.record(book))
            return go(request, f"written?{urlencode({'as': fields['record']})}")
        except Refusal as error:
            refusal = error
    drawer = Drawer(book)
    work = drawer[asked.get("page", "")]
    repeat = next((each for each in get_args(Repeat) if each == asked.get("repeat")), None)
    if request.method == "POST" and not refusal:
        _answer(work, fields)
        drawer.keep(work)
        return _back_to(request, work, line=fields.get("line", ""), repeat=repeat or "")
    try:
        proof = prove(book, work, repeat)
    except Refusal as error:
        return page(request, "repeated.html", TITLE, work=work, refusal=error)
    work.is_waiting = True
    drawer.keep(work)
    shown: dict[str, Any] = {"work": work, "proof": proof, "key": served.proofs.keep(proof), "repeat": repeat}
    return page(request, "writeup.html", TITLE, asked=asked, views=views, refusal=refusal, **shown)


def _answer(work: Unfinished, fields: QueryParams) -> None:
    """A button holds all that it means, so a second tap says the same again."""
    if "afresh" in fields:
        work.glosses.clear()
        return
    number = values.number(fields.get("line", ""), "a line's number", 1, max(work.page.lines))
    if "forget" in fields:
        work.glosses.pop(number, None)
    elif "means" in fields:
        work.answer(number, _lines(fields["means"]))
    elif fields.get("who"):
        work.explain(number, fields.get("word", ""), fields["who"])
    elif typed := fields.get("typed", "").strip():
        work.answer_in_words(number, typed, *(_lines(fields.get(side, "[]")) for side in ("before", "after")))


def _lines(sent: str) -> list[str]:
    try:
        return msgspec.json.decode(sent, type=list[str])
    except msgspec.DecodeError:
        raise Refusal("that button is not one of this page's", "Load the page again.") from None


def _back_to(request: Request, work: Unfinished, **more: str) -> Response:
    return go(request, f"reading?{urlencode({'page': work.key, **more})}#next")


@with_its_fields
def written(request: Request, _: QueryParams, __: Workspace) -> Response:
    served: Served = request.state.served
    if not (proof := served.proofs.recorded(request.query_params.get("as", ""))):
        return go(request, "log")
    return page(request, "written.html", TITLE, proof=proof, views=views)
