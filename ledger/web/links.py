"""The secret in each link. They are kept in the user's own configuration, and never in the campaign."""

import os
import secrets
from hmac import compare_digest
from pathlib import Path
from threading import Lock
from typing import Literal

import click
import msgspec

from ledger.book.book import Book
from ledger.errors import Refusal
from ledger.queries.player_view import PlayerView
from ledger.store import files
from ledger.web.listening import LOOPBACK
from projections.engine.state import State

REFEREE, TABLE = "referee", "table"


class Left(Refusal):
    """The link is sound, but its character is not in the campaign today."""


class _Kept(msgspec.Struct):
    secrets: dict[str, str] = {}
    port: int | None = None
    # The address that the referee chose.
    address: str | None = None
    # Where the links last led. A run without --share leaves the phones' links as they were.
    given: dict[Literal["shared", "local"], tuple[str, int]] = {}


class Links:
    """A link's holder is `referee`, `table` or a character's id."""

    def __init__(self, book: Book) -> None:
        # The first entry's hash names the campaign, wherever its file is moved.
        name = book.log.header(1).hash[:32]
        self._path = Path(click.get_app_dir("campaign-ledger")) / "links" / f"{name}.json"
        self._kept, self._read_as_of = _Kept(), (0, 0)
        self._lock = Lock()

    def _current(self) -> _Kept:
        """Follows the file, which another `serve --renew` may have changed."""
        try:
            found = self._path.stat()
            if (found.st_ino, found.st_mtime_ns) != self._read_as_of:
                self._kept = msgspec.json.decode(self._path.read_bytes(), type=_Kept)
                self._read_as_of = (found.st_ino, found.st_mtime_ns)
        except (FileNotFoundError, NotADirectoryError, msgspec.DecodeError):
            self._kept, self._read_as_of = _Kept(), (0, 0)
        return self._kept

    def _save(self, kept: _Kept) -> None:
        with files.explained(self._path):
            self._path.parent.mkdir(parents=True, exist_ok=True)
            draft = files.draft_beside(self._path)
            with open(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "wb") as file:  # noqa: PTH123
                file.write(msgspec.json.encode(kept))
            draft.replace(self._path)

    def secret_of(self, holder: str) -> str:
        with self._lock:
            kept = self._current()
            if holder not in kept.secrets:
                kept.secrets[holder] = secrets.token_urlsafe(18)
                self._save(kept)
            return kept.secrets[holder]

    def holder_of(self, secret: str) -> str | None:
        with self._lock:
            known = self._current().secrets.items()
            return next(
                (holder for holder, each in known if compare_digest(each.encode(), secret.encode())), None
            )

    def renew(self, holder: str | None) -> None:
        """None renews them all."""
        with self._lock:
            kept = self._current()
            kept.secrets = {
                each: secret for each, secret in kept.secrets.items() if holder not in (None, each)
            }
            self._save(kept)

    @property
    def port(self) -> int | None:
        with self._lock:
            return self._current().port

    def remember_port(self, port: int) -> None:
        with self._lock:
            kept = self._current()
            kept.port = port
            self._save(kept)

    @property
    def address(self) -> str | None:
        with self._lock:
            return self._current().address

    def remember_address(self, address: str) -> None:
        with self._lock:
            kept = self._current()
            kept.address = address
            self._save(kept)

    def give_out(self, address: str, port: int) -> tuple[str, int] | None:
        """Notes where the links lead now, and returns where they led before."""
        kind: Literal["shared", "local"] = "local" if address == LOOPBACK else "shared"
        with self._lock:
            kept = self._current()
            before = kept.given.get(kind, (address, kept.port) if kept.port and not kept.given else None)
            kept.given[kind] = (address, port)
            self._save(kept)
            return before


def characters(state: State) -> dict[str, str]:
    """Those who have a link, by id."""
    return {who: each.name for who, each in state.creatures.items() if each.sheet.kind == "pc"}


def players_view(state: State, holder: str) -> PlayerView:
    """What the table's link, or a character's, may see."""
    if holder != TABLE and holder not in characters(state):
        raise Left("that character has left the campaign")
    return PlayerView.over(state, None if holder == TABLE else holder)
