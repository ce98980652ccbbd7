"""What a line of talk comes to."""

from dataclasses import dataclass, field
from typing import Literal

from ledger.errors import Refusal


@dataclass
class Reading:
    """All lines here are strict ones. A miss is among them as a `note`."""

    kind: Literal["read", "note", "unclear"]
    commands: list[str] = field(default_factory=list)
    # The rest is for an unclear line. Each choice is for the whole of it, and the likeliest comes first.
    reason: str = ""
    choices: list[list[str]] = field(default_factory=list)
    # The words that were not understood, and what was understood on either side of them.
    before: list[str] = field(default_factory=list)
    gap: str = ""
    after: list[str] = field(default_factory=list)
    # Words that stand where a creature's name would, but name nobody or several.
    strangers: list[str] = field(default_factory=list)
    # It is a question, a denial, a plan or a near thing.
    is_hedged: bool = False
    # It is plain enough, but the rules or the ledger's own figures are against it.
    refusal: Refusal | None = None
