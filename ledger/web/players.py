"""The table's screen and a phone. Their templates are given only what has passed the players' filter."""

import dataclasses
from collections.abc import Iterable

from msgspec.structs import replace

from ledger.queries.live import Live
from ledger.views.prose import in_words, summary
from ledger.views.prose.narration import Line, described, narrate
from ledger.views.prose.wording import part
from ledger.web.links import TABLE, players_view
from ledger.web.pages import render
from projections.engine import trace as tr
from projections.engine.calendar import Calendar
from projections.engine.trace import Step
from projections.queries.standing import Standing

LATEST_LINES = 12
# These leave a wound as it was.
NO_MATTER = (tr.TookPlace, tr.Stocked, tr.AttackRolled, tr.ClashRolled)


def table(now: Live) -> str:
    players, calendar = players_view(now.state, TABLE), now.state.calendar
    seen = players.state(now.state)
    return render(
        TABLE,
        "table.html",
        "The table",
        calendar=calendar,
        party=seen.party,
        open_table=seen.is_open_table,
        standings=players.standings(each for each in now.standings.values() if each.party == seen.at_table),
        latest=_latest(map(_without_initiative, now.lately.of_party(seen.at_table, players)), calendar),
    )


def phone(now: Live, holder: str) -> str:
    players = dataclasses.replace(players_view(now.state, holder), keeps_id=holder)
    calendar = now.state.calendar
    (who,) = players.standings([now.standings[holder]])
    parts = now.lately.wounded_parts(who, players)
    company = [each for each in now.standings.values() if who.party and each.party == who.party]
    return render(
        holder,
        "phone.html",
        who.name,
        calendar=calendar,
        who=who,
        parts=parts,
        order=summary.order(players.widened.standings(company)),
        hurt_in=list(map(part, parts)),
        blow=_fresh_blow(now.lately.of_character(holder, players), who),
        latest=_latest(now.lately.of_character(holder, players), calendar),
    )


def _latest(entries: Iterable[list[Step]], calendar: Calendar | None) -> list[Line]:
    lines: list[Line] = []
    for steps in entries:
        lines[:0] = narrate(map(_as_told, steps), calendar)
        if len(lines) >= LATEST_LINES:
            break
    return lines[-LATEST_LINES:]


def _without_initiative(steps: list[Step]) -> list[Step]:
    """The order is shown already, and a crowd's rolls would push out the story."""
    return [step for step in steps if not isinstance(step, tr.TookPlace)]


def _as_told(step: Step) -> Step:
    """A fight's number counts the other parties' fights too."""
    return replace(step, number=0) if isinstance(step, tr.FightBegan | tr.FightOver) else in_words.step(step)


def _fresh_blow(entries: Iterable[list[Step]], who: Standing) -> str | None:
    """Its words hold until time passes, or anything else befalls them."""
    for steps in entries:
        if steps and steps[-1].clock != who.clock:
            break
        if own := [step for step in steps if step.who == who.id and not isinstance(step, NO_MATTER)]:
            return next(reversed(described(own)), None)
    return None
