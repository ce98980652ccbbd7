"""Where a reading is tried: strict lines are played on a copy of the state, and nothing is recorded."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from ledger.book.book import REWRITING, refuse_if_impossible
from ledger.book.draft import Draft
from ledger.book.roller import Roller
from ledger.commands.core import grammar
from ledger.errors import some_of
from ledger.parsing.talk.deeds import TIMES, UNTOLD, Deed
from ledger.parsing.talk.table import Named
from ledger.store import snapshots
from projections.engine.context import Fold
from projections.engine.state import Creature, State
from projections.engine.timeline import Scene
from projections.engine.trace import Step
from projections.fold import play

T = TypeVar("T")
Words = tuple[str, ...]


class Unclear(Exception):
    """A deed for which there is nothing to offer."""


class Disagreement(Unclear):
    """The line is plain, and says what the ledger does not."""


def option(name: str, value: object) -> Words:
    return (f"--{name}", str(value)) if value else ()


class Stage:
    """Where the line leaves a choice, `picks` says which to take at each, and the first once they run out."""

    def __init__(self, draft: Draft, is_page: bool, anyway: bool = False, picks: Sequence[int] = ()) -> None:
        self.draft, self.is_page, self.anyway = draft, is_page, anyway
        self.state: State = draft.state
        self.lines: list[Words] = []
        self.steps: list[Step] = []
        self.doubts: list[str] = []
        self.picks, self.widths = list(picks), list[int]()
        self.has_waited = self.is_later = False
        # By creature, the last amount that was worked out from a total.
        self.told_by_totals: dict[str, str] = {}
        self.is_borne_out = self.is_contradicted = False

    def do(self, *words: str) -> None:
        """Refuses what the rules would."""
        if words[0] in TIMES:
            words = (*words, *["--anyway"] * self.anyway)
        self.has_waited |= words[0] in TIMES
        self.is_later |= words[0] in (*TIMES, "round")
        request = grammar.parse_words(words).request
        assert request
        if self.state is self.draft.state:
            self.state = snapshots.decode(snapshots.encode(self.state)) or State()
        entry = self.draft.entry + len(self.lines)
        roller = Roller(self.state.seed, entry)
        draft = replace(self.draft, state=self.state, entry=entry, roller=roller, remarks=[], sources={})
        events, self.steps = request.write(draft), []
        if events and isinstance(events[0], REWRITING):
            if self.lines:
                self.doubt("luck that is spent on an earlier roll needs a line of its own")
            else:
                self.state = draft.history().with_correction(events).today()
        elif events:
            fold = Fold(self.state, self.steps, roller, typed=entry)
            play(fold, (Scene(entry, events, events),))
            refuse_if_impossible(fold.findings, entry, draft)
        self.lines += [words] if events else []

    def doubt(self, reason: str) -> None:
        self.doubts.append(reason)

    def pick(self, reason: str, options: Sequence[T]) -> T:
        if not options:
            raise Unclear(reason)
        if len(options) == 1:
            return options[0]
        self.doubt(reason)
        self.widths.append(len(options))
        at = len(self.widths) - 1
        return options[self.picks[at] if at < len(self.picks) else 0]

    def all_in(self, named: Named | None) -> list[Creature]:
        return [
            self.state.creatures[who] for who in (named.ids if named else ()) if who in self.state.creatures
        ]

    def named(self, deed: Deed, slot: str = "to") -> list[Creature]:
        """Of several who may be meant, the dead are not."""
        named = deed.names.get(slot)
        if not (named and (found := self.all_in(named))):
            raise Unclear(UNTOLD)
        if not named.one_of:
            return found
        living = [each for each in found if not each.death] or found
        return [self.pick(f"it could be {some_of(each.name for each in living)}", living)]

    def names(self, deed: Deed, slot: str = "to") -> Words:
        return tuple(each.name for each in self.named(deed, slot))

    def one(self, deed: Deed, slot: str = "to") -> Creature:
        first, *others = self.named(deed, slot)
        if others:
            raise Unclear("that needs a line for each of them")
        return first

    def doer(self, deed: Deed) -> Creature | None:
        """None where it is not known which, since no HP rest on that."""
        found = self.all_in(deed.names.get("by"))
        found = [each for each in found if not each.death] or found
        return found[0] if len(found) == 1 else None

    def opponents(self, of: Creature) -> list[Creature]:
        is_foe = of.sheet.kind == "monster"
        return [c for c in self.state.members() if (c.sheet.kind == "monster") != is_foe and not c.death]

    def has_changed(self, creature: Creature) -> bool:
        """In this line."""
        before = self.draft.state.creatures.get(creature.id)
        return not before or before.hp != creature.hp

    def weigh_repeat(self, deed: Deed, who: Creature, amount: str) -> None:
        is_one_more = deed["retold"] and deed.said & {"another", "more", "again", "then"}
        if is_one_more or self.told_by_totals.get(who.id) == amount:
            self.doubt(f"the {amount} may be what the total has told already")

    def figure(self, deed: Deed, slot: str = "n") -> str:
        text = deed[slot]
        if "d" in text.partition(" ")[0] and self.is_page:
            self.doubt(f"the page does not say what {text} came to")
        return text
