"""Steps joined into the lines that a referee reads."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from msgspec.structs import replace

from ledger.views.prose.phrases import phrase
from ledger.views.prose.read_aloud import describe
from ledger.views.prose.wording import listing, sentence
from projections.engine import trace as tr
from projections.engine.calendar import Calendar
from projections.engine.trace import Step

# `why` tells these; after an entry they would bury what matters.
FINE_PRINT = (tr.WeekBegun, tr.NoFurtherCard)
ADDED_UP = (tr.Bled, tr.Mended, tr.DrainReturned, tr.Harmed, tr.EffectHealed, tr.Regenerated)
LATEST_ONLY = (tr.CardChanged, tr.NoHealing, tr.Fell, tr.GotUp, tr.Staunched)
RECURRING = (tr.Shielded, *ADDED_UP, *LATEST_ONLY)
TONES: dict[str, tuple[type[Step], ...]] = {
    "red": (tr.Died, tr.Fell, tr.Collapsed, tr.Bled, tr.StillDying),
    "yellow": (tr.SaveOwed, tr.PassedOver, tr.LevelLost, tr.Suffered, tr.Corrected, tr.Trouble),
    "green": (
        *(tr.CureReceived, tr.Potion, tr.Salve, tr.Mended, tr.EffectHealed),
        *(tr.GotUp, tr.PoolFinished, tr.LivesAgain, tr.RaisedFromDeath, tr.WasBound),
    ),
}


class Line(NamedTuple):
    entry: int
    text: str
    tone: str = ""


def narrate(steps: Iterable[Step], calendar: Calendar | None) -> list[Line]:
    return [
        line
        for _, entry in groupby(steps, attrgetter("entry"))
        for line in _entry_lines(list(entry), calendar)
    ]


def texts(steps: Iterable[Step], calendar: Calendar | None) -> list[str]:
    return [line.text for line in narrate(steps, calendar)]


def _entry_lines(steps: list[Step], calendar: Calendar | None) -> list[Line]:
    rolled = [step for step in steps if isinstance(step, tr.DieRolled) and step.dice]
    retired = [step for step in steps if isinstance(step, tr.Departed)]
    steps = [step for step in steps if not isinstance(step, (*FINE_PRINT, tr.DieRolled, tr.Departed))]
    if any(_is_of_time(step) for step in steps):
        steps = condensed(steps)
    lines = []
    for who, group in groupby(steps, lambda step: "" if isinstance(step, tr.Trouble) else step.who):
        run = list(group)
        if who:
            lines += _creature_lines(run, calendar)
        else:
            lines += [Line(step.entry, _aside(step, calendar), _tone([step])) for step in run]
    if retired:
        lines.append(Line(retired[0].entry, f"Off the roster: {listing([step.name for step in retired])}."))
    if rolled:
        rolls = (f"{step.name}'s {step.question} {step.value} on {step.dice}" for step in rolled)
        lines.append(Line(rolled[0].entry, f"The ledger rolled: {'; '.join(rolls)}.", "dim"))
    return lines


def _is_of_time(step: Step) -> bool:
    return isinstance(step, (tr.TimeWentBy, *ADDED_UP)) and not (
        isinstance(step, tr.Harmed) and not step.condition
    )


def _aside(step: Step, calendar: Calendar | None) -> str:
    return (
        phrase(step, calendar)
        if isinstance(step, tr.Note | tr.Corrected)
        else sentence(phrase(step, calendar))
    )


def _creature_lines(run: Sequence[Step], calendar: Calendar | None) -> list[Line]:
    first, last = run[0], run[-1]
    told = "; ".join(phrase(each, calendar) for each in run)
    changed = any(step.change is not None for step in run) and last.hp is not None
    balance = f" [{last.hp}/{last.max_hp} HP]" if changed else ""
    lines = [Line(first.entry, f"{sentence(f'{first.name} {told}')}{balance}", _tone(run))]
    return lines + [Line(first.entry, f'"{text}"', "italic cyan") for text in described(run)]


def described(run: Sequence[Step]) -> list[str]:
    """A save that is failed once the wound has healed does no harm, so it breaks no bone."""
    harmed = any(isinstance(step, tr.Suffered | tr.Died | tr.NotStacked) for step in run)
    true = (step for step in run if harmed or not isinstance(step, tr.SaveMade) or step.passed or step.house)
    return list(filter(None, map(describe, true)))


def _tone(steps: Sequence[Step]) -> str:
    return next((tone for tone, kinds in TONES.items() if any(isinstance(step, kinds) for step in steps)), "")


def condensed(steps: Sequence[Step]) -> list[Step]:
    """A stretch of time as one line for the clock and one for each creature, with like amounts added."""
    by_creature: dict[str, dict[object, Step]] = {}
    latest: dict[str, Step] = {}
    for index, step in enumerate(steps):
        told = by_creature.setdefault(step.who, {})
        latest[step.who] = step
        merges = isinstance(step, (tr.TimeWentBy, *RECURRING))
        key = (
            (type(step), step.rule if isinstance(step, tr.Mended) else getattr(step, "condition", ""))
            if merges
            else index
        )
        earlier = told.get(key)
        if isinstance(earlier, tr.TimeWentBy) and isinstance(step, tr.TimeWentBy):
            step = replace(earlier, rounds=earlier.rounds + step.rounds)
        elif isinstance(earlier, tr.Shielded) and isinstance(step, tr.Shielded):
            step = replace(step, absorbed=earlier.absorbed + step.absorbed)
        elif earlier and isinstance(step, ADDED_UP):
            step = replace(step, change=(earlier.change or 0) + (step.change or 0))
        elif earlier:
            del told[key]
        told[key] = step
    found = []
    for who, told in by_creature.items():
        if any(isinstance(step, tr.Mended) and step.rule != "herbs" for step in told.values()):
            told.pop((tr.NoHealing, ""), None)
        found += [replace(step, hp=latest[who].hp) for step in told.values()]
    return found
