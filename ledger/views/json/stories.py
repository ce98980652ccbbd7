"""Replays, recaps and forecasts."""

from ledger.queries.board import Board
from ledger.queries.chapters import Contents
from ledger.queries.forecast import Forecast, Outlooks, Prospect
from ledger.queries.recap import Recap
from ledger.queries.replay import Replay
from ledger.queries.tally import is_certain
from ledger.views.json import contract, parts
from ledger.views.prose.narration import texts
from ledger.views.prose.recap import news
from projections.engine.calendar import Calendar
from projections.engine.clock import DAY
from projections.queries.forecast import Milestone


def replay(found: Replay, calendar: Calendar | None) -> contract.Replay:
    closest = found.closest
    named = closest[0] if closest and is_certain(closest) else None
    return contract.Replay(
        found.fight.number,
        found.fight.title,
        parts.clock(found.clock, calendar),
        found.ended,
        [
            contract.Round(
                each.first,
                each.last,
                texts(each.steps, calendar),
                parts.events(each.steps, calendar),
                parts.creatures(each.standings, calendar),
            )
            for each in found.rounds
        ],
        [parts.filled(contract.Tally, each, name=each.who.name) for each in found.tallies],
        named.who.name if named else None,
        named.low.round if named and named.low and named.low.exact else None,
        [each.who.name for each in closest],
        [each.entry for each in found.corrections],
        found.lapsed,
    )


def recap(found: Recap, calendar: Calendar | None, markdown: str | None = None) -> contract.Recap:
    start, end = (pick(each.clock for each in found.samples) for pick in (min, max))
    return contract.Recap(
        found.session.number,
        found.session.title,
        parts.clock(start, calendar),
        parts.clock(end, calendar),
        (end - start) // DAY,
        **news(found, calendar),
        creatures=parts.creatures(found.samples[-1].standings, calendar),
        markdown=markdown,
    )


def contents(found: Contents) -> contract.Fights | contract.Sessions:
    chapters = [parts.filled(contract.Chapter, each) for each in found.chapters]
    return contract.Fights(chapters) if found.kind == "fight" else contract.Sessions(chapters)


def forecast(found: Forecast, calendar: Calendar | None) -> contract.Forecast:
    return contract.Forecast(
        parts.clock(found.clock, calendar), [_prospect(each, calendar) for each in found.prospects]
    )


def _prospect(found: Prospect, calendar: Calendar | None) -> contract.Prospect:
    def dated(milestones: list[Milestone]) -> list[contract.Milestone]:
        return [
            parts.filled(contract.Milestone, each, clock=parts.clock(found.clock + each.rounds, calendar))
            for each in milestones
        ]

    def both(outlooks: Outlooks) -> contract.Outlooks:
        return contract.Outlooks(dated(outlooks.resting), dated(outlooks.not_resting))

    who, alone = found.who, both(found.alone)
    if_bound = both(found.if_bound) if found.if_bound else None
    return contract.Prospect(
        who.name, who.hp, who.max_hp, alone.resting, alone.not_resting, if_bound, who.worst_case
    )


def board(found: Board, calendar: Calendar | None, markdown: str | None = None) -> contract.Board:
    notices = [
        parts.filled(
            contract.Notice,
            parts.creature(each.who, calendar),
            free_from=parts.clock(each.free_from, calendar),
            away=each.away,
            held_up=company.held_up,
            fit_on=None if each.fit_at is None else parts.clock(each.fit_at, calendar),
        )
        for company in found.companies
        for each in company.notices
    ]
    return contract.Board(found.entry, found.on_day, notices, markdown)
