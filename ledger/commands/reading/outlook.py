"""Looking ahead: `forecast` and `board`."""

from collections.abc import Sequence

import click

from ledger.book.dates import read_day
from ledger.commands.core import params
from ledger.commands.core.command import command
from ledger.commands.core.workspace import Workspace
from ledger.commands.reading.options import MARKDOWN, PLAYER, REFEREE, reader_of
from ledger.commands.story.lengths import within_one_step
from ledger.dates import date_text
from ledger.errors import Refusal
from ledger.queries import board as board_query
from ledger.queries import forecast as forecast_query
from ledger.views import board as board_view
from ledger.views import forecast as forecast_view
from ledger.views.answer import Answer
from projections.engine.clock import day_of
from projections.rules.catching_up import earliest_clock


@command("reading", "forecast", "forecast", "forecast Bran")
@click.argument("named", nargs=-1, metavar="[NAME]...", type=params.NAME)
def forecast(workspace: Workspace, named: Sequence[str]) -> Answer[forecast_query.Forecast]:
    """Show when the wounded will mend, resting and not."""
    return Answer(forecast_query.forecast(workspace.current().today(), named), forecast_view.draw)


@command("reading", "board", "board", 'board --on "day 40"', "board --markdown")
@click.option("--on", type=params.DATE, help="As they would stand after resting until then.")
@MARKDOWN
@PLAYER
@REFEREE
def board(
    workspace: Workspace, on: str | None, markdown: bool, player: str | None, referee: bool
) -> Answer[board_query.Board]:
    """Show who is free from when, and when they will be fit."""
    book = workspace.current()
    today, history, day = book.today(), book.history(), None
    if on is not None:
        earliest = earliest_clock(today)
        day = read_day(on, history, today.rules, earliest, ahead=True)
        if day < day_of(earliest):
            raise Refusal(
                f"everyone is past {date_text(day, history.calendar())} already",
                "`status --all --at` looks back.",
            )
        within_one_step(day - day_of(earliest))
    found = board_query.board(book.head, today, day, reader_of(book, player, referee, markdown))
    if markdown:
        found.markdown = board_view.markdown(found, book.calendar())
    return Answer(found, board_view.draw)
