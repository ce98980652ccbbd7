"""Amendments that follow one another in notes, tried in one walk through the story and not in one each."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ledger.book.book import REWRITING, Book
from ledger.book.draft import Draft, Request
from ledger.book.retelling import Retelling
from ledger.book.roller import Roller, own_rolls
from ledger.errors import Refusal
from projections.engine.findings import TooManyTicks


@dataclass(slots=True)
class _Walking(Draft):
    """It has reached the entry to be amended, and so need not play the story up to it."""

    walk: Retelling | None = None

    def in_place_of(self, entry: int) -> Draft:
        assert self.walk
        earlier = self.history().wording(entry)
        self.roller.kept = own_rolls(earlier)
        return replace(self.walk.draft(entry, earlier), roller=self.roller)


def record(book: Book, amendments: Sequence[tuple[int, Request]]) -> bool:
    """Each gives a new line to another entry, and they are in the story's order.

    False, with nothing recorded, if one is refused, does more than that, or makes the ledger draw a card
    or roll: those belong with the very correction that needs them.
    """
    history, seed = book.history(), book.today().seed
    targets = [target for target, _ in amendments]
    if any(each in history.timeline.corrections or each in history.timeline.struck_by for each in targets):
        return False
    try:
        walk = Retelling(book, targets[0], targets)
        for target, request in amendments:
            walk.reach(target)
            roller = Roller(seed, walk.next_entry, request.rolled)
            # The amendments before this one leave its entry as it was, so the old history will do.
            draft = _Walking(lambda: history, book.today(), walk.next_entry, roller, book.files, walk=walk)
            events = request.write(draft)
            if draft.parts or any(isinstance(each, REWRITING) for each in events[1:]):
                return False
            walk.tell(target, events[1:], draft)
            walk.correct(draft.kept_line or request.line, draft.kept_line or request.line, events)
        if walk.needs_dice():
            return False
    except (Refusal, TooManyTicks):
        return False
    walk.record()
    # Folding the new story renews its snapshots.
    book.today()
    return True
