"""`calendar`: showing and choosing what the days are called."""

import re
from pathlib import Path
from typing import Any

import click
from msgspec.structs import replace

from ledger.book.draft import Draft
from ledger.commands.core import params
from ledger.commands.core.command import command
from ledger.commands.core.workspace import Workspace
from ledger.dates import date_text
from ledger.errors import Refusal, WrongCall, nearest
from ledger.parsing import dates, values, words
from ledger.parsing.calendars import files, soundness
from ledger.parsing.calendars.parts import GREGORIAN, FoundCalendar
from ledger.queries.almanac import Almanac
from ledger.views import almanac as view
from ledger.views.answer import Answer
from ledger.views.prose.wording import listing
from projections.engine.calendar import Calendar
from projections.engine.clock import day_of
from projections.engine.events import CalendarSet, Event

BUILT_IN = "gregorian"


def _is_more_of_the_date(value: str, word: str) -> bool:
    return not re.search(rf"(?i)^-(?![0-9])|^{BUILT_IN}$|\.(?:toml|json|txt)$|[/\\]", word)


@command(
    "story",
    "calendar",
    "calendar",
    "calendar gregorian --start 4 March 1851",
    "calendar marsh-calendar.toml",
    "calendar --start 12 Thaw 813",
)
@click.argument("source", required=False, type=params.FILE, metavar="[FILE | gregorian]")
@click.option(
    "--start",
    type=params.Value("DATE", values.free_text, goes_on=_is_more_of_the_date),
    help="The date of day 1.",
)
@click.option("--which", type=params.TEXT, metavar="NAME", help="One calendar of a file that holds several.")
def calendar(draft: Draft, source: Path | None, start: str | None, which: str | None) -> list[Event]:
    """Show the calendar, or set it for the whole campaign, the past included.

    FILE is TOML, or the JSON that Simple Calendar or Fantasy-Calendar exports.
    """
    built_in = str(source).lower() == BUILT_IN
    if which is not None and (built_in or not source):
        raise WrongCall("--which chooses among the calendars of a file", "Name the file, or leave it out.")
    if built_in:
        found = FoundCalendar(GREGORIAN, dated=False)
    elif source:
        if not draft.files.locate(source).exists() and nearest(source.name, [BUILT_IN]) and not source.suffix:
            raise Refusal(f"there is no file {source}", f"Did you mean {BUILT_IN}?")
        found = draft.files.read(source, files.read, which)
    else:
        found = FoundCalendar(_in_force(draft), dated=True)
    chosen = _started(found, start)
    soundness.check(chosen)
    draft.remarks += _remarks(found, chosen, day_of(draft.state.clock), start is None and source is not None)
    return [CalendarSet(chosen)]


def _in_force(draft: Draft) -> Calendar:
    """An entry that is being amended re-dates its own calendar."""
    own = [event.calendar for event in draft.earlier if isinstance(event, CalendarSet)]
    found = own[0] if own else draft.history().calendar()
    if found is None:
        raise Refusal("there is no calendar to give a start to", "Name one: `calendar FILE --start DATE`.")
    return found


def _started(found: FoundCalendar, start: str | None) -> Calendar:
    own = found.calendar
    if start is None and found.dated:
        return own
    if start is None or not soundness.exists(own.start, own):
        own = replace(own, start=own.first_day_of(own.start.year))
    if start is None:
        return own
    year = own.spoken_year(own.start.year) if found.dated else None
    return replace(own, start=dates.place_of_date(start, own, year))


def _remarks(found: FoundCalendar, chosen: Calendar, today: int, unasked: bool) -> list[str]:
    remarks = []
    if today > 1:
        remarks.append(f"Day {today} is {date_text(today, chosen, weekday=True)}.")
    if unasked and not found.dated:
        remarks.append("No date was given for day 1. `calendar --start DATE` sets one.")
    elif unasked and today > 1:
        earlier = words.quote(date_text(2 - today, chosen))
        remarks.append(f"Day 1 took the file's date. To give it to day {today}: calendar --start {earlier}")
    if found.unused:
        remarks.append(f"The file's {listing(found.unused)} are not used.")
    return remarks


@calendar.reads_when(lambda given: all(given[key] is None for key in ("source", "start", "which")))
def _show(workspace: Workspace, **_: Any) -> Answer[Almanac]:
    book = workspace.current()
    return Answer(Almanac(book.calendar(), day_of(book.today().clock)), view.draw)
