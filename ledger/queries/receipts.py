"""What the commands that work with files have done."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct

from ledger.store.log import Log

if TYPE_CHECKING:
    from ledger.store.site import Changes


@dataclass(frozen=True)
class NotesRun:
    name: str
    first: int
    last: int
    dry_run: bool
    # Lines that an earlier run recorded.
    skipped: int = 0
    remarks: tuple[str, ...] = ()

    @property
    def entries(self) -> int:
        return self.last - self.first + 1


@dataclass(frozen=True)
class Export:
    """The log up to `entry`, read only as it is written out."""

    log: Log
    entry: int
    form: str


@dataclass(frozen=True)
class Copied:
    entry: int
    file: Path


class PutBack(Struct):
    """`file` now stands as `campaign`. `kept` stood there, with `left_behind` entries that it lacks."""

    entry: int
    file: str
    campaign: str
    kept: str | None
    left_behind: int | None


class LostEntry(Struct):
    entry: int
    line: str


class Salvaged(Struct):
    """`missing` entries came after the last that could be read."""

    entry: int
    file: str
    lost: list[LostEntry]
    missing: int


@dataclass(frozen=True)
class Published:
    """`holds_campaign` is true where the campaign's own file lies within the folder."""

    entry: int
    folder: Path
    seal: str
    changes: "Changes"
    holds_campaign: bool


@dataclass(frozen=True)
class Rebuilt:
    snapshots: int


@dataclass(frozen=True)
class Played:
    entry: int


@dataclass(frozen=True)
class Serving:
    """`shared_on` are the addresses at which other devices can reach it."""

    referee: str
    table: str
    players: dict[str, str]
    shared_on: list[str]
