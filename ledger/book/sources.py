"""The files that a line names. They are read with no lock held, so that the table can play on meanwhile."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from ledger.errors import no_files
from ledger.store import files

T = TypeVar("T")


class Unread(Exception):
    """The line needs a file. Whoever holds the lock lets it go, calls `read`, and begins again."""

    def __init__(self, read: Callable[[], object]) -> None:
        self.read = read


@dataclass(frozen=True, slots=True)
class Sources:
    """Files are sought in `folder` first. With no folder, none may be read."""

    folder: Path | None
    # What has been read for the line in hand. None where there is no lock that could be let go.
    fetched: dict[Hashable, Any] | None = None

    def locate(self, path: Path) -> Path:
        if self.folder is None:
            raise no_files()
        beside = self.folder / path
        return beside if beside.exists() else path

    def read(self, path: Path, reader: Callable[..., T], *how: Hashable) -> T:
        """Gives `reader(the file, its name as typed, *how)`."""
        found, fetched, key = self.locate(path), self.fetched, (path, reader, how)
        files.require_no_campaign(found)
        if fetched is None:
            return reader(found, str(path), *how)
        if key not in fetched:
            raise Unread(lambda: fetched.setdefault(key, reader(found, str(path), *how)))
        result: T = fetched[key]
        return result
