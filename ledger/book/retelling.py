"""Many corrections made in one walk through the story, each where the ones before it have left things."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from msgspec import structs

from ledger.book.book import Book, refuse_if_impossible
from ledger.book.draft import Draft
from ledger.book.history import History
from ledger.book.roller import Roller
from ledger.errors import Refusal
from ledger.store import lineage
from projections.engine.context import Fold
from projections.engine.events import CardReplaced, Event, Purchase, Voided, named_in
from projections.engine.settlement import Settlement
from projections.engine.state import name_key
from projections.engine.timeline import Events, Scene, Timeline
from projections.fold import play
from projections.references import first_name_of

# A late card or spend plays the story again from a copy of the state, which is taken this often.
COPIED_EVERY = 40


def reaching_back(events: Events) -> list[CardReplaced | Purchase]:
    return [each for each in events if isinstance(each, CardReplaced | Purchase)]


class Retelling:
    """It starts before the entry `first`. Those that are `awaited` are played only when they are told."""

    def __init__(self, book: Book, first: int, awaited: Collection[int]) -> None:
        self.book, self.awaited = book, set(awaited)
        self.pending: dict[int, Events] = {}
        self._lines: dict[int, tuple[str, str | None]] = {}
        self._base = self._history = story = book.history()
        rewriting = (entry for entry in awaited if entry in story.timeline.corrections)
        late = {entry: events for entry in rewriting if (events := reaching_back(story.wording(entry)))}
        if late:
            # Until its own line is reached, a blow has not had its late card or spend.
            story = story.with_correction([Voided(min(late), others=tuple(late))])
        starts = [first, *(each.entry for events in late.values() for each in events)]
        after, self._fold = story.checkpoint(min(story.timeline.place(each)[0] for each in starts) - 1)
        self._scenes = [scene for scene in story.scenes(after) if scene.entry <= book.head]
        self._places = {scene.entry: at for at, scene in enumerate(self._scenes)}
        self._next = 0
        self._played: list[Scene] = []
        self._copies = [self._fold.state.copy()]
        self._drawn: list[Event] = []
        self._dice = Roller(book.today().seed, book.head + 1)
        self.reach(first)

    @property
    def next_entry(self) -> int:
        return self._base.head + len(self.pending) + 1

    def history(self) -> History:
        if self._history.head != self.next_entry - 1:
            base = self._base
            timeline = Timeline(self.pending, (), base.timeline.between, base.head)
            self._history = replace(
                base, timeline=timeline, head=self.next_entry - 1, pending={**self.pending}
            )
        return self._history

    def draft(self, entry: int, earlier: Events = ()) -> Draft:
        return Draft(
            self.history,
            self._fold.state,
            entry,
            Roller(self._fold.state.seed, self.next_entry),
            self.book.files,
            earlier,
        )

    def is_ahead(self, entry: int) -> bool:
        return self._places.get(entry, -1) >= self._next

    def upcoming(self) -> Scene | None:
        return self._scenes[self._next] if self._next < len(self._scenes) else None

    def here(self) -> tuple[int, bool]:
        """The entry that an insertion or a move would stand beside, and whether before it."""
        scene = self.upcoming() or self._scenes[-1]
        return self._base.timeline.moved_by.get(scene.entry, scene.entry), self.upcoming() is not None

    def reach(self, entry: int) -> None:
        self._go_to(self._places.get(entry, 0))

    def leave_behind(self, entry: int) -> None:
        self._go_to(self._places.get(entry, -1) + 1)

    def _go_to(self, place: int) -> None:
        while self._next < place:
            scene = self._scenes[self._next]
            self._next += 1
            if scene.entry not in self.awaited:
                self._play(scene)

    def tell(self, entry: int, events: Events, draft: Draft | None) -> None:
        """Plays an entry here, as these events. With the draft that wrote them, it refuses the impossible."""
        scene = self._scenes[self._places[entry]] if entry in self._places else Scene(entry, (), ())
        if draft and entry in self._places:
            self._require_no_namesake(entry, self._base.wording(entry), events)
        for late in reaching_back(events):
            self._hand_back(entry, late)
        self._fold.findings.clear()
        self._fold.typed = entry if draft else 0
        self._play(structs.replace(scene, events=events, answers=(*scene.answers, *events)))
        self._fold.typed = 0
        if draft:
            refuse_if_impossible(self._fold.findings, entry, draft)

    def _require_no_namesake(self, entry: int, earlier: Events, events: Events) -> None:
        """Notes from before a merge use names that may since have gone to the other copy's creatures."""
        state, was, now = self._fold.state, named_in(earlier), named_in(events)
        for who in sorted((was - now) & state.creatures.keys()):
            name, log = first_name_of(who), self.book.log
            if state.ids_by_name.get(name_key(name)) in now - was and any(
                entry in merge.entries for _, merge in lineage.merges(log, entry, self._base.head)
            ):
                own = state.creatures[who].name
                raise Refusal(
                    f"the {name} of entry {entry} has been {own} since a merge, and {name} is now another",
                    f"Write {own} for it in the file.",
                )

    def _hand_back(self, entry: int, late: CardReplaced | Purchase) -> None:
        played, patch = self._played, Settlement({entry: [late]}).patches[late.entry]
        at = next((at for at in reversed(range(len(played))) if played[at].entry == late.entry), None)
        if at is None:
            if isinstance(late, CardReplaced):
                self._fold.state.creatures[late.who].awaited[entry] = ""
            return
        scene = played[at]
        played[at] = structs.replace(
            scene,
            answers=(*scene.answers, *patch.answers),
            draws=(*scene.draws, *patch.draws),
            purchases=(*scene.purchases, *patch.purchases),
        )
        copy = at // COPIED_EVERY
        again = played[copy * COPIED_EVERY :]
        del played[copy * COPIED_EVERY :], self._copies[copy + 1 :]
        self._fold = Fold(self._copies[copy].copy())
        for each in again:
            self._play(each)

    def _play(self, scene: Scene) -> None:
        fold = self._fold
        fold.dice = self._dice
        play(fold, (scene,))
        if fold.drawn:
            scene = structs.replace(scene, answers=(*scene.answers, *fold.drawn))
            self._drawn += fold.drawn
            fold.drawn = []
        self._played.append(scene)
        if len(self._played) % COPIED_EVERY == 0:
            self._copies.append(fold.state.copy())

    def correct(self, line: str, read_as: str, events: Sequence[Event]) -> None:
        self._lines[self.next_entry] = (line, None if read_as == line else read_as)
        self.pending[self.next_entry] = events

    def needs_dice(self) -> bool:
        """Whether the new story, played to its end, takes a card or a roll that nobody has made."""
        self._go_to(len(self._scenes))
        return bool(self._drawn)

    def record(self) -> None:
        """The last correction carries all the cards and dice that the new story turned out to need."""
        if not self.pending:
            return
        self._go_to(len(self._scenes))
        last = self.next_entry - 1
        for entry, events in self.pending.items():
            self.book.log.append(
                entry, *self._lines[entry], [*events, *(self._drawn if entry == last else ())]
            )
        self.book.catch_up()
