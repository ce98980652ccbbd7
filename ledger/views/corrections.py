"""What a correction changes, in the story and today, and the loose ends that it leaves."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from typing import Literal

from msgspec import Struct

from ledger.book.differences import Differences, latest_name
from ledger.dates import moment
from ledger.errors import and_more, some_of
from ledger.queries.offers import ROLL
from ledger.queries.result import Inline, Internal
from ledger.queries.review import Review, owed_saves
from ledger.views import story
from ledger.views.medium import Medium
from ledger.views.prose.summary import in_brief
from ledger.views.prose.wording import counted, opening, sentence, span
from projections.engine.calendar import Calendar
from projections.engine.state import State
from projections.queries.standing import FIELDS, Standing, as_typed, standings

MOST_FINDINGS = 10
KINDS = {
    "stranded": "is stranded",
    "untrue": "is no longer true",
    "undrawn": "is held back",
    "unsaved": "has lost its save",
    "doubtful": "is doubtful",
    "owed": "leaves a save owed",
    "unattended": "costs a life",
}
SETTLED = {
    "stranded": "stranded",
    "untrue": "a failed check",
    "undrawn": "held back",
    "unsaved": "short of a save",
    "doubtful": "doubtful",
    "owed": "short of a save",
    "unattended": "fatal",
}
LABELS = {
    "death_floor": "death floor",
    "hp": "HP",
    "temp_hp": "temporary HP",
    "max_hp": "maximum HP",
    "dies_in": "rounds to live",
    "hit_dice": "hit dice",
}


class Change(Struct):
    name: str
    before: Standing | None
    after: Standing | None


class Problem(Struct):
    kind: str
    entry: int
    problem: str


class Turn(Struct):
    """`was` and `now` are the entries in which it happens, before the correction and after."""

    name: str
    what: Literal["death", "fall", "injury", "collapse", "save"]
    was: int | None
    now: int | None


class Consequences(Struct):
    story: list[Turn]
    changes: list[Change]
    findings: list[Problem]
    # Each with its tone, under their headings.
    lines: Internal[list[tuple[str, str]]]


class WhatIf(Struct):
    consequences: Inline[Consequences]
    creatures: list[Standing]


def consequences(found: Differences, calendar: Calendar | None, most: int = MOST_FINDINGS) -> Consequences:
    changes = [
        Change(latest_name(before, after), before, after)
        for before, after in found.creatures
        if any(getattr(before, field, None) != getattr(after, field, None) for field in FIELDS)
    ]
    arisen = [Problem(each.kind, each.entry, each.reason) for each in found.arisen]
    newly_owed = owed_saves(found.after, known=set(owed_saves(found.before)))
    owed = [Problem(each.kind, each.entry, each.reason) for each in newly_owed]
    turns = [
        Turn(each.step.name, each.what, each.was and each.was.step.entry, each.now and each.now.step.entry)
        for each in found.story
    ]
    parts = {
        "In the story:": story.sentences(found.story, most),
        "Today:": _lines(found, owed, calendar, most),
    }
    lines = [
        line
        for heading, part in parts.items()
        if part
        for line in ((heading, "bold"), *((f"  {text}", tone) for text, tone in part))
    ]
    return Consequences(turns, changes, arisen + owed, lines)


def what_if(found: Differences) -> WhatIf:
    return WhatIf(consequences(found, found.after.calendar), standings(found.after))


def _lines(
    found: Differences, owed: Sequence[Problem], calendar: Calendar | None, most: int
) -> list[tuple[str, str]]:
    lines = [(_creature_line(before, after), "") for before, after in found.creatures]
    lines += [(text, "") for text in _clocks(found.before, found.after, calendar)]
    if found.before.rules != found.after.rules:
        lines.append((f"The rules: {found.before.rules.spelled()} -> {found.after.rules.spelled()}.", ""))
    lines = lines or [
        ("Those on the roster end up as they did." if found.story else "Nobody stands any differently.", "")
    ]
    lines += [(f"Entry {item.entry}: {item.problem}.", "yellow") for item in owed]
    lines += _capped(
        [f"Entry {each.entry} {KINDS[each.kind]}: {each.reason}." for each in found.arisen], "yellow", most
    )
    lines += _capped(
        [f"Entry {each.entry} is no longer {SETTLED[each.kind]}." for each in found.settled], "green", most
    )
    return lines


def _clocks(before: State, after: State, calendar: Calendar | None) -> Iterator[str]:
    """Whose clocks moved, and whom that made wait."""
    if not (before.is_open_table or after.is_open_table):
        if before.clock != after.clock:
            yield f"The clock: {moment(before.clock, calendar)} -> {moment(after.clock, calendar)}."
        return
    if before.at_table != after.at_table:
        yield f"At the table: {before.at_table} -> {after.at_table}."
    moved: dict[tuple[int, int], list[str]] = {}
    waited: dict[int, list[str]] = {}
    for who, now in after.creatures.items():
        if was := before.creatures.get(who):
            moved.setdefault((was.clock, now.clock), []).append(now.name)
            waited.setdefault(now.waited_rounds - was.waited_rounds, []).append(now.name)
    for (old, new), names in moved.items():
        if old != new:
            yield f"The clock of {some_of(names)}: {moment(old, calendar)} -> {moment(new, calendar)}."
    for rounds, names in waited.items():
        if rounds:
            yield (
                f"Waiting for others, {span(abs(rounds))} "
                f"{'more' if rounds > 0 else 'less'}: {some_of(names)}."
            )


def _capped(texts: Sequence[str], tone: str, most: int) -> list[tuple[str, str]]:
    return [(text, tone) for text in (*texts[:most], *and_more(len(texts), most))]


def _creature_line(before: Standing | None, after: Standing | None) -> str:
    name = latest_name(before, after)
    if after is None:
        return f"{name}: no longer on the roster."
    if before is None:
        return f"{name}: on the roster, {in_brief(after)}."
    differing = [
        f"{LABELS.get(field, field)} {as_typed(was)} -> {as_typed(now)}"
        for field in (*FIELDS, "death_floor")
        if field != "stock" and (was := getattr(before, field)) != (now := getattr(after, field))
    ]
    had, has = before.stock or {}, after.stock or {}
    differing += [
        f"{thing} {as_typed(had.get(thing))} -> {as_typed(has.get(thing))}"
        for thing in had | has
        if had.get(thing) != has.get(thing)
    ]
    return f"{name}: {'; '.join(differing)}." if differing else f"{name}: now {in_brief(after)}."


def draw_whatif(out: Medium, found: WhatIf) -> None:
    (heading, style), *rest = found.consequences.lines
    out.say(f"If so, {heading.lower()}", style)
    for text, tone in rest:
        out.say(text, tone)
    out.say("Nothing was recorded.", "dim")


def draw_review(out: Medium, review: Review) -> None:
    items = review.items
    out.say(
        f"{counted(len(items), 'thing')} to settle." if items else "Nothing is owed, stranded or untrue.",
        "bold",
    )
    for _, alike in groupby(items, attrgetter("entry", "kind", "command")):
        item, *others = alike
        out.section(
            f"Entry {item.entry} {KINDS[item.kind]}" + (f": {item.line}" if item.line else ""), "yellow"
        )
        for each in (item, *others):
            out.say(opening(sentence(each.problem)), lead="  ")
        for offer in item.offers:
            label = f"{offer.label} (put the {offer.die} for {ROLL})" if offer.die else offer.label
            out.say(f"{label}: ledger {offer.command}", "cyan", "  ", wrap=False)
