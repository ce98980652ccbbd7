"""Loose ends, and what a correction would change."""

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
    for item in items:
        screen.say()
        screen.say(
            f"Entry {item.entry} {KINDS[item.kind]}" + (f": {item.line}" if item.line else ""), "yellow"
        )
        screen.say(opening(sentence(item.problem)) if item.keep else sentence(item.problem), lead="  ")
        screen.say(
            f"ledger {item.command}", "cyan", "  Strike it: " if item.keep else "  Settle it: ", wrap=False
        )
        if item.keep:
            screen.say(f"ledger {item.keep}", "cyan", "  Let it stand: ", wrap=False)
