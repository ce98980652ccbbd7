"""What --json prints and the Python API returns. Fields are added, and never renamed or taken away.

docs/schema.json is made from these by tools/write_schema.py. Null stands for what players may not see.
"""

from typing import Any, Literal

from msgspec import Struct

from ledger.queries.almanac import Almanac
from ledger.queries.bestiaries import Bestiaries
from ledger.queries.odds import Odds
from ledger.views.recorded import Recorded


class Audit(Struct):
    ok: bool
    entries: int
    seal: str | None
    broken_at: int | None
    fault: str | None
    sealed_entry: int | None
    snapshots_checked: int
    snapshots_ignored: int
    wrong_snapshot: int | None


class NotesRun(Struct):
    entry: int
    entries: int
    recorded: bool
    skipped: int
    remarks: list[str]


class StoredEvent(Struct):
    seq: int
    entry: int
    recorded_at: str
    line: str
    type: str
    data: dict[str, Any]
    hash: str


class ExportedNotes(Struct):
    entry: int
    lines: list[str]


class ExportedEvents(Struct):
    entry: int
    events: list[StoredEvent]


class Copied(Struct):
    entry: int
    file: str


class Published(Struct):
    """`edited` are out of date, and stay since someone changed them. `left_alone` were never the ledger's."""

    entry: int
    folder: str
    seal: str
    written: list[str]
    unchanged: list[str]
    removed: list[str]
    edited: list[str]
    left_alone: list[str]
    holds_campaign: bool


class Rebuilt(Struct):
    snapshots: int


class Played(Struct):
    entry: int


class Serving(Struct):
    referee: str
    table: str
    players: dict[str, str]


class Refused(Struct):
    """Nothing was written. The same words go to standard error."""

    refused: Literal[True]
    reason: str
    hint: str
    details: list[str]


# Any other command records, and answers with Recorded.
ANSWERS: dict[str, tuple[type[Struct], ...]] = {
    "calendar": (Almanac, Recorded),
    "bestiary": (Bestiaries, Recorded),
    "play": (Played,),
    "serve": (Serving,),
    "odds": (Odds,),
    "verify": (Audit,),
    "run": (NotesRun,),
    "export": (ExportedNotes, ExportedEvents, Copied),
    "publish": (Published,),
    "backup": (Copied,),
    "rebuild": (Rebuilt,),
}
