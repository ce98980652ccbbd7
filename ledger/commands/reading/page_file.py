"""`--html FILE`: writing a page, over nothing but another of the ledger's own."""

from collections.abc import Callable
from pathlib import Path

import click

from ledger.commands.core import params
from ledger.errors import Refusal
from ledger.store import files
from ledger.views.terminal.screen import Screen

# The pages of every release end with it.
OWN_FOOTER = b'<footer class="quiet">Kept with campaign-ledger</footer>'

HTML = click.option("--html", type=params.FILE, help="Write one self-contained web page.")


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
