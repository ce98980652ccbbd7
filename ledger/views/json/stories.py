"""Replays, recaps and forecasts."""

from ledger.queries.chapters import Contents
from ledger.queries.forecast import Forecast, Outlooks, Prospect
from ledger.queries.recap import Recap
from ledger.queries.replay import Replay
from ledger.queries.tally import closest_to_death
from ledger.views.json import contract, parts
from ledger.views.prose.narration import texts
from ledger.views.prose.recap import news
from projections.engine.clock import DAY
from projections.queries.forecast import Milestone


def replay(found: Replay) -> contract.Replay:
    closest = closest_to_death(found.tallies)
    return contract.Replay(
        found.fight.number,
        found.fight.title,
        parts.clock(found.clock),
        found.ended,
        [
            contract.Round(
                each.first,
                each.last,
                texts(each.steps),
                parts.events(each.steps),
                parts.creatures(each.standings),
            )
            for each in found.rounds
        ],
        [parts.filled(contract.Tally, each, name=each.who.name) for each in found.tallies],
        closest.who.name if closest else None,
    )


def recap(found: Recap, markdown: str | None = None) -> contract.Recap:
    start, end = found.samples[0], found.samples[-1]
    return contract.Recap(
        found.session.number,
        found.session.title,
        parts.clock(start.clock),
        parts.clock(end.clock),
        (end.clock - start.clock) // DAY,
        **news(found),
        creatures=parts.creatures(end.standings),
        markdown=markdown,
    )


def contents(found: Contents) -> contract.Fights | contract.Sessions:
    chapters = [parts.filled(contract.Chapter, each) for each in found.chapters]
    return contract.Fights(chapters) if found.kind == "fight" else contract.Sessions(chapters)


def forecast(found: Forecast) -> contract.Forecast:
    return contract.Forecast(parts.clock(found.clock), list(map(_prospect, found.prospects)))


def _prospect(found: Prospect) -> contract.Prospect:
    def dated(milestones: list[Milestone]) -> list[contract.Milestone]:
        return [
            parts.filled(contract.Milestone, each, clock=parts.clock(found.clock + each.rounds))
            for each in milestones
        ]

    def both(outlooks: Outlooks) -> contract.Outlooks:
        return contract.Outlooks(dated(outlooks.resting), dated(outlooks.not_resting))

    who, alone = found.who, both(found.alone)
    if_bound = both(found.if_bound) if found.if_bound else None
    return contract.Prospect(
        who.name, who.hp, who.max_hp, alone.resting, alone.not_resting, if_bound, who.worst_case
    )
