"""Telling it again: `replay` and `recap`."""

import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import click

from ledger.commands.core import params
from ledger.commands.core.command import command
from ledger.commands.core.workspace import Workspace
from ledger.commands.reading.options import PLAYER, player_view_for
from ledger.errors import Refusal
from ledger.queries import chapters
from ledger.queries import replay as replaying
from ledger.queries.evening import evening
from ledger.store import files
from ledger.views import recap as recap_view
from ledger.views import replay as replay_view
from ledger.views.answer import Answer
from ledger.views.terminal.screen import Screen

# The pages of every release end with it.
OWN_FOOTER = b'<footer class="quiet">Kept with campaign-ledger</footer>'

HTML = click.option("--html", type=params.FILE, help="Write one self-contained web page.")
LIST = click.option("--list", "listing", is_flag=True, help="List them all.")


def _is_own_page(path: Path) -> bool:
    with path.open("rb") as page:
        return page.read(15) == b"<!doctype html>" and OWN_FOOTER in page.read()


def _write_page(path: Path, page: str) -> Callable[[Screen, object], None]:
    """Returns what to draw in place of the result."""
    with files.explained(path):
        files.require_safe_name(path)
        if path.is_file() and path.stat().st_size and not _is_own_page(path):
            raise Refusal(
                f"{path} already exists and is no web page that the ledger made",
                "Choose another name, or delete that file first.",
            )
        path.write_text(page, encoding="utf-8")
    return lambda screen, _: screen.say(f"Wrote {path}. It opens in any browser, and needs no connection.")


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
) -> Answer[replaying.Replay] | Answer[chapters.Fights]:
    """Replay a fight: the last, or one by number or title."""
    book = workspace.current()
    history = book.history()
    if listing:
        return Answer(chapters.Fights(chapters.listed(history, "fight")), replay_view.draw_contents)
    found = replaying.replay(
        history, chapters.find(history, "fight", " ".join(fight)), player_view_for(book, player)
    )
    if html is None:
        return Answer(found, _draw_stepping if step else replay_view.draw)
    from ledger.views.html.pages import replay_page

    return Answer(found, _write_page(html, replay_page(found, history.calendar())))


def _draw_stepping(screen: Screen, found: replaying.Replay) -> None:
    replay_view.draw(screen, found, partial(_pause, screen))


def _pause(screen: Screen) -> bool:
    """Whether to pause again."""
    screen.say("Enter for the next round, or q and Enter for all the rest.", "dim")
    screen.stream.flush()
    answer = sys.stdin.readline()
    return bool(answer) and answer.strip().lower() != "q"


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
    played, calendar = evening(history, chapter, player_view_for(book, player)), history.calendar()
    found = recap_view.recap(played, calendar)
    if markdown:
        found.markdown = recap_view.markdown(played, calendar)
    if html is None:
        return Answer(found, recap_view.draw)
    from ledger.views.html.pages import recap_page

    wrote = _write_page(html, recap_page(played, calendar))
    return Answer(found, recap_view.draw if markdown else wrote)
