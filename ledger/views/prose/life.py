"""A character's life in words."""

from ledger.dates import date_text
from ledger.queries.life import Happening, Life
from ledger.views.prose import in_words
from ledger.views.prose.phrases import phrase
from ledger.views.prose.wording import counted, listing, opening, sentence
from projections.engine.calendar import Calendar
from projections.engine.clock import day_of


def subtitle(story: Life, calendar: Calendar | None) -> str:
    who = story.who
    facts = [
        who.level and who.kind != "monster" and f"level {who.level}",
        who.played_by and f"played by {who.played_by}",
        who.follows and f"follows {who.follows}",
        f"{'left the roster on' if story.retired else 'as of'} {date_text(who.day, calendar)}",
    ]
    return opening("; ".join(each for each in facts if isinstance(each, str) and each))


def record(story: Life) -> str:
    counts = [
        counted(len(story.fights), "fight"),
        f"{counted(story.blows_dealt, 'blow')} dealt",
        f"{story.blows_taken:,} taken",
        counted(story.falls, "fall"),
    ]
    return f"{listing(counts)}."


def happening(told: Happening, calendar: Calendar | None) -> tuple[str, str]:
    """Its day, and what it was."""
    step = in_words.step(told.step)
    return opening(date_text(day_of(step.clock), calendar)), sentence(opening(phrase(step, calendar)))
