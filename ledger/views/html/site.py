"""The files of the players' site, and the links between them."""

import re
import unicodedata
from collections.abc import Iterator

from ledger.queries.site import Site
from ledger.views.html import pages
from ledger.views.html.pages import Hrefs, Links

INDEX, SEAL = "index.html", "seal.txt"
HOME = ("The board", INDEX)
NOUNS = {"session": "evening", "fight": "fight"}
LONGEST_SLUG = 30


def files(site: Site) -> Iterator[tuple[str, str]]:
    """Each name and its text. The index comes late, so that it never links to a page yet to be written."""
    hrefs, calendar = _hrefs(site), site.calendar
    for life in site.lives:
        yield hrefs["character", life.who.id], pages.character_page(life, calendar, links=[HOME], hrefs=hrefs)
    for evening in site.evenings():
        links = _links("session", evening.session.number, hrefs)
        yield (
            hrefs["session", evening.session.number],
            pages.recap_page(evening, calendar, links=links, hrefs=hrefs),
        )
    for replay in site.replays():
        links = _links("fight", replay.fight, hrefs)
        yield (
            hrefs["fight", replay.fight],
            pages.replay_page(replay, calendar, links=links, hrefs=hrefs),
        )
    lists = (site.lives, site.sessions, site.fights)
    yield INDEX, pages.index_page(site.board, calendar, *lists, links=[("The seal", SEAL)], hrefs=hrefs)
    yield SEAL, f"{site.seal}\n"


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
