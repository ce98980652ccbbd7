"""The Log page: the entries of an evening, a fight or a character, or those about one number."""

from functools import partial
from itertools import groupby, islice, takewhile
from urllib.parse import urlencode

from starlette.datastructures import QueryParams

from ledger.book.book import Book
from ledger.book.history import History
from ledger.commands.core.workspace import Workspace
from ledger.errors import Refusal, quoted
from ledger.parsing import values
from ledger.queries import chapters, journal
from ledger.queries.chapters import Chapter
from ledger.queries.journal import LogEntry
from ledger.queries.signposts import cast, settings
from ledger.views.log import mentioning, remark_text, wording
from ledger.views.prose.narration import narrate
from ledger.web.corrections import correctable
from ledger.web.pages import Page

PAGE = 100
MOST_SHOWN = 5_000
# How many are shown on each side of an entry that was asked for by number.
NEIGHBOURS = 8
CHAPTERS = {"evening": "session", "fight": "fight"}


@correctable
def log(asked: QueryParams, workspace: Workspace) -> Page:
    book = workspace.book
    history, calendar = book.history(), book.calendar()
    people = cast(history, book.today())
    last = values.number(asked.get("last", str(PAGE)), "the number of entries", 1, MOST_SHOWN)
    sought, found, trouble = None, [], None
    try:
        if asked.get("n", "").strip():
            sought = values.entry_number(asked["n"])
            found = _about(history, sought)
        else:
            if (who := asked.get("who")) and not any(who in names for names in people.values()):
                raise Refusal(f"{quoted(who)} is not in the story")
            found = _filtered(book, asked, last + 1)
    except Refusal as refusal:
        trouble = refusal
    in_story_order = bool(sought) or any(map(asked.get, CHAPTERS))
    if in_story_order:
        timeline = history.timeline
        found.sort(key=lambda each: (timeline.is_remark(each.entry), timeline.place(each.entry)))
    else:
        found.reverse()
    shown = found[:last]
    where = settings(history, [each.entry for each in shown])
    more = {**asked, "last": min(MOST_SHOWN, 4 * last)}
    return Page(
        "log.html",
        "The log",
        refusal=trouble,
        asked=asked,
        stretches=[(each, list(pages)) for each, pages in groupby(shown, lambda page: where.get(page.entry))],
        sought=sought,
        in_story_order=in_story_order,
        more=f"log?{urlencode(more)}" if len(found) > last < MOST_SHOWN else None,
        evenings=chapters.listed(history, "session"),
        fights=chapters.listed(history, "fight"),
        cast=people,
        calendar=calendar,
        narrate=narrate,
        remark_text=remark_text,
        log_wording=wording,
    )


def _filtered(book: Book, asked: QueryParams, enough: int) -> list[LogEntry]:
    history = book.history()
    sift = partial(mentioning, values.free_text(asked.get("search", "").strip()), book.calendar())
    within = [chapters.find(history, kind, asked[key]) for key, kind in CHAPTERS.items() if asked.get(key)]
    about = [asked["who"]] if asked.get("who") else []
    if within or about:
        return sift(journal.pages(history, within, about))
    return journal.last_pages(history, enough, sift)


def _about(history: History, entry: int) -> list[LogEntry]:
    """With its neighbours in the story, which for one that was inserted are not those in the log."""
    history.require(entry)
    scenes = history.scenes(max(0, history.timeline.place(entry)[0] - NEIGHBOURS - 1))
    numbers = (scene.entry for scene in scenes)
    before = list(takewhile(entry.__ne__, numbers))[-NEIGHBOURS:]
    near = (*before, entry, *islice(numbers, NEIGHBOURS))
    return journal.pages(history, [_Stretch("stretch", 0, "", near[0], near)], ())


class _Stretch(Chapter, frozen=True):
    near: tuple[int, ...]

    def entries(self, history: History) -> set[int]:
        return set(self.near)
