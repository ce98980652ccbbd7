"""What a line of talk comes to."""

from dataclasses import dataclass, field
from typing import Literal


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
