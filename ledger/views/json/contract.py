"""What --json prints and the Python API returns. Fields are added, and never renamed or taken away.

docs/schema.json is made from these by tools/write_schema.py. Null stands for what players may not see.
"""

from typing import Any, Literal

from msgspec import Struct

from ledger.queries.almanac import Almanac
from ledger.queries.bestiaries import Bestiaries
from ledger.queries.odds import Odds
from ledger.queries.replay import Replay
from ledger.queries.result import Inline, Time
from ledger.queries.review import Review
from ledger.queries.status import Status
from projections.queries.standing import Standing


class Change(Struct):
    name: str
    before: Standing | None
    after: Standing | None


class Finding(Struct):
    kind: str
    entry: int
    problem: str


class Recorded(Struct, omit_defaults=True):
    """A correction adds `changes` and `findings`, `new` adds `file`, and table talk `read_as`."""

    entry: int
    recorded: bool
    clock: Time
    told: list[str]
    creatures: list[Standing]
    changes: list[Change] | None = None
    findings: list[Finding] | None = None
    file: str | None = None
    read_as: str | None = None


class WhatIf(Struct):
    changes: list[Change]
    findings: list[Finding]
    creatures: list[Standing]


class Rules(Struct, omit_defaults=True):
    """`rules` has every option. `house` has the records' keys that differ from the games' own."""

    rules: dict[str, str]
    preset: str
    house: dict[str, dict[str, dict[str, Any]]]
    toml: str | None = None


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


class Demo(Struct):
    status: Inline[Status]
    file: str
    replay: Replay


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
    "demo": (Demo,),
    "new": (Recorded,),
    "rules": (Rules, Recorded),
    "calendar": (Almanac, Recorded),
    "bestiary": (Bestiaries, Recorded),
    "play": (Played,),
    "serve": (Serving,),
    "odds": (Odds,),
    "review": (Review,),
    "whatif": (WhatIf,),
    "verify": (Audit,),
    "run": (NotesRun,),
    "export": (ExportedNotes, ExportedEvents, Copied),
    "publish": (Published,),
    "backup": (Copied,),
    "rebuild": (Rebuilt,),
}
