"""A result is a Struct whose fields are its JSON. These say how a field differs there.

After a change to a result, run tools/write_schema.py. A field may be added, but never renamed or taken away.
"""

from typing import Annotated, TypeVar

from projections.engine.trace import Step

T = TypeVar("T")

# Kept for drawing, and left out.
Internal = Annotated[T, "internal"]
# Its fields stand among the result's own.
Inline = Annotated[T, "inline"]
# Rounds since the campaign began, given as a clock with its date.
Time = Annotated[int, "time"]
# Given twice, as `told` and as `events`.
Steps = Annotated[list[Step], "steps", "inline"]
