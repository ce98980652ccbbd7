"""Loose ends, and what a correction would change."""

from itertools import groupby
from operator import attrgetter

from ledger.book.differences import Differences
from ledger.queries.review import Review
from ledger.views.prose.changes import KINDS, describe
from ledger.views.prose.wording import counted, opening, sentence
from ledger.views.terminal.screen import Screen


def draw_whatif(screen: Screen, found: Differences) -> None:
    screen.say("If so, today:", "bold")
    for text, tone in describe(found, screen.calendar):
        screen.say(text, tone, "  ")
    screen.say("Nothing was recorded.", "dim")


def draw(screen: Screen, review: Review) -> None:
    items = review.items
    screen.say(
        f"{counted(len(items), 'thing')} to settle." if items else "Nothing is owed, stranded or untrue.",
        "bold",
    )
    for _, alike in groupby(items, attrgetter("entry", "kind", "command")):
        item, *others = alike
        screen.say()
        screen.say(
            f"Entry {item.entry} {KINDS[item.kind]}" + (f": {item.line}" if item.line else ""), "yellow"
        )
        for each in (item, *others):
            screen.say(opening(sentence(each.problem)) if item.keep else sentence(each.problem), lead="  ")
        screen.say(
            f"ledger {item.command}", "cyan", "  Strike it: " if item.keep else "  Settle it: ", wrap=False
        )
        if item.keep:
            screen.say(f"ledger {item.keep}", "cyan", "  Let it stand: ", wrap=False)
