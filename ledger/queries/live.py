"""What the screens show now: how everyone stands, and what has just happened."""

from dataclasses import dataclass

from ledger.book.book import Book
from ledger.book.groups import mark_in, to_undo
from ledger.book.history import History
from ledger.book.previews import Seen
from ledger.queries.lately import Lately
from ledger.queries.review import count_loose_ends
from ledger.queries.typed_lines import abridged
from projections.engine import trace as tr
from projections.engine.state import State
from projections.fold import play
from projections.queries.standing import Standing, standing
from projections.rulebook.rulebook import is_of_class

RECENT_ENTRIES = 60


@dataclass(frozen=True)
class Live:
    """Worked out once for each entry, and then filtered for each screen. `state` is not to be changed."""

    seen: Seen
    state: State
    standings: dict[str, Standing]
    lately: Lately
    recent: list[tr.Step]
    undoes: tuple[list[int], str] | None
    loose_ends: int

    def at_table(self) -> list[Standing]:
        return [each for each in self.standings.values() if each.party == self.state.at_table]

    def offers(self) -> list[tuple[Standing, tr.Price]]:
        """Failed saves that can still be bought."""
        last = {step.who: step for step in self.recent if isinstance(step, tr.SaveMade)}
        return [
            (self.standings[who], step.price)
            for who, step in last.items()
            if step.price and who in self.standings
            for made in self.state.creatures[who].saves[-1:]
            if made.fresh and not made.used_in
        ]

    def cures(self) -> list[tuple[Standing, list[str]]]:
        """Those at the table who can cure, and with what."""
        cures = self.state.rules.all_cures()
        known = [
            (
                each,
                [
                    name
                    for name, cure in cures.items()
                    if is_of_class(self.state.creatures[each.id].sheet, cure.by)
                ],
            )
            for each in self.at_table()
            if each.state == "up"
        ]
        return [each for each in known if each[1]]


def live(book: Book, earlier: Live | None = None) -> Live:
    history, state = book.history(), book.today()
    fold, scenes = history.before(_recorded_in_place(history, book.head - RECENT_ENTRIES))
    steps = fold.trace = list[tr.Step]()
    play(fold, scenes)
    return Live(
        Seen.now(book),
        fold.state,
        {who: standing(fold.state, each) for who, each in fold.state.creatures.items()},
        Lately(history, earlier.lately if earlier else None),
        steps,
        _undoes(history),
        count_loose_ends(history, state),
    )


def _undoes(history: History) -> tuple[list[int], str] | None:
    entries = to_undo(history)
    if entries == [1]:
        return None
    mark = mark_in(history.recorded(entries[0]))
    line = f"the write-up of {mark.page}" if mark and mark.page else history.log.header(entries[0]).line
    return entries, abridged(line)


def _recorded_in_place(history: History, entry: int) -> int:
    while entry > 0 and not history.timeline.is_in_place(entry):
        entry -= 1
    return max(1, entry)
