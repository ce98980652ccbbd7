"""`log`."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

import click

from ledger.book import names
from ledger.commands.core import params
from ledger.commands.core.command import command
from ledger.commands.core.workspace import Workspace
from ledger.commands.reading.options import PLAYER, player_view_for
from ledger.queries import chapters, journal
from ledger.queries.journal import Journal, LogEntry, PlayersJournal, Shown
from ledger.views import log as log_view
from ledger.views.answer import Answer


@command(
    "reading",
    "log",
    "log",
    "log Bran --fight 2",
    "log --last 10",
    'log --search "left leg"',
    "log --session 3 --player",
)
@click.argument("named", nargs=-1, metavar="[NAME]...", type=params.NAME)
@click.option("--fight", type=params.TEXT, metavar="F", help="One fight, by number or title.")
@click.option("--session", type=params.TEXT, metavar="S", help="One session, by number or title.")
@click.option("--last", type=params.number("--last", 1, 10**9), help="Only the last N entries.")
@click.option("--search", type=params.TEXT, help="Only entries that hold all these words, typed or told.")
@PLAYER
def log(
    workspace: Workspace,
    named: Sequence[str],
    fight: str | None,
    session: str | None,
    last: int | None,
    search: str | None,
    player: str | None,
) -> Answer[Journal] | Answer[PlayersJournal]:
    """List the entries, each beside its corrections."""
    book = workspace.current()
    history, players = book.history(), player_view_for(book, player)
    about = {who for name in named for who in names.ever_named(history, book.today(), name)}
    within = [
        chapters.find(history, kind, typed, players)
        for kind, typed in (("fight", fight), ("session", session))
        if typed
    ]

    def chosen(seen: Callable[[list[LogEntry]], list[Shown]]) -> tuple[list[Shown], int]:
        calendar = history.calendar() if search else None

        def sift(pages: list[LogEntry]) -> list[Shown]:
            return log_view.mentioning(search, calendar, seen(pages))

        if last and not (about or within):
            found = journal.last_pages(history, last, sift)
        else:
            found = sift(journal.pages(history, within, about))[-(last or 0) :]
        return found, found[-1].entry if found else 0

    def every_page() -> Iterator[LogEntry]:
        with workspace.explained():
            yield from journal.every_page(history)

    if players:
        for_players = partial(journal.for_players, players=players, about=about)
        return Answer(PlayersJournal(*chosen(for_players)), log_view.draw)
    if about or within or search or last:
        return Answer(Journal(*chosen(list)), log_view.draw)
    return Answer(Journal(every_page(), history.head), log_view.draw)
