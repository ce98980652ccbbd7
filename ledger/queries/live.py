"""What the screens show now: how everyone stands, and what has just happened."""

from collections import Counter
from dataclasses import dataclass

from ledger.book.book import Book
from ledger.book.groups import mark_in, to_undo
from ledger.book.history import History
from ledger.book.previews import Seen
from ledger.queries.player_view import PlayerView
from ledger.queries.review import count_loose_ends
from ledger.queries.typed_lines import abridged
from projections.engine import trace as tr
from projections.engine.state import State
from projections.fold import play
from projections.queries.standing import Standing, standing
from projections.rulebook.rulebook import is_of_class

RECENT_ENTRIES = 60
# How far back a wound is sought, so that a screen costs the same in any campaign.
WOUND_ENTRIES = 600


@dataclass(frozen=True)
class Live:
    """Worked out once for each entry, and then filtered for each screen. `state` is not to be changed."""

    seen: Seen
    state: State
    standings: dict[str, Standing]
    steps: list[tr.Step]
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


def live(book: Book) -> Live:
    history, state = book.history(), book.today()
    place = history.timeline.place
    recent, earliest = (
        _recorded_in_place(history, book.head - back) for back in (RECENT_ENTRIES, WOUND_ENTRIES)
    )
    hurt = [each.hurt_in for each in state.creatures.values() if each.sheet.kind == "pc" and each.wounds]
    fold, scenes = history.before(max(earliest, min([recent, *hurt], key=place), key=place))
    steps = fold.trace = list[tr.Step]()
    play(fold, scenes)
    return Live(
        Seen.now(book),
        fold.state,
        {who: standing(fold.state, each) for who, each in fold.state.creatures.items()},
        steps,
        [step for step in steps if place(step.entry) >= place(recent)],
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


def wounded_parts(now: Live, players: PlayerView, who: Standing) -> Counter[str]:
    """Blows by part, since last whole. For one whose HP are hidden, since they last held no card."""
    parts: Counter[str] = Counter()
    for step in players.steps(each for each in now.steps if each.who in (who.id, "")):
        if isinstance(step, tr.Struck) and step.location:
            parts[step.location] += 1
        gave_back = isinstance(step, tr.CardChanged) and step.card is None
        if gave_back if who.secret else step.hp is not None and step.hp == step.max_hp:
            parts.clear()
    is_hurt = who.card if who.secret else who.hp != who.max_hp
    return parts if is_hurt else Counter()
