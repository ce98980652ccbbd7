"""Self-contained HTML pages. They hold only what they show: there is no data behind the markup.

`entry_base` is the address that an entry's number completes. Without one, entries are plain text.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import groupby
from types import MappingProxyType
from typing import Any

from ledger.dates import date_text
from ledger.queries.board import Board
from ledger.queries.chapters import Chapter
from ledger.queries.evening import Evening
from ledger.queries.life import Happening, Life
from ledger.queries.replay import Replay, Round
from ledger.queries.stats import Stats
from ledger.views import board as board_words
from ledger.views import recap as recap_words
from ledger.views import replay as replay_words
from ledger.views import stats as stats_words
from ledger.views.html import plots
from ledger.views.html.colours import colours_of
from ledger.views.html.environment import environment
from ledger.views.prose import in_words, summary
from ledger.views.prose.narration import Line
from ledger.views.prose.phrases import phrase
from ledger.views.prose.wording import counted, listing, opening, sentence
from projections.engine.calendar import Calendar
from projections.engine.clock import day_of
from projections.engine.trace import Step, Struck, TookPlace, concerned
from projections.queries.standing import Standing

# Each label and address of a navigation bar.
Links = Sequence[tuple[str, str]]
# Where other pages are, by ("character", id), ("why", id), ("session", number), ("fight", number)
# or ("stats", what the rows are).
Hrefs = Mapping[tuple[str, str | int], str]

NOWHERE: Hrefs = MappingProxyType({})
MOST_FOES_LISTED = 6
MOST_HAPPENINGS = 200
MOST_FIGHTS_LISTED = 30


def _render(template: str, **context: Any) -> str:
    return environment().get_template(template).render(**context)


def replay_page(
    replay: Replay,
    calendar: Calendar | None,
    *,
    links: Links = (),
    hrefs: Hrefs = NOWHERE,
    entry_base: str = "",
) -> str:
    struck: dict[str, dict[str, list[int]]] = {
        each.id: defaultdict(list) for each in replay.opening if each.wound_system != "basic"
    }
    for number, each in enumerate(replay.rounds, 1):
        for step in each.steps:
            if isinstance(step, Struck) and step.location and step.who in struck:
                struck[step.who][step.location].append(number)

    tallies = sorted(replay.summary, key=lambda each: each.who.kind == "monster")
    headers, rows = replay_words.summary_table(tallies)
    return _render(
        "replay.html",
        title=replay.title,
        kicker=f"Fight {replay.fight}",
        subtitle=replay_words.subtitle(replay, calendar),
        links=links,
        hrefs=hrefs,
        entry_base=entry_base,
        corrected=replay_words.corrected(replay),
        lull=replay_words.lull(replay),
        verdict=replay_words.verdict(replay),
        colours=colours_of(replay.company),
        chart=plots.of_fight(replay),
        opening=_field(replay.opening, ()),
        rounds=[
            (
                each.last,
                replay_words.round_title(each),
                summary.order(each.acting),
                replay_words.story(_told(each), calendar),
                _field(each.standings, each.steps),
            )
            for each in replay.rounds
        ],
        figures=[(each, dict(struck[each.id])) for each in replay.opening if each.id in struck],
        headers=headers,
        rows=list(zip((each.who for each in tallies), rows, strict=True)),
    )


def _told(each: Round) -> list[Step]:
    """The round's order says what each one's initiative was."""
    return [in_words.step(step) for step in each.steps if not (each.acting and isinstance(step, TookPlace))]


def _field(standings: Sequence[Standing], steps: Sequence[Step]) -> tuple[list[Standing], str]:
    """The party and then its foes. Of a crowd, those with no part in these steps are only counted."""
    party = [each for each in standings if each.kind != "monster"]
    foes = [each for each in standings if each.kind == "monster"]
    if len(foes) <= MOST_FOES_LISTED:
        return party + foes, ""
    busy = concerned(step for step in steps if step.kind != "added")
    rest = Counter(each.state for each in foes if each.id not in busy)
    listed = [each for each in foes if each.id in busy]
    counts = ", ".join(f"{count} {state}" for state, count in sorted(rest.items(), reverse=True))
    return party + listed, counts and f"{'Other foes' if listed else 'Foes'}: {counts}."


def recap_page(
    evening: Evening,
    calendar: Calendar | None,
    *,
    links: Links = (),
    hrefs: Hrefs = NOWHERE,
    entry_base: str = "",
) -> str:
    recap = recap_words.recap(in_words.evening(evening), calendar)
    sections: dict[str, list[tuple[Line, str | None]]] = {
        heading: [(line, None) for line in lines] for heading, lines in recap.sections().items()
    }
    if recap.fights:
        fights = (hrefs.get(("fight", each.number)) for each in evening.fights)
        sections[recap_words.SECTIONS["fights"]] = list(zip(recap.fights, fights, strict=True))
    return _render(
        "recap.html",
        title=recap.title or recap.heading,
        kicker=f"Session {recap.session}" if recap.title else "Recap",
        subtitle=recap.subtitle,
        links=links,
        hrefs=hrefs,
        entry_base=entry_base,
        colours=colours_of(evening.company),
        chart=plots.of_evening(evening, calendar),
        sections=sections,
        only=evening.only,
        standings=recap.creatures,
    )


def character_page(
    story: Life, calendar: Calendar | None, *, links: Links = (), hrefs: Hrefs = NOWHERE, entry_base: str = ""
) -> str:
    told = story.story[-MOST_HAPPENINGS:]
    return _render(
        "character.html",
        title=story.who.name,
        kicker={"pc": "Character", "npc": "NPC", "monster": "Monster"}[story.who.kind],
        subtitle=_life_subtitle(story, calendar),
        links=links,
        hrefs=hrefs,
        entry_base=entry_base,
        story=story,
        record=_life_record(story),
        back=_return(story, calendar),
        colours=colours_of(story.company),
        chart=plots.of_life(story, calendar),
        untold=len(story.story) - len(told),
        evenings=[
            (session, [(*_happening(each, calendar), each.step.entry, each.fight) for each in happenings])
            for session, happenings in groupby(told, lambda each: each.session)
        ],
        fights=[
            (opening(date_text(day_of(each.began_at), calendar)) if story.is_own else each.number, each)
            for each in list(story.fights.values())[-MOST_FIGHTS_LISTED:]
        ],
    )


def stats_page(found: Stats, *, links: Links = (), hrefs: Hrefs = NOWHERE) -> str:
    return _render(
        "stats.html",
        title=stats_words.TITLE,
        kicker=f"By {stats_words.NOUNS[found.by]}",
        subtitle=stats_words.subtitle(found),
        links=links,
        hrefs=hrefs,
        by=found.by,
        nouns=stats_words.NOUNS,
        findings=stats_words.findings(found),
        rows=found.rows,
        row_hrefs=[
            hrefs.get(("character", each.id) if each.id else ("session", each.session or 0))
            for each in found.rows
        ],
        label=stats_words.label,
        shown=stats_words.shown,
        overview=stats_words.overview(found),
        measures=stats_words.measures(found),
    )


def board_page(board: Board, calendar: Calendar | None, *, links: Links = (), hrefs: Hrefs = NOWHERE) -> str:
    return _render("board.html", links=links, hrefs=hrefs, **_board(board, calendar))


def index_page(
    board: Board,
    calendar: Calendar | None,
    lives: Sequence[Life],
    sessions: Sequence[Chapter],
    fights: Sequence[Chapter],
    *,
    links: Links = (),
    hrefs: Hrefs = NOWHERE,
) -> str:
    """The board, and under it a list of each kind of page."""
    lists = {"Evenings": sessions, "Fights": fights}
    return _render(
        "index.html", links=links, hrefs=hrefs, lives=lives, lists=lists, **_board(board, calendar)
    )


def _board(board: Board, calendar: Calendar | None) -> dict[str, Any]:
    return {
        "title": board_words.title(board, calendar),
        "kicker": "The campaign",
        "subtitle": "Who is free from when, and how they stand",
        "colours": {
            who: colour
            for company in board.companies
            for who, colour in colours_of(each.who.id for each in company.notices).items()
        },
        "companies": [
            (
                board_words.heading(company, calendar),
                [
                    (each.who, board_words.about(each), board_words.outlook(each, board, calendar))
                    for each in company.notices
                ],
            )
            for company in board.companies
        ],
    }


def _life_subtitle(story: Life, calendar: Calendar | None) -> str:
    who = story.who
    facts = [
        who.level and who.kind != "monster" and f"level {who.level}",
        who.played_by and f"played by {who.played_by}",
        who.follows and f"follows {who.follows}",
        f"{'left the roster on' if story.retired else 'as of'} {date_text(who.day, calendar)}",
    ]
    return opening("; ".join(each for each in facts if isinstance(each, str) and each))


def _return(story: Life, calendar: Calendar | None) -> str:
    """When they can next set out, in the board's own words."""
    if not story.board or (story.who.state == "dead" and not story.who.in_pool):
        return ""
    for company in story.board.companies:
        for notice in company.notices:
            if notice.who.id == story.who.id:
                fit = board_words.outlook(notice, story.board, calendar)
                return sentence(opening(f"{board_words.when_free(company, calendar)}; {fit}"))
    return ""


def _life_record(story: Life) -> str:
    times = story.count.times
    counts = [
        counted(len(story.fights), "fight"),
        f"{counted(times['blows_dealt'], 'blow')} dealt",
        f"{times['blows_taken']:,} taken",
        counted(times["falls"], "fall"),
    ]
    return f"{listing(counts)}."


def _happening(told: Happening, calendar: Calendar | None) -> tuple[str, str]:
    """Its day, and what it was."""
    step = in_words.step(told.step)
    return opening(date_text(day_of(step.clock), calendar)), sentence(opening(phrase(step, calendar)))
