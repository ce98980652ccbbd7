"""What a correction changed today, creature by creature, and the loose ends that it leaves."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ledger.book.differences import Differences
from ledger.queries.review import Item, owed_saves
from ledger.views.prose.summary import creature_data, in_brief
from ledger.views.prose.wording import counted, sentence
from ledger.views.terminal.screen import Report, Screen
from projections.engine.clock import moment
from projections.engine.findings import Finding
from projections.queries.standing import FIELDS, Standing, as_typed

MOST_FINDINGS = 10
KINDS = {
    "stranded": "is stranded",
    "untrue": "is no longer true",
    "undrawn": "is held back",
    "owed": "leaves a save owed",
}
SETTLED = {"stranded": "stranded", "untrue": "a failed check", "undrawn": "held back"}
LABELS = {
    "floor": "death floor",
    "hp": "HP",
    "max_hp": "maximum HP",
    "dies_in": "rounds to live",
    "hit_dice": "hit dice",
}


class Described(NamedTuple):
    data: dict[str, Any]
    lines: list[tuple[str, str]]


def describe(found: Differences) -> Described:
    lines = [(_creature_line(before, after), "") for before, after in found.creatures]
    if found.before.clock != found.after.clock:
        lines.append((f"The clock: {moment(found.before.clock)} -> {moment(found.after.clock)}.", ""))
    if found.before.rules != found.after.rules:
        lines.append((f"The rules: {found.before.rules.spelled()} -> {found.after.rules.spelled()}.", ""))
    lines = lines or [("Nobody stands any differently.", "")]
    known = {(item.entry, item.problem) for item in owed_saves(found.before)}
    owed = [item for item in owed_saves(found.after) if (item.entry, item.problem) not in known]
    lines += [(f"Entry {item.entry}: {item.problem}.", "yellow") for item in owed]
    lines += _capped(
        [f"Entry {each.entry} {KINDS[each.kind]}: {each.reason}." for each in found.arisen], "yellow"
    )
    lines += _capped(
        [f"Entry {each.entry} is no longer {SETTLED[each.kind]}." for each in found.settled], "green"
    )
    data = {
        "changes": [
            {
                "name": _name(before, after),
                "before": before and creature_data(before),
                "after": after and creature_data(after),
            }
            for before, after in found.creatures
            if not (before and after) or creature_data(before) != creature_data(after)
        ],
        "findings": [
            *map(_finding_data, found.arisen),
            *({"kind": "owed", "entry": each.entry, "problem": each.problem} for each in owed),
        ],
    }
    return Described(data, lines)


def _capped(texts: Sequence[str], tone: str) -> list[tuple[str, str]]:
    more = [f"...and {len(texts) - MOST_FINDINGS:,} more."] * (len(texts) > MOST_FINDINGS)
    return [(text, tone) for text in (*texts[:MOST_FINDINGS], *more)]


def _finding_data(finding: Finding) -> dict[str, Any]:
    return {"kind": finding.kind, "entry": finding.entry, "problem": finding.reason}


def _name(*versions: Standing | None) -> str:
    return [each.name for each in versions if each][-1]


def _creature_line(before: Standing | None, after: Standing | None) -> str:
    name = _name(before, after)
    if after is None:
        return f"{name}: no longer on the roster."
    if before is None:
        return f"{name}: on the roster, {in_brief(after)}."
    differing = [
        f"{LABELS.get(field, field)} {as_typed(was)} -> {as_typed(now)}"
        for field in (*FIELDS, "floor")
        if (was := getattr(before, field)) != (now := getattr(after, field))
    ]
    return f"{name}: {'; '.join(differing)}." if differing else f"{name}: now {in_brief(after)}."


def whatif_report(found: Differences, standings: Sequence[Standing]) -> Report:
    data, lines = describe(found)

    def show(screen: Screen) -> None:
        screen.say("If so, today:", "bold")
        for text, tone in lines:
            screen.say(text, tone, "  ")
        screen.say("Nothing was recorded.", "dim")

    return Report(data | {"creatures": list(map(creature_data, standings))}, show)


def review_report(items: Sequence[Item]) -> Report:
    def show(screen: Screen) -> None:
        screen.say(
            f"{counted(len(items), 'thing')} to settle." if items else "Nothing is owed, stranded or untrue.",
            "bold",
        )
        for item in items:
            screen.say()
            screen.say(
                f"Entry {item.entry} {KINDS[item.kind]}" + (f": {item.line}" if item.line else ""), "yellow"
            )
            screen.say(sentence(item.problem), lead="  ")
            screen.say(f"ledger {item.command}", "cyan", "  Settle it: ", wrap=False)

    return Report({"items": [vars(item) for item in items]}, show, exit_code=1 if items else 0)
