"""The files of the players' site, and the links between them."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from hashlib import sha256

import jinja2
from msgspec import Struct

from ledger.progress import tracked
from ledger.queries.basis import Basis, was_added_by
from ledger.queries.evening import evening
from ledger.queries.replay import replay
from ledger.queries.site import Site
from ledger.store.kept import Kept
from ledger.views.html import pages
from ledger.views.html.pages import Hrefs, Links
from projections.engine.calendar import Calendar

INDEX, SEAL = "index.html", "seal.txt"
HOME = ("The board", INDEX)
NOUNS = {"session": "evening", "fight": "fight"}
LONGEST_SLUG = 30


class _Page(Struct):
    """`setting` is what it shows besides its own stretch of the story, which ends at the place `last`."""

    setting: str
    last: int
    digest: str


class _Made(Struct):
    """The evenings and fights of the last site, and what all of them rest on."""

    basis: Basis
    calendar: Calendar | None
    characters: dict[str, str]
    pages: dict[str, _Page]


def files(site: Site, holds: Callable[[str, str], bool]) -> Iterator[tuple[str, str | None]]:
    """Each name and its text, or None where the folder `holds` that name with the right digest already.

    The index comes late, so that it never links to a page yet to be written.
    """
    hrefs, calendar = _hrefs(site), site.calendar
    for life in site.lives:
        yield hrefs["character", life.who.id], pages.character_page(life, calendar, links=[HOME], hrefs=hrefs)
    yield from _chapters(site, hrefs, holds)
    lists = (site.lives, site.sessions, site.fights)
    yield INDEX, pages.index_page(site.board, calendar, *lists, links=[("The seal", SEAL)], hrefs=hrefs)
    yield SEAL, f"{site.seal}\n"


def _chapters(
    site: Site, hrefs: Hrefs, holds: Callable[[str, str], bool]
) -> Iterator[tuple[str, str | None]]:
    history, players, calendar = site.history, site.players, site.calendar
    kept = Kept(history.log, f"pages {jinja2.__version__}", history.cache)
    characters = {str(who): href for (kind, who), href in hrefs.items() if kind == "character"}
    made = _still_true(kept.load(_Made), site, characters)
    for label, chapters in (("Writing evenings", site.sessions), ("Writing fights", site.fights)):
        history.rewind()
        for each in tracked(chapters, label, len(chapters)):
            name, links = hrefs[each.kind, each.number], _links(each.kind, each.number, hrefs)
            setting = repr((each, links, each.kind == "fight" and site.unended.get(each.number)))
            if (old := made.get(name)) and old.setting == setting and holds(name, old.digest):
                yield name, None
                continue
            history.bookmark.furthest = 0
            if each.kind == "fight":
                fought = replay(history, each, players, site.left_off.get(each.entry))
                text = pages.replay_page(fought, calendar, links=links, hrefs=hrefs)
            else:
                text = pages.recap_page(evening(history, each, players), calendar, links=links, hrefs=hrefs)
            # A fight that is going on ends with how they stand today.
            last = history.head + 1 if each.entry in site.left_off else history.bookmark.furthest
            made[name] = _Page(setting, last, sha256(text.encode()).hexdigest())
            yield name, text
    kept.save(_Made(Basis.of(history, players), calendar, characters, made))


def _still_true(made: _Made | None, site: Site, characters: dict[str, str]) -> dict[str, _Page]:
    if made is None:
        return {}
    known = {who: href for who, href in characters.items() if was_added_by(made.basis.head, who)}
    if (made.calendar, made.characters) != (site.calendar, known):
        return {}
    last = made.basis.holds_to(site.history, site.players)
    return {name: page for name, page in made.pages.items() if page.last <= last}


def _hrefs(site: Site) -> Hrefs:
    hrefs: dict[tuple[str, str | int], str] = {
        (each.kind, each.number): f"{NOUNS[each.kind]}-{each.number}.html"
        for each in site.sessions + site.fights
    }
    taken: set[str] = set()
    for life in site.lives:
        # From the id, so that a link outlives a change of name.
        name, _, entry = life.who.id.rpartition("#")
        stem = unique = f"character-{entry}-{_slug(name)}".rstrip("-")
        count = 1
        while unique in taken:
            count += 1
            unique = f"{stem}-{count}"
        taken.add(unique)
        hrefs["character", life.who.id] = f"{unique}.html"
    return hrefs


def _slug(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    return "-".join(re.findall("[a-z0-9]+", letters))[:LONGEST_SLUG]


def _links(kind: str, own: int, hrefs: Hrefs) -> Links:
    beside = {"Previous": own - 1, "Next": own + 1}
    return [HOME] + [
        (label, hrefs[kind, number]) for label, number in beside.items() if (kind, number) in hrefs
    ]
