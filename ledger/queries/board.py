"""The notice for the group chat: who is free from when, how they stand, and when they will be fit."""

from msgspec import Struct

from ledger.queries.player_view import PlayerView
from ledger.queries.result import Inline, Internal, Time
from projections.engine.clock import DAY, clock_at, day_of
from projections.engine.context import Fold
from projections.engine.events import Downtime
from projections.engine.state import Creature, State
from projections.queries.forecast import disables, rounds_until_fit
from projections.queries.standing import Standing, standing
from projections.rules import catching_up
from projections.rules.catching_up import Group
from projections.rules.foresight import dies_in, is_dying, rests_on_dice


class Notice(Struct):
    """`held_up` is why their party is not free. `fit_on` is null if rest will not do it, or if hidden HP
    leave it `fit_withheld`. Where the referee shows such a day, it is given as that day's last minute.
    `fit_at_worst` says that it takes the dice of an effect at their worst.
    """

    who: Inline[Standing]
    free_from: Time
    away: bool
    held_up: str | None
    fit_on: Time | None = None
    fit_withheld: bool = False
    fit_at_worst: bool = False


class Company(Struct):
    """A party, or one who waits alone with any followers. `held_up` is why it is not free."""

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
    true = today
    rested = today = players.state(today) if players else today
    if on_day:
        fold = Fold(today.copy())
        catching_up.take_downtime(fold, Downtime(on_day))
        rested = fold.state
    companies = []
    for group in catching_up.groups(today):
        days = max(0, (on_day or 0) - day_of(group.clock))
        # Whether downtime would pass them over may hang on hidden HP, so players see these as they are now.
        in_doubt = _in_doubt(group, days, players) if players else None
        then = today if in_doubt else rested
        if group.party and group.party.round:
            held_up: str | None = catching_up.IN_A_FIGHT
        else:
            held_up = in_doubt or _dying(then, group) or catching_up.held_up(today, group, days)
        listed = [
            each
            for each in group.members
            if _is_listed(each) and (not players or players.only in (None, each.id))
        ]
        notices = [_notice(today, then, each, on_day, held_up, players) for each in listed]
        for notice, each in zip(notices, listed, strict=True):
            if players and true.creatures[each.id].state != each.state:
                # Anyone can see who lies senseless, whatever the cause.
                notice.who.state = true.creatures[each.id].state
        if notices:
            companies.append(Company(group.name, group.party is not None, group.clock, held_up, notices))
    return Board(entry, on_day, [each for company in companies for each in company.notices], companies)


def _is_listed(creature: Creature) -> bool:
    sheet = creature.sheet
    return sheet.kind == "pc" or bool(sheet.follows or sheet.played_by)


def _is_a_foe(creature: Creature) -> bool:
    return creature.sheet.kind == "monster" and not _is_listed(creature)


def _dying(state: State, group: Group) -> str | None:
    for creature in (state.creatures[each.id] for each in group.members if not _is_a_foe(each)):
        if creature.bleeding or dies_in(state, creature) is not None:
            is_sure = creature.bleeding or creature.doom or not rests_on_dice(creature)
            return f"{creature.name} {'is dying' if is_sure else 'could die'}"
    return None


def _in_doubt(group: Group, days: int, players: PlayerView) -> str | None:
    """Whether an effect will kill would betray hidden HP, so any that does harm holds a party."""
    for creature in group.members:
        if creature.id in players.hidden and is_dying(creature) and (days or not _is_a_foe(creature)):
            is_plain = creature.bleeding or creature.doom
            return f"{creature.name} {'is dying' if is_plain else 'may be in danger'}"
    return None


def _notice(
    today: State,
    then: State,
    creature: Creature,
    on_day: int | None,
    held_up: str | None,
    players: PlayerView | None,
) -> Notice:
    is_hidden = players is not None and creature.id in players.hidden
    # The hidden are shown as they are now, since the day on which a card goes would betray their HP.
    who = standing(today, creature) if is_hidden else standing(then, then.creatures[creature.id])
    away = on_day is not None and day_of(creature.clock) > on_day
    notice = Notice(players.standings([who])[0] if players else who, creature.clock, away, held_up)
    if is_hidden and today.rules.fit_day == "hidden":
        notice.fit_withheld = not _is_plainly_past_rest(creature)
        return notice
    wait = rounds_until_fit(today, creature)
    notice.fit_at_worst = wait != 0 and rests_on_dice(creature)
    if wait is not None:
        fit_on = creature.clock + wait
        notice.fit_on = clock_at(day_of(fit_on), DAY - 1) if is_hidden and wait else fit_on
    return notice


def _is_plainly_past_rest(creature: Creature) -> bool:
    """Whatever its HP are."""
    lasting = (
        disables(name, held.record) and not (creature.expiry(name) or "healing" in held.record.ended_by)
        for name, held in creature.conditions.items()
    )
    return not creature.pool and (creature.death is not None or any(lasting))
