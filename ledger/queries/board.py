"""The notice for the group chat: who is free from when, how they stand, and when they will be fit."""

from msgspec import Struct

from ledger.queries.player_view import PlayerView
from ledger.queries.result import Inline, Internal, Time
from projections.engine.clock import day_of
from projections.engine.context import Fold
from projections.engine.events import Downtime
from projections.engine.state import Creature, State
from projections.queries.forecast import rounds_until_fit
from projections.queries.standing import Standing, standing
from projections.rules import catching_up


class Notice(Struct):
    """`held_up` is why their party cannot simply rest. `fit_on` is null if rest will not do it, or it is
    hidden.
    """

    who: Inline[Standing]
    free_from: Time
    away: bool
    held_up: str | None
    fit_on: Time | None


class Company(Struct):
    """A party, or one who waits alone with any followers. `held_up` is why it cannot simply rest."""

    name: str
    is_party: bool
    clock: int
    held_up: str | None
    notices: list[Notice]


class Board(Struct, omit_defaults=True):
    entry: int
    on_day: int | None
    creatures: list[Notice]
    companies: Internal[list[Company]]
    markdown: str | None = None


def board(entry: int, today: State, on_day: int | None, players: PlayerView | None) -> Board:
    rested = today
    if on_day:
        fold = Fold(today.copy())
        catching_up.take_downtime(fold, Downtime(on_day))
        rested = fold.state
    companies = []
    for group in catching_up.groups(today):
        days = max(0, (on_day or 0) - day_of(group.clock))
        held_up = catching_up.held_up(today, group, days)
        shown = held_up if not players or held_up == catching_up.IN_A_FIGHT else None
        listed = filter(_is_listed, group.members)
        notices = [
            found for each in listed if (found := _notice(today, rested, each, on_day, shown, players))
        ]
        if notices:
            companies.append(Company(group.name, group.party is not None, group.clock, shown, notices))
    return Board(entry, on_day, [each for company in companies for each in company.notices], companies)


def _is_listed(creature: Creature) -> bool:
    sheet = creature.sheet
    return sheet.kind == "pc" or bool(sheet.follows or sheet.played_by)


def _notice(
    today: State,
    rested: State,
    creature: Creature,
    on_day: int | None,
    held_up: str | None,
    players: PlayerView | None,
) -> Notice | None:
    away = on_day is not None and day_of(creature.clock) > on_day
    if players:
        seen = players.standings([standing(today, creature)])
        if not seen or seen[0].secret:
            # Shown as they are now, since the day on which a card goes would betray their HP.
            return Notice(seen[0], creature.clock, away, held_up, None) if seen else None
    then = rested.creatures[creature.id]
    who, wait = standing(rested, then), rounds_until_fit(today, creature)
    fit_on = None if wait is None else creature.clock + wait
    return Notice(players.standings([who])[0] if players else who, creature.clock, away, held_up, fit_on)
