"""The options that reading commands share."""

from collections.abc import Callable
from pathlib import Path

import click

from ledger.book import names
from ledger.book.book import Book
from ledger.commands.core import params
from ledger.errors import Refusal, UnknownName
from ledger.queries.player_view import PlayerView
from ledger.store import files
from ledger.views.terminal.screen import Screen

AT = click.option("--at", type=params.MOMENT, help='After entry N, or at a time: "day 3 14:00".')
AS_RECORDED = click.option("--as-recorded", is_flag=True, help="With --at: as the table believed then.")
PLAYER = click.option(
    "--player",
    type=params.NAME,
    is_flag=False,
    flag_value="",
    metavar="[NAME]",
    help="The players' view, or one character's: hidden HP stay hidden.",
)


def player_view_for(book: Book, player: str | None) -> PlayerView | None:
    if player is None:
        return None
    today = book.today()
    found = names.ever_named(book.history(), today, player) if player else [None]
    if len(found) > 1:
        raise UnknownName("--player takes one character", "Give a single name, or none for the whole party.")
    return PlayerView.over(today, found[0])


# The pages of every release end with it.
OWN_FOOTER = b'<footer class="quiet">Kept with campaign-ledger</footer>'

HTML = click.option("--html", type=params.FILE, help="Write one self-contained web page.")
LIST = click.option("--list", "listing", is_flag=True, help="List them all.")


def _is_own_page(path: Path) -> bool:
    with path.open("rb") as page:
        return page.read(15) == b"<!doctype html>" and OWN_FOOTER in page.read()


def write_page(path: Path, page: str) -> Callable[[Screen, object], None]:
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
