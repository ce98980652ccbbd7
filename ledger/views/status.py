"""How everyone stands."""

from ledger.dates import date_text, moment
from ledger.errors import some_of
from ledger.queries.status import Elsewhere, Status
from ledger.views.medium import Medium
from ledger.views.prose import summary
from ledger.views.prose.wording import counted, opening
from projections.engine.calendar import Calendar
from projections.engine.clock import day_of
from projections.engine.state import State
from projections.queries.standing import Standing, standing
from projections.rules.foresight import dies_in, is_dying


def bar_parts(state: State, calendar: Calendar | None, loose_ends: int) -> list[str]:
    """The prompt's bar: the clock, the round, the order, who is bleeding, and what is owed or loose."""
    dying = [
        each.name + (f" ({rounds} to live)" if (rounds := dies_in(state, each)) else "")
        for each in state.members()
        if is_dying(each)
    ]
    owed = [f"{each.name} vs {save.against}" for each in state.members() for save in each.owed]
    fight = state.party.round and f"round {state.party.round}"
    parts = [
        state.is_open_table and state.at_table,
        opening(moment(state.clock, calendar)),
        fight,
        summary.order(standing(state, each) for each in state.members() if each.initiative),
        dying and f"Bleeding: {', '.join(dying)}",
        owed and f"Owed: {', '.join(owed)}",
        loose_ends > len(owed) and counted(loose_ends, "loose end"),
    ]
    return [str(each) for each in parts if each]


def draw(out: Medium, status: Status) -> None:
    party = status.at_table
    when = opening(moment(party.clock, out.calendar)) + (
        f", round {party.round} of {party.fight.title}" if party.fight and party.round else ""
    )
    whose = f"{party.name}: " if status.is_open_table else ""
    out.caption(f"{whose}{when}  (entry {status.entry}; rules: {status.rules.spelled()})")
    by_place: dict[tuple[str | None, int], list[Standing]] = {(party.name, party.clock): []}
    for each in status.creatures:
        by_place.setdefault((each.party, each.clock), []).append(each)
    for (name, clock), standings in by_place.items():
        if name != party.name:
            out.section(f"{name or 'Alone'}: {opening(moment(clock, out.calendar))}")
        if standings:
            out.roster(standings)
        if order := summary.order(standings):
            out.say(f"{order}.")
    if not status.creatures and status.is_open_table:
        out.say(
            "Nobody is in this party. `party NAME` brings another to the table, and `join NAME` a creature."
        )
    elif not status.creatures:
        out.say("Nobody is on the roster. Try: add Bran --hp 24 --con 12 --save 14")
    if status.elsewhere and len(by_place) == 1:
        out.say(f"Elsewhere: {some_of(_elsewhere(each, out.calendar) for each in status.elsewhere)}.", "dim")
    if status.loose_ends:
        out.say(f"{counted(status.loose_ends, 'loose end')}: see `review`.", "yellow")


def _elsewhere(group: Elsewhere, calendar: Calendar | None) -> str:
    how = ", in a fight" if group.fight else "" if group.is_party else ", alone"
    return f"{group.name} ({date_text(day_of(group.clock), calendar)}{how})"
