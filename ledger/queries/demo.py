"""An example campaign, just built."""

from dataclasses import dataclass
from pathlib import Path

from ledger.queries.replay import Replay
from ledger.queries.status import Status


@dataclass(frozen=True)
class Demo:
    file: Path
    status: Status
    replay: Replay
