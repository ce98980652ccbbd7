"""An entry in the making."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from msgspec import structs

from ledger.book import names
from ledger.book.dates import read_day
from ledger.book.history import History
from ledger.book.roller import Roll, Roller, own_rolls
from ledger.book.sources import Sources
from ledger.dates import date_text, moment
from ledger.errors import Refusal
from ledger.parsing import words
from projections.engine.dice import Dice
from projections.engine.events import Added, Event, Grouped
from projections.engine.state import Creature, State, name_key
from projections.engine.timeline import Events
from projections.fold import play
from projections.references import creature_id
from projections.rules.parties import whereabouts


@dataclass(slots=True)
class Draft:
    """What a command needs in order to write its events: the state where it will stand, and dice.

    `entry` is the number that its events answer to, and `earlier` what that entry said before, if it
    is being amended. `sources` says which row of a file each new creature came from.
    """

    history: Callable[[], History]
    state: State
    entry: int
    roller: Roller
    files: Sources
    earlier: Events = ()
    # What the log keeps in place of the typed line, where that is only the name of a file of rules.
    kept_line: str | None = None
    remarks: list[str] = field(default_factory=list)
    sources: dict[str, str] = field(default_factory=dict)
    # A line of several actions writes no events, and leaves a request for each of them here.
    parts: list["Request"] = field(default_factory=list)

    def one(self, name: str) -> Creature:
        return names.one(self.state, name)

    def several(self, typed: Sequence[str]) -> list[Creature]:
        return names.several(self.state, typed)

    def at_table(self, typed: Sequence[str]) -> list[Creature]:
        found = self.several(typed)
        for creature in found:
            if creature.party != self.state.at_table:
                raise Refusal(
                    (
                        f"{creature.name} is {whereabouts(creature)}, and this "
                        f"is for {self.state.at_table}, at the table"
                    ),
                    "Use `join`, bring their party to the table with `party`, or use `downtime`.",
                )
        return found

    def require_together(self, one: Creature, other: Creature) -> None:
        if one is other or (one.party and one.party == other.party):
            return
        # A foe goes to the characters, and otherwise the one who is away comes to the table.
        stays, comes = sorted(
            (one, other),
            key=lambda each: (not each.party, not each.is_minded, each.party != self.state.at_table),
        )
        if not stays.party:
            mend = ["join", stays.name, comes.name]
        elif stays.party == self.state.at_table:
            mend = ["join", comes.name]
        else:
            mend = ["party", stays.party, comes.name]
        raise Refusal(
            f"{one.name} is {whereabouts(one)}, and {other.name} is {whereabouts(other)}",
            f"Bring them together first: {words.join(mend)}",
        )

    def day(self, date: str, clock: int) -> int:
        """The next such day from that clock's."""
        return read_day(date, self.history(), self.state.rules, clock, ahead=True)

    def date(self, day: int) -> str:
        return date_text(day, self.history().calendar())

    def moment(self, clock: int) -> str:
        return moment(clock, self.history().calendar())

    def roll(self, amount: Dice, at_least: int = 0) -> tuple[int, str | None]:
        """The number, and the dice if the ledger had to roll them."""
        if not amount.terms:
            return amount.bonus, None
        return max(at_least, self.roller(str(amount))), str(amount)

    def keeping_identities(self, events: Sequence[Added]) -> list[Added]:
        """An amended `add` keeps its creatures' ids, by name or else by order, for later entries' sake."""
        earlier = {name_key(event.name): event.who for event in self.earlier if isinstance(event, Added)}
        if not earlier:
            return list(events)
        names = {name_key(event.name) for event in events}
        spare = [who for name, who in earlier.items() if name not in names]
        taken = set(earlier.values())
        kept = []
        for event in events:
            who = earlier.get(name_key(event.name)) or (spare.pop(0) if spare else None)
            # The id that its name would give may belong to one that an earlier amendment renamed.
            who = who or (
                creature_id(event.name, self.history().head + 1) if event.who in taken else event.who
            )
            kept.append(structs.replace(event, who=who))
        return kept

    def in_place_of(self, entry: int) -> "Draft":
        history = self.history()
        earlier = history.wording(entry)
        self.roller.kept = own_rolls(earlier)
        return self._moved(history.before(entry)[0].state, entry, earlier)

    def after(self, entry: int) -> "Draft":
        """And after all that has been put there already."""
        history = self.history()
        place = history.timeline.place
        fold, scenes = history.before(entry)
        within = place(entry)[:-1]
        for scene in scenes:
            if place(scene.entry)[: len(within)] != within:
                break
            play(fold, (scene,))
        return self._moved(fold.state, self.entry, ())

    def before(self, entry: int) -> "Draft":
        return self._moved(self.history().before(entry)[0].state, self.entry, ())

    def supposing(self, corrections: Events) -> "Draft":
        """For the rest of an entry that begins with these."""
        supposed = self.history().with_correction(corrections) if corrections else self.history()
        return replace(self, history=lambda: supposed)

    def _moved(self, state: State, entry: int, earlier: Events) -> "Draft":
        return replace(self, state=state, entry=entry, earlier=earlier)


@dataclass(frozen=True, slots=True)
class Request:
    """A recording command, parsed. One that writes no events has nothing to record."""

    line: str
    write: Callable[[Draft], list[Event]]
    rolled: Sequence[Roll] = ()
    dry_run: bool = False
    # It was recorded once before, so it is again, whatever the rules now make of it.
    was_accepted: bool = False
    # The table talk that was typed, where `line` is what it was read as.
    said: str | None = None
    # The write-up that its parts belong to.
    group: Grouped | None = None
