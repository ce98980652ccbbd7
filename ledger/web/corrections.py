"""Correcting from a page: a form is tried, its preview is shown, and recording it leads back."""

import re
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import replace
from typing import Any
from urllib.parse import urlencode

from starlette.datastructures import URL, QueryParams
from starlette.requests import Request
from starlette.responses import Response

from ledger.book import differences
from ledger.book.book import Book, Outcome, story_entries
from ledger.book.previews import Preview, Seen
from ledger.commands.core.workspace import Workspace
from ledger.commands.correcting.review import reviewed
from ledger.errors import Refusal
from ledger.views import recorded
from ledger.views.corrections import Consequences, consequences
from ledger.views.prose.narration import Line, narrate
from ledger.web import forms, orders
from ledger.web.pages import Endpoint, Page, go, page, with_its_fields
from ledger.web.served import Served
from ledger.web.trials import Trial
from projections.engine.events import Correction

# The pages that a correction can lead back to. The first, with no name, is the table.
_A_PLACE = re.compile(r"(|log|review|why|entry|board|stories|stats|fight|evening|character)(\?[!-~]*)?")


def correctable(draw: Callable[[QueryParams, Workspace], Page]) -> Endpoint:
    """A page that is sent its own forms, so that a refusal can keep what was typed.

    Asked for `with` a trial, it shows the log as that would leave it, and its forms add to the trial.
    """

    def show(request: Request, workspace: Workspace, **context: Any) -> Response:
        book = workspace.current()
        key, seen = request.query_params.get("with"), Seen.now(book)
        trial = request.state.served.trials[key] if key else None
        with trial.preview.supposed(book) if trial else nullcontext():
            found = draw(request.query_params, workspace)
            context = {**found.context, "trial": trial, "trying": key, "seen": seen, **context}
            return page(request, found.template, found.title, **context)

    def work(request: Request, fields: QueryParams, workspace: Workspace) -> Response:
        if request.method != "POST":
            return show(request, workspace, back=_came_from(request))
        try:
            return _try(request, fields, workspace, request.query_params.get("with"))
        except Refusal as refusal:
            return show(request, workspace, back=fields.get("back"), typed=fields, refusal=refusal)

    return with_its_fields(work)


@with_its_fields
def preview(request: Request, fields: QueryParams, workspace: Workspace) -> Response:
    served: Served = request.state.served
    book, key = workspace.current(), request.query_params.get("with", "")
    trial, refusal = served.trials[key], None
    try:
        if "record" in fields:
            served.trials.record(key, lambda each: each.preview.accept(book))
        if served.trials.recorded(key):
            return go(request, str(URL(trial.back).include_query_params(recorded=key)))
        trial.preview.seen.require_last_in(book)
        if request.method == "POST":
            return _try(request, fields, workspace, key)
    except Refusal as error:
        refusal = error
    return page(
        request,
        "preview.html",
        "What would change",
        trial=trial,
        trying=key,
        seen=trial.preview.seen,
        changes=_under_their_headings(trial.consequences),
        is_stale=trial.preview.seen != Seen.now(book),
        typed=fields,
        refusal=refusal,
    )


def _try(request: Request, fields: QueryParams, workspace: Workspace, upon: str | None) -> Response:
    book = workspace.book
    served: Served = request.state.served
    earlier = served.trials[upon] if upon else None
    tried = earlier.preview if earlier else Preview(forms.seen_by(fields))
    with tried.supposed(book):
        outcome = book.record(orders.request_of(fields, book), traced=False)
        if not outcome.each:
            raise Refusal("the ledger has that already, so there is nothing to record")
        headings = [*(earlier.headings if earlier else ()), *(_heading(each, book) for each in outcome.each)]
        tried = tried.including(book, outcome)
        history = book.history()
        found = differences.between(history.as_of(tried.seen.entry), history)
        trial = Trial(
            tried,
            headings,
            _as_they_would_read(tried, book),
            # Its loose ends are listed below, with their mends.
            consequences(replace(found, arisen=[]), book.calendar()),
            reviewed(workspace),
            earlier.back if earlier else _place(fields.get("back")) or _here(request),
            upon,
        )
    return go(request, f"preview?{urlencode({'with': served.trials.keep(trial)})}")


def _heading(outcome: Outcome, book: Book) -> list[Line]:
    """What was asked for. The outcome has no steps, since a later correction may change them."""
    said = recorded.answer(outcome, book).result.told if isinstance(outcome.events[0], Correction) else []
    return said or [Line(outcome.entry, f"A new entry: {book.log.header(outcome.entry).line}", "bold")]


def _as_they_would_read(tried: Preview, book: Book) -> list[list[Line]]:
    """For each that is tried, what its entries would do. One corrected twice is told under the later."""
    history, first = book.history(), tried.seen.entry + 1
    last_word = {
        entry: number
        for number, each in enumerate(tried.entries, first)
        for entry in story_entries(number, each.events)
    }
    told: list[list[Line]] = [[] for _ in tried.entries]
    for entry, number in last_word.items():
        told[number - first] += narrate(history.steps(entry), book.calendar())
    return told


def _under_their_headings(found: Consequences) -> dict[str, list[tuple[str, str]]]:
    """The story, and then today."""
    parts: dict[str, list[tuple[str, str]]] = {}
    for text, tone in found.lines:
        if not text.startswith(" "):
            lines = parts[text.removesuffix(":")] = []
        else:
            lines.append((text.strip(), tone))
    return parts


def _place(typed: str | None) -> str | None:
    """One of the referee's own pages, without what belongs to a trial."""
    if typed is None or not _A_PLACE.fullmatch(relative := typed.removeprefix("./")):
        return None
    return f"./{URL(relative).remove_query_params(['with', 'recorded'])}"


def _here(request: Request) -> str:
    return _within_link(request, str(request.url)) or "./"


def _came_from(request: Request) -> str | None:
    return _within_link(request, request.headers.get("referer", ""))


def _within_link(request: Request, url: str) -> str | None:
    _, own, rest = url.partition(f"/{request.state.secret}/")
    return _place(rest) if own else None
