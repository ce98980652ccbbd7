"""Slow work that is kept between commands, in the user's own folder. Losing it costs only time."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar

import click
import msgspec

from ledger.errors import Refusal
from ledger.store import files, snapshots
from ledger.store.log import Log

T = TypeVar("T")


def _code() -> bytes:
    digest = sha256(f"{sys.version} {msgspec.__version__} {snapshots.code_version()}".encode())
    for source in sorted(Path(__file__).parents[1].rglob("*.*")):
        if source.suffix in (".py", ".html", ".css", ".js"):
            digest.update(source.read_bytes())
    return digest.digest()


# Read as the code is loaded, since a server may go on running through an upgrade.
CODE = _code()


def _folder() -> Path:
    return Path(click.get_app_dir("campaign-ledger")) / "cache"


class Kept:
    """One piece of work on one campaign. What other code made, or what is damaged, is as good as absent.

    Nothing is kept for a short campaign, or for one who has turned the `cache` of snapshots off.
    """

    def __init__(self, log: Log, name: str, cache: snapshots.Snapshots | None) -> None:
        self._log, self._name = log, sha256(name.encode()).hexdigest()[:16]
        self._is_used = cache is not None and log.last_entry() >= snapshots.EVERY

    @property
    def _path(self) -> Path:
        # The first entry's hash names the campaign, wherever its file is moved.
        first = sha256(self._log.header(1).hash.encode()).hexdigest()[:32]
        return _folder() / f"{first}-{self._name}.kept"

    def load(self, kind: type[T], hook: Callable[[Any, Any], Any] | None = None) -> T | None:
        if not self._is_used:
            return None
        with suppress(OSError, msgspec.DecodeError):
            stored = self._path.read_bytes()
            if stored[:32] == sha256(CODE + stored[32:]).digest():
                return msgspec.msgpack.decode(stored[32:], type=kind, dec_hook=hook)
        return None

    def save(self, work: object, hook: Callable[[Any], Any] | None = None) -> None:
        """It may hold secrets, so it is for its owner's eyes, and is never put in a published folder."""
        if not self._is_used:
            return
        stored = msgspec.msgpack.encode(work, enc_hook=hook)
        with suppress(OSError, Refusal):
            draft = files.draft_beside(self._path)
            draft.parent.mkdir(parents=True, exist_ok=True)
            try:
                draft.touch(0o600, exist_ok=False)
                draft.write_bytes(sha256(CODE + stored).digest() + stored)
                draft.replace(self._path)
            finally:
                draft.unlink(missing_ok=True)


def forget_within(folder: Path) -> None:
    """For a folder that has come to be published with the user's own inside it."""
    if Path(os.path.realpath(_folder())).is_relative_to(os.path.realpath(folder)):
        for each in _folder().glob("*.kept"):
            each.unlink()
