"""Reading the lines of a page, one after another."""

from dataclasses import dataclass, field

from ledger.book.draft import Draft
from ledger.commands.core.table_talk import strict_call
from ledger.commands.talk.reading import Reading
from ledger.errors import Refusal


@dataclass
class Listener:
    """It remembers who was last spoken of, so a page needs one of its own, given each line once and in order.

    `names` holds what the referee has explained: from a word, in lower case, to a creature's name.
    """

    names: dict[str, str] = field(default_factory=dict)

    def read(self, line: str, draft: Draft) -> Reading:
        """The line is as it stands on the page. Nothing is recorded, and the draft is left as it was."""
        try:
            return Reading(
                "read", [strict_call(line.split(), Refusal("unread"), lambda: draft).read_as or ""]
            )
        except Refusal as refusal:
            return Reading("unclear", reason=refusal.reason, gap=line)
