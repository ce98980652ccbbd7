"""What a correction changed today, creature by creature, and the loose ends that it leaves."""

from collections.abc import Sequence

from ledger.book.differences import Differences, latest_name
from ledger.queries.review import newly_owed
from ledger.views.prose.summary import in_brief
from projections.engine.clock import moment
from projections.queries.standing import FIELDS, Standing, as_typed

MOST_FINDINGS = 10
KINDS = {
    "stranded": "is stranded",
    "untrue": "is no longer true",
    "undrawn": "is held back",
    "unsaved": "has lost its save",
    "doubtful": "is doubtful",
    "owed": "leaves a save owed",
}
SETTLED = {
    "stranded": "stranded",
    "untrue": "a failed check",
    "undrawn": "held back",
    "unsaved": "short of a save",
    "doubtful": "doubtful",
}
LABELS = {
    "death_floor": "death floor",
    "hp": "HP",
    "temp_hp": "temporary HP",
    "max_hp": "maximum HP",
    "dies_in": "rounds to live",
    "hit_dice": "hit dice",
}


def describe(found: Differences) -> list[tuple[str, str]]:
    """Each line with its tone."""
    lines = [(_creature_line(before, after), "") for before, after in found.creatures]
    if found.before.clock != found.after.clock:
        lines.append((f"The clock: {moment(found.before.clock)} -> {moment(found.after.clock)}.", ""))
    if found.before.rules != found.after.rules:
        lines.append((f"The rules: {found.before.rules.spelled()} -> {found.after.rules.spelled()}.", ""))
    lines = lines or [("Nobody stands any differently.", "")]
    lines += [(f"Entry {item.entry}: {item.problem}.", "yellow") for item in newly_owed(found)]
    lines += _capped(
        [f"Entry {each.entry} {KINDS[each.kind]}: {each.reason}." for each in found.arisen], "yellow"
    )
    if doubted := sorted({each.entry for each in found.arisen if each.kind == "doubtful"}):
        numbers = " ".join(map(str, doubted[:MOST_FINDINGS]))
        lines.append((f"To strike: void {numbers} --why TEXT. To let stand: uphold {numbers}", "cyan"))
    lines += _capped(
        [f"Entry {each.entry} is no longer {SETTLED[each.kind]}." for each in found.settled], "green"
    )
    return lines


def _capped(texts: Sequence[str], tone: str) -> list[tuple[str, str]]:
    more = [f"...and {len(texts) - MOST_FINDINGS:,} more."] * (len(texts) > MOST_FINDINGS)
    return [(text, tone) for text in (*texts[:MOST_FINDINGS], *more)]


def _creature_line(before: Standing | None, after: Standing | None) -> str:
    name = latest_name(before, after)
    if after is None:
        return f"{name}: no longer on the roster."
    if before is None:
        return f"{name}: on the roster, {in_brief(after)}."
    differing = [
        f"{LABELS.get(field, field)} {as_typed(was)} -> {as_typed(now)}"
        for field in (*FIELDS, "death_floor")
        if (was := getattr(before, field)) != (now := getattr(after, field))
    ]
    return f"{name}: {'; '.join(differing)}." if differing else f"{name}: now {in_brief(after)}."
