"""Telling it again: `replay` and `recap`."""

import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import click

from ledger.commands.core import params
from ledger.commands.core.command import command
from ledger.commands.core.workspace import Workspace
from ledger.commands.reading.options import MARKDOWN, PLAYER, REFEREE, reader_of
from ledger.commands.reading.page_file import HTML, write_page
from ledger.queries import chapters
from ledger.queries import replay as replaying
from ledger.queries.evening import evening
from ledger.views import recap as recap_view
from ledger.views import replay as replay_view
from ledger.views.answer import Answer
from ledger.views.terminal.screen import Screen

LIST = click.option("--list", "listing", is_flag=True, help="List them all.")


@command(
    "reading",
    "replay",
    "replay",
    'replay "the ford" --step',
    "replay 2 --html ford.html",
    "replay --list",
)
@click.argument("fight", nargs=-1, metavar="[FIGHT]", type=params.TEXT)
@click.option("--step", is_flag=True, help="Pause after each round.")
@HTML
@LIST
@PLAYER
@REFEREE
def replay(
    workspace: Workspace,
    fight: Sequence[str],
    step: bool,
    html: Path | None,
    listing: bool,
    player: str | None,
    referee: bool,
) -> Answer[replaying.Replay] | Answer[chapters.Fights]:
    """Replay a fight: the last, or one by number or title."""
    book = workspace.current()
    history = book.history()
    players = reader_of(book, player, referee, html is not None)
    if listing:
        return Answer(chapters.Fights(chapters.listed(history, "fight", players)), replay_view.draw_contents)
    found = replaying.replay(history, chapters.find(history, "fight", " ".join(fight), players), players)
    if html is None:
        return Answer(found, _draw_stepping if step else replay_view.draw)
    from ledger.views.html.pages import replay_page

    return Answer(found, write_page(html, replay_page(found, history.calendar()), players))


def _draw_stepping(screen: Screen, found: replaying.Replay) -> None:
    replay_view.draw(screen, found, partial(_pause, screen))


def _pause(screen: Screen) -> bool:
    """Whether to pause again."""
    screen.say("Enter for the next round, or q and Enter for all the rest.", "dim")
    screen.stream.flush()
    answer = sys.stdin.readline()
    return bool(answer) and answer.strip().lower() != "q"


@command("reading", "recap", "recap", "recap 2 --markdown", "recap --referee --html evening.html")
@click.argument("session", nargs=-1, metavar="[SESSION]", type=params.TEXT)
@MARKDOWN
@HTML
@LIST
@PLAYER
@REFEREE
def recap(
    workspace: Workspace,
    session: Sequence[str],
    markdown: bool,
    html: Path | None,
    listing: bool,
    player: str | None,
    referee: bool,
) -> Answer[recap_view.Recap] | Answer[chapters.Sessions]:
    """Sum up an evening: the last, or one by number or title."""
    book = workspace.current()
    history = book.history()
    if listing:
        return Answer(chapters.Sessions(chapters.listed(history, "session")), replay_view.draw_contents)
    whole = chapters.WHOLE_CAMPAIGN
    chapter = (
        chapters.find(history, "session", " ".join(session)) if session or book.today().sessions else whole
    )
    players = reader_of(book, player, referee, markdown or html is not None)
    played, calendar = evening(history, chapter, players), history.calendar()
    found = recap_view.recap(played, calendar)
    if markdown:
        found.markdown = recap_view.markdown(played, calendar)
    if html is None:
        return Answer(found, recap_view.draw)
    from ledger.views.html.pages import recap_page

    wrote = write_page(html, recap_page(played, calendar), players)
    return Answer(found, recap_view.draw if markdown else wrote)
