"""How everyone stands."""

from ledger.queries.status import Status
from ledger.views.prose.wording import counted, opening
from ledger.views.terminal import tables
from ledger.views.terminal.screen import Screen
from projections.engine.clock import moment
from projections.engine.state import State
from projections.rules.foresight import dies_in, is_dying


def bar_parts(state: State) -> list[str]:
    """The prompt's bar: the clock, the round, who is bleeding and what is owed."""
    dying = [
        each.name + (f" ({rounds} to live)" if (rounds := dies_in(state, each)) else "")
        for each in state.creatures.values()
        if is_dying(each)
    ]
    owed = [f"{each.name} vs {save.against}" for each in state.creatures.values() for save in each.owed]
    fight = state.party.fight and f"round {state.party.round}"
    parts = [
        opening(moment(state.clock)),
        fight,
        dying and f"Bleeding: {', '.join(dying)}",
        owed and f"Owed: {', '.join(owed)}",
    ]
    return [str(each) for each in parts if each]


def draw(screen: Screen, status: Status) -> None:
    party = status.party
    when = opening(moment(party.clock)) + (
        f", round {party.round} of {party.fight.title}" if party.fight else ""
    )
    screen.draw(tables.text(f"{when}  (entry {status.entry}; rules: {status.rules.spelled()})", "bold"))
    if status.standings:
        tables.draw_standings(screen, status.standings)
    else:
        screen.say("Nobody is on the roster. Try: add Bran --hp 24 --con 12 --save 14")
    if status.loose_ends:
        screen.say(
            f"Corrections have left {counted(status.loose_ends, 'loose end')}: see `review`.", "yellow"
        )
