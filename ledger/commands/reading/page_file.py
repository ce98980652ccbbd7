"""`--html FILE`: writing a page, over nothing but another of the ledger's own."""

from collections.abc import Callable
from pathlib import Path

import click

from ledger.commands.core import params
from ledger.errors import Refusal
from ledger.queries.player_view import PlayerView
from ledger.store import files
from ledger.views.terminal.screen import Screen

# The pages of every release end with it.
OWN_FOOTER = b'<footer class="quiet">Kept with campaign-ledger</footer>'

HTML = click.option("--html", type=params.FILE, help="Write the players' view as one web page.")


def _is_own_page(path: Path) -> bool:
    with path.open("rb") as page:
        return page.read(15) == b"<!doctype html>" and OWN_FOOTER in page.read()


def write_page(path: Path, page: str, players: PlayerView | None) -> Callable[[Screen, object], None]:
    """Returns what to draw in place of the result."""
    with files.explained(path):
        files.require_safe_name(path)
        if not players:
            files.require_unpublished(path)
        if path.is_file() and path.stat().st_size and not _is_own_page(path):
            raise Refusal(
                f"{path} already exists and is no web page that the ledger made",
                "Choose another name, or delete that file first.",
            )
        if path.is_file() and path.stat().st_nlink > 1:
            # Its other name may be a published one.
            path.resolve().unlink()
        path.write_text(page, encoding="utf-8")
    view = (
        "It is the players' view; --referee gives the whole."
        if players
        else "It holds your notes and secrets, so keep it from the players."
    )
    return lambda screen, _: screen.say_each(
        [f"Wrote {path}. It opens in any browser, and needs no connection.", view]
    )
