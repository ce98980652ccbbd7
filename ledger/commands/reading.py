"""Reading the story back."""

from collections.abc import Sequence
from pathlib import Path

import click

from ledger.book import names
from ledger.commands.core import params
from ledger.commands.core.command import command
from ledger.commands.core.workspace import Workspace
from ledger.commands.status import AS_RECORDED, AT, PLAYER, player_view_for
from ledger.errors import Refusal
from ledger.parsing import values
from ledger.parsing.values import GameTime
from ledger.queries import as_of, chapters, journal, statement
from ledger.queries import recap as recapping
from ledger.queries import replay as replaying
from ledger.store import files
from ledger.views.terminal import forecast as forecast_view
from ledger.views.terminal import log as log_view
from ledger.views.terminal import recap as recap_view
from ledger.views.terminal import replay as replay_view
from ledger.views.terminal import why as why_view
from ledger.views.terminal.screen import Report
from projections.queries.forecast import is_mending

HTML = click.option("--html", type=params.FILE, help="Write one self-contained web page.")
LIST = click.option("--list", "listing", is_flag=True, help="List them all.")


@command("reading", "log", "log", "log Bran --fight 2", "log --last 10", "log --session 3 --player")
@click.argument("named", nargs=-1, metavar="[NAME]...", type=params.NAME)
@click.option("--fight", type=params.TEXT, metavar="F", help="One fight, by number or title.")
@click.option("--session", type=params.TEXT, metavar="S", help="One session, by number or title.")
@click.option("--last", type=params.number("--last", 1, 10**9), help="Only the last N entries.")
@PLAYER
def log(
    workspace: Workspace,
    named: Sequence[str],
    fight: str | None,
    session: str | None,
    last: int | None,
    player: str | None,
) -> Report:
    """List the entries, each beside its corrections."""
    book = workspace.current()
    history, players = book.history(), player_view_for(book, player)
    about = {who for name in named for who in names.ever_named(history, book.today(), name)}
    within = [
        chapters.find(history, kind, typed)
        for kind, typed in (("fight", fight), ("session", session))
        if typed
    ]
    first = 1
    if last and not (about or within or players):
        first = min(range(max(1, history.head - last + 1), history.head + 1), key=history.timeline.place)
    pages = journal.pages(history, within, about, first)
    if players:
        pages = journal.for_players(pages, players, about)
    return log_view.report(pages[-last:] if last else pages)


@command("reading", "why", "why Bran", "why Bran --all", "why Bran --at 12", "why 6")
@click.argument("subject", metavar="NAME|N", type=params.NAME)
@AT
@AS_RECORDED
@click.option(
    "--all", "--from-start", "from_start", is_flag=True, help="From the start, not from when last whole."
)
def why(
    workspace: Workspace, subject: str, at: int | GameTime | None, as_recorded: bool, from_start: bool
) -> Report:
    """Explain every number of a creature, or one entry in full."""
    book = workspace.current()
    moment = as_of.find(book, at, as_recorded)
    if subject.lstrip("#-").isdecimal():
        return why_view.account_report(statement.account(moment.history, values.entry_number(subject)))
    _, state = moment.state()
    who, *others = names.ever_named(moment.history, state, subject)
    if others:
        names.one(state, subject)
    found = statement.statement(moment, state, who, from_start)
    if found is None:
        raise Refusal(f"{subject} was not on the roster then", "`log NAME` shows when they joined.")
    return why_view.statement_report(found)


@command("reading", "forecast", "forecast", "forecast Bran")
@click.argument("named", nargs=-1, metavar="[NAME]...", type=params.NAME)
def forecast(workspace: Workspace, named: Sequence[str]) -> Report:
    """Show when the wounded will mend, resting and not."""
    state = workspace.current().today()
    wounded = [each for each in state.creatures.values() if is_mending(each, state.clock)]
    return forecast_view.report(state, names.several(state, named) if named else wounded)


@command(
    "reading",
    "replay",
    "replay",
    'replay "the ford" --step',
    "replay 2 --player --html ford.html",
    "replay --list",
)
@click.argument("fight", nargs=-1, metavar="[FIGHT]", type=params.TEXT)
@click.option("--step", is_flag=True, help="Pause after each round.")
@HTML
@LIST
@PLAYER
def replay(
    workspace: Workspace,
    fight: Sequence[str],
    step: bool,
    html: Path | None,
    listing: bool,
    player: str | None,
) -> Report:
    """Replay a fight: the last, or one by number or title."""
    book = workspace.current()
    history = book.history()
    if listing:
        return replay_view.list_report("fight", chapters.listed(history, "fight"))
    found = replaying.replay(
        history, chapters.find(history, "fight", " ".join(fight)), player_view_for(book, player)
    )
    if html is None:
        return replay_view.report(found, step)
    from ledger.views.html.pages import replay_page

    return _written(html, replay_page(found), replay_view.report(found))


@command("reading", "recap", "recap", "recap 2 --player --markdown", "recap --html evening.html")
@click.argument("session", nargs=-1, metavar="[SESSION]", type=params.TEXT)
@click.option("--markdown", is_flag=True, help="For the players' chat.")
@HTML
@LIST
@PLAYER
def recap(
    workspace: Workspace,
    session: Sequence[str],
    markdown: bool,
    html: Path | None,
    listing: bool,
    player: str | None,
) -> Report:
    """Sum up an evening: the last, or one by number or title."""
    book = workspace.current()
    history = book.history()
    if listing:
        return replay_view.list_report("session", chapters.listed(history, "session"))
    whole = chapters.Chapter("session", 0, "", 1)
    chapter = (
        chapters.find(history, "session", " ".join(session)) if session or book.today().sessions else whole
    )
    found = recapping.recap(history, chapter, player_view_for(book, player))
    report = recap_view.markdown_report(found) if markdown else recap_view.report(found)
    if html is None:
        return report
    from ledger.views.html.pages import recap_page

    written = _written(html, recap_page(found), report)
    return report if markdown else written


def _written(path: Path, page: str, report: Report) -> Report:
    with files.explained(path):
        is_page = path.suffix.lower() in (".html", ".htm") and not files.is_campaign(path)
        if path.is_file() and path.stat().st_size and not is_page:
            raise Refusal(f"{path} already exists and is no web page", "Choose a name that ends in .html.")
        path.write_text(page, encoding="utf-8")
    return Report.saying(report.data, f"Wrote {path}. It opens in any browser, and needs no connection.")
