"""When a part of the answer ends, with rest and without: as dates, and in words."""

from collections.abc import Iterator

from msgspec import Struct

from ledger.dates import moment
from ledger.queries.result import Time
from ledger.views.prose.wording import face, opening, span
from projections.engine.calendar import Calendar
from projections.engine.state import Creature, State
from projections.engine.trace import Mended, NoHealing, Step
from projections.queries.endings import LIFE, End, Future, Outcome, Part
from projections.rulebook.tables import FACES

ENDS = {
    "life": "dies",
    "death": "lives again",
    "fall": "over",
    "collapse": "over",
    "drain": "all back",
    "wounds": "full HP",
}


class CardToCome(Struct):
    card: str
    rounds: int
    clock: Time


class Ending(Struct):
    """`rounds` and `clock` are those of its end, or of the death that comes first. For `dying`, the end is
    death. `never` means not by itself, and `too-far` further off than the ledger looks.

    With `on_dice`, this is the worst that an effect's dice can do. It `returns` if an effect brings it back.
    """

    outcome: Outcome
    rounds: int | None
    clock: Time | None
    on_dice: bool
    returns: bool
    cards: list[CardToCome]


class Endings(Struct):
    resting: Ending
    not_resting: Ending


class Futures:
    def __init__(self, state: State, creature: Creature, calendar: Calendar | None) -> None:
        self._now, self._calendar = creature.clock, calendar
        self._alone, *self._if_bound = (
            [Future(state, creature, resting, bound) for resting in (True, False)]
            for bound in ((False, True) if creature.bleeding else (False,))
        )

    def may_die(self) -> bool:
        return any(each.end_of(LIFE).outcome == "ends" for each in self._alone)

    def healing(self) -> list[Step]:
        """The steps of natural healing that are to come, by any course."""
        futures = (each for pair in (self._alone, *self._if_bound) for each in pair)
        return [step for each in futures for step in each.steps if isinstance(step, Mended | NoHealing)]

    def of(self, part: Part) -> tuple[Endings, Endings | None, list[str]]:
        """If nobody acts, if bound now, and both in words."""
        alone = self._endings(self._alone, part)
        told = [opening(line) for line in self._lines(alone, part)]
        if not self._if_bound:
            return alone, None, told
        if_bound = self._endings(self._if_bound[0], part)
        if if_bound != alone:
            told = [f"Unbound, {line}" for line in self._lines(alone, part)]
            told += [f"Bound now, {line}" for line in self._lines(if_bound, part)]
        return alone, if_bound, told

    def _endings(self, futures: list[Future], part: Part) -> Endings:
        return Endings(*(self._dated(each.end_of(part)) for each in futures))

    def _dated(self, end: End) -> Ending:
        cards = [CardToCome(FACES[card] or "", rounds, self._now + rounds) for rounds, card in end.changes]
        clock = None if end.rounds is None else self._now + end.rounds
        return Ending(end.outcome, end.rounds, clock, end.on_dice, end.returns, cards)

    def _lines(self, endings: Endings, part: Part) -> Iterator[str]:
        if endings.resting == endings.not_resting:
            yield f"rest or not: {self._words(endings.resting, part)}."
        else:
            yield f"with rest: {self._words(endings.resting, part)}."
            yield f"without rest: {self._words(endings.not_resting, part)}."

    def _words(self, ending: Ending, part: Part) -> str:
        changes = [
            f"the {face(each.card, FACES.index(each.card))} {self._when(each.rounds)}"
            for each in ending.cards
        ]
        when = self._when(ending.rounds or 0)
        end = {
            "ends": f"{ENDS.get(part.kind, 'gone')} {when}"
            + (", but not for good" if ending.returns else ""),
            "dies-first": f"dies first, {when}",
            "never": "lives" if part == LIFE else "never ends by itself",
            "too-far": "too far off to tell",
        }[ending.outcome]
        return ("waits on the dice; at worst " if ending.on_dice else "") + "; ".join([*changes, end])

    def _when(self, rounds: int) -> str:
        return f"in {span(rounds)} ({moment(self._now + rounds, self._calendar)})" if rounds else "at once"
