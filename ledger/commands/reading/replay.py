"""`replay`."""

import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import click

from ledger.commands.core import params
from ledger.commands.core.command import command
from ledger.commands.core.workspace import Workspace
from ledger.commands.reading.options import HTML, LIST, PLAYER, player_view_for, write_page
from ledger.queries import chapters
from ledger.queries import replay as replaying
from ledger.views import replay as replay_view
from ledger.views.answer import Answer
from ledger.views.terminal.screen import Screen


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

    return Answer(found, write_page(html, replay_page(found, history.calendar())))


def _draw_stepping(screen: Screen, found: replaying.Replay) -> None:
    replay_view.draw(screen, found, partial(_pause, screen))


def _pause(screen: Screen) -> bool:
    """Whether to pause again."""
    screen.say("Enter for the next round, or q and Enter for all the rest.", "dim")
    screen.stream.flush()
    answer = sys.stdin.readline()
    return bool(answer) and answer.strip().lower() != "q"
