"""The fold's working context: the state, the entry in hand, its cards and rolls, and the trace."""

from collections.abc import Callable, Sequence
from operator import attrgetter

from projections.engine.events import CardDrawn, Event, Rolled, RulesChanged, TicksRolled
from projections.engine.findings import Finding, Impossible
from projections.engine.state import Creature, State
from projections.engine.timeline import Scene
from projections.engine.trace import (
    DieRolled,
    Step,
    Trouble,
)
from projections.references import first_name_of

CARD = "card"


class Fold:
    """`trace` collects steps when it is a list. `dice`, when given, supplies missing cards and rolls,
    which collect in `drawn`. `pinned` rules hold whatever the log says. `typed` is the entry being
    recorded now, which some guards apply to alone."""

    __slots__ = (
        "changes",
        "dice",
        "drawn",
        "findings",
        "pinned",
        "scene",
        "state",
        "stops_at",
        "ticks",
        "touched",
        "trace",
        "typed",
    )

    def __init__(
        self,
        state: State,
        trace: list[Step] | None = None,
        dice: Callable[[str], int] | None = None,
        pinned: Sequence[RulesChanged] = (),
        typed: int = 0,
    ) -> None:
        self.state = state
        self.trace = trace
        self.dice = dice
        self.pinned = pinned
        self.typed = typed
        self.ticks = self.changes = 0
        # A game time that catching up must not pass, for a look at the middle of an entry.
        self.stops_at: int | None = None
        self.scene = Scene(0, (), ())
        self.findings: list[Finding] = []
        self.drawn: list[Event] = []
        # Those to whom something has happened in the entry in hand.
        self.touched: dict[str, Creature] = {}

    @property
    def typing(self) -> bool:
        return self.scene.entry == self.typed

    def creature(self, who: str) -> Creature:
        try:
            return self.state.creatures[who]
        except KeyError:
            raise Impossible(f"{first_name_of(who)} is not on the roster") from None

    def living(self, who: str) -> Creature:
        creature = self.creature(who)
        if creature.death:
            raise Impossible(
                f"{creature.name} is dead",
                (
                    "Only `raise`, `pool` or `set NAME hp=N --why TEXT` "
                    "raises the dead. If it is a mistake, see `why`."
                ),
            )
        return creature

    def name_of(self, who: str) -> str:
        creature = self.state.creatures.get(who)
        return creature.name if creature else first_name_of(who)

    def is_seen(self, who: str) -> bool:
        """One whom a correction has taken off the roster may have been hidden."""
        return who in self.state.creatures and not self.state.creatures[who].is_hidden

    def house(self, *keys: str) -> tuple[str, ...]:
        """The house rules among these, for a step to carry."""
        return self.state.rules.house(*keys)

    def tell(self, creature: Creature | None, step: Step) -> None:
        """Says what a rule has done. It changes nothing in the state."""
        if creature and not step.IS_TALK:
            self.touched[creature.id] = creature
        if self.trace is None:
            return
        step.entry, step.rule = self.scene.entry, step.rule or step.RULE
        step.clock = creature.clock if creature else self.state.clock
        step.marked = step.unseen and self.state.has_onlookers
        if creature:
            if creature.is_hidden:
                step.unseen, step.marked = True, self.state.marks_hidden(creature)
            step.who, step.name = creature.id, creature.name
            step.hp, step.max_hp = creature.hp, creature.max_hp
            step.secret = self.state.rules.hides_hp(creature.sheet)
        if step.by_id:
            step.by, step.by_unseen = self.name_of(step.by_id), not self.is_seen(step.by_id)
        self.trace.append(step)

    @property
    def steps_told(self) -> int:
        return len(self.trace or ())

    def sort_by_clock(self, since: int) -> None:
        """For steps that were told one creature after another, though their time passed together."""
        if self.trace:
            self.trace[since:] = sorted(self.trace[since:], key=attrgetter("clock"))

    def find(self, kind: str, who: str, reason: str, hint: str = "") -> None:
        self.findings.append(Finding(self.scene.entry, kind, who, reason, hint))
        self.state.findings += 1
        self.state.first_finding_in = self.state.first_finding_in or self.scene.entry
        self.tell(self.state.creatures.get(who), Trouble(kind, reason))

    def card(self, creature: Creature) -> CardDrawn | None:
        """The location card for this entry's blow. The table's latest word wins."""
        found = None
        for event in self.scene.answers:
            if (
                type(event) is CardDrawn
                and event.who == creature.id
                and event.entry == self.scene.entry
                and (found is None or event.drawn_by == "table")
            ):
                found = event
        if found is None:
            if self.dice is None:
                self.find("undrawn", creature.id, f"the blow on {creature.name} needs a location card")
                return None
            found = CardDrawn(self.scene.entry, creature.id, self.dice(CARD), "ledger")
            self.drawn.append(found)
        return found

    def recorded_roll(self, creature: Creature, question: str, dice: str | None = None) -> Rolled | None:
        """The table's latest answer, or else the ledger's own roll of these very dice."""
        found = None
        for event in self.scene.answers:
            if (
                type(event) is Rolled
                and (event.entry, event.who, event.question) == (self.scene.entry, creature.id, question)
                and (event.rolled_by == "table" or (found is None and event.dice == dice))
            ):
                found = event
        return found

    def roll(self, creature: Creature, question: str, dice: str) -> int | None:
        """None when there is no answer and nothing may be rolled: the caller holds its consequence back."""
        found = self.recorded_roll(creature, question, dice)
        if found is None:
            if self.dice is None:
                self.find("undrawn", creature.id, f"{creature.name} needs a roll of {dice} for {question}")
                return None
            found = Rolled(self.scene.entry, creature.id, question, self.dice(dice), "ledger", dice)
            self.drawn.append(found)
        self.tell(creature, DieRolled(question, found.value, found.dice))
        return found.value

    def rolls(self, creature: Creature, question: str, dice: str, count: int) -> list[int] | None:
        """That many results, of which any already stored come first."""
        asked = (self.scene.entry, creature.id, question, dice)
        values = [
            value
            for event in self.scene.answers
            if type(event) is TicksRolled and (event.entry, event.who, event.question, event.dice) == asked
            for value in event.values
        ]
        if len(values) < count:
            if self.dice is None:
                self.find("undrawn", creature.id, f"{creature.name} needs rolls of {dice} for {question}")
                return None
            more = tuple(self.dice(dice) for _ in range(count - len(values)))
            self.drawn.append(TicksRolled(self.scene.entry, creature.id, question, more, dice))
            values += more
        return values[:count]
