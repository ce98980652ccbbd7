"""Loose ends, and what a correction would change."""

from itertools import groupby
from operator import attrgetter

from ledger.book.differences import Differences
from ledger.queries.review import Review
from ledger.views.medium import Medium
from ledger.views.prose.changes import KINDS, describe
from ledger.views.prose.wording import counted, opening, sentence


def draw_whatif(out: Medium, found: Differences) -> None:
    out.say("If so, today:", "bold")
    for text, tone in describe(found, out.calendar):
        out.say(text, tone, "  ")
    out.say("Nothing was recorded.", "dim")


def draw(out: Medium, review: Review) -> None:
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
            out.say(opening(sentence(each.problem)) if item.keep else sentence(each.problem), lead="  ")
        out.say(
            f"ledger {item.command}", "cyan", "  Strike it: " if item.keep else "  Settle it: ", wrap=False
        )
        if item.keep:
            out.say(f"ledger {item.keep}", "cyan", "  Let it stand: ", wrap=False)
