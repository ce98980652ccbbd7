"""A season's figures: what was asked for, and a row for each character, party or evening."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import takewhile

from msgspec import Struct, structs

from ledger.book import names
from ledger.book.history import History
from ledger.errors import Refusal, did_you_mean, quoted, some_of
from ledger.queries import chapters
from ledger.queries.chapters import Chapter
from ledger.queries.count import HEALING, LUCK, is_counted
from ledger.queries.player_view import PlayerView
from ledger.queries.result import Internal
from ledger.queries.scoring import Scope, Score, Scorer
from projections.engine.clock import DAY
from projections.engine.events import Added
from projections.engine.state import FIRST_PARTY, State, name_key
from projections.references import first_name_of
from projections.rulebook.sheet import Sheet

ROWS_BY = ("character", "party", "session")


class Luck(Struct):
    """HP spent on each kind of roll."""

    hit: int | None
    damage: int | None
    save: int | None
    unsaid: int | None


class Saves(Struct):
    """`bought` are those of the passed that would have failed without luck."""

    passed: int
    failed: int
    bought: int | None


class Healing(Struct):
    """HP regained."""

    cures: int | None
    potions: int | None
    natural: int | None
    other: int | None


class Figures(Struct):
    """A figure is null where any part of it is hidden."""

    fights: int
    blows_taken: int
    damage_taken: int | None
    damage_dealt: int | None
    falls: int
    deaths: int
    injuries: int
    luck: Luck
    saves: Saves
    healed: Healing
    days_hurt: float | None


class Row(Figures, kw_only=True):
    """A character's has an `id`, and an evening's a `session`. A figure is null where part is hidden."""

    name: str
    id: str | None = None
    session: int | None = None
    retired: Internal[bool] = False
    may_spend: Internal[bool] = False


class Stats(Struct, omit_defaults=True):
    by: str
    totals: Figures
    rows: list[Row]
    # The first and last evening counted, the party, and the characters, where it was narrowed to them.
    sessions: Internal[tuple[int, int] | None]
    party: Internal[str | None]
    named: Internal[list[str]]
    markdown: str | None = None


def characters_named(history: History, today: State, typed: Iterable[str]) -> tuple[str, ...]:
    found: list[str] = []
    for name in typed:
        matched = names.ever_named(history, today, name)
        if not (counted := [who for who in matched if is_counted(_sheet(history, today, who))]):
            raise Refusal(
                f"{first_name_of(matched[0])} is a monster, and the figures are of characters and followers",
                "`replay` adds up a monster's fight.",
            )
        found += counted
    return tuple(dict.fromkeys(found))


def _sheet(history: History, today: State, who: str) -> Sheet:
    if who in today.creatures:
        return today.creatures[who].sheet
    arrivals = (event for _, event in history.landmarks([Added]) if isinstance(event, Added))
    return next(each.sheet for each in arrivals if each.who == who)


def party_named(today: State, typed: str) -> str:
    begun = [name for name in today.parties if names.begins(name_key(name), name_key(typed))]
    if party := today.party_named(typed):
        return party.name
    if len(begun) == 1:
        return begun[0]
    if begun:
        raise Refusal(f"{quoted(typed)} could be {some_of(begun)}", "Type more of the name.")
    raise Refusal(
        f"there is no party {quoted(typed)}",
        f"{did_you_mean(typed, today.parties)}There are: {some_of(today.parties)}.",
    )


def evenings(history: History, typed: str) -> tuple[int, int]:
    """The first and last of A-B, or of one evening given by its number or title."""
    if not typed.strip():
        raise Refusal("--session names no evening", "Give a number, a title or a range such as 2-5.")
    span = re.fullmatch(r"\s*([0-9]+)\s*[-–]\s*([0-9]+)\s*", typed)
    first, last = (
        chapters.find(history, "session", each).number for each in (span.groups() if span else [typed] * 2)
    )
    if first > last:
        raise Refusal(
            f"the evenings {first}-{last} run backwards", f"Give the earlier first: {last}-{first}."
        )
    return first, last


def stats(history: History, scope: Scope, players: PlayerView | None) -> Stats:
    if players and players.only:
        if set(scope.who) - {players.only}:
            raise Refusal(
                f"{players.name_in(history.today())}'s view holds nobody else's figures",
                "Give --player without a name, for what the whole table sees.",
            )
        scope = replace(scope, who=(players.only,))
    sessions = chapters.listed(history, "session")
    first, last = scope.sessions or (0, len(sessions))
    fold, scenes = history.before(sessions[first - 1].entry if first else 1)
    end = sessions[last].entry if last < len(sessions) else None
    scorer = Scorer(fold, scope, players, first)
    scorer.read(takewhile(lambda scene: scene.entry != end, scenes))

    today = fold.state if end is None else history.today()
    known = scorer.met | today.creatures
    named = {who: known[who].name if who in known else first_name_of(who) for who in scope.who or scorer.met}
    if players:
        named = {who: players.name_of(who, name) for who, name in named.items()}
    if scope.by == "character":
        rows = []
        for who in scope.who or [each for each in scorer.met if each in scorer.rows]:
            row = _row(scorer.rows[who], named[who])
            row.id, row.retired = players.id_of(who) if players else who, who not in today.creatures
            row.may_spend = who in known and known[who].sheet.kind == "pc"
            rows.append(row)
    elif scope.by == "party":
        rows = _party_rows(scorer, [scope.party] if scope.party else [*today.parties, None])
    else:
        rows = _session_rows(scorer, [chapters.WHOLE_CAMPAIGN, *sessions][first : last + 1])
    totals = _figures(scorer.total())
    return Stats(scope.by, totals, rows, scope.sessions, scope.party, [named[who] for who in scope.who])


def _party_rows(scorer: Scorer, parties: Sequence[str | None]) -> list[Row]:
    """Everyone passes through the first party or waits alone, which is worth a row only if it counts."""
    met = [each for each in parties if each in scorer.rows]
    telling = [each for each in met if each not in (FIRST_PARTY, None) or not scorer.rows[each].is_empty]
    return [_row(scorer.rows[each], each or "Waiting alone") for each in telling or met[:1]]


def _session_rows(scorer: Scorer, sessions: Sequence[Chapter]) -> list[Row]:
    rows = []
    for each in sessions:
        if each.number or len(sessions) == 1 or not scorer.rows[0].is_empty:
            name = each.heading if each.number or len(sessions) == 1 else "Before session 1"
            rows.append(structs.replace(_row(scorer.rows[each.number], name), session=each.number))
    return rows


def _row(score: Score, name: str) -> Row:
    return Row(*structs.astuple(_figures(score)), name=name)


def _figures(score: Score) -> Figures:
    total, times = score.count.total, score.count.times
    hurt = total("rounds_hurt")
    return Figures(
        fights=len(score.fights),
        blows_taken=times["blows_taken"],
        damage_taken=total("damage_taken"),
        damage_dealt=total("damage_dealt"),
        falls=times["falls"],
        deaths=times["deaths"],
        injuries=times["injuries"],
        luck=Luck(*map(total, LUCK)),
        saves=Saves(times["passed"], times["failed"], total("bought")),
        healed=Healing(*map(total, HEALING)),
        days_hurt=None if hurt is None else round(hurt / DAY, 1),
    )
