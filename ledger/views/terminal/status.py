"""How everyone stands."""

from collections.abc import Sequence

from ledger.views.prose.summary import creature_data
from ledger.views.prose.wording import clock_data, counted, opening
from ledger.views.terminal import tables
from ledger.views.terminal.screen import Report, Screen
from projections.engine.clock import moment
from projections.engine.state import State
from projections.queries.standing import Standing, dies_in, is_dying


def clock_line(state: State) -> str:
    fight = state.party.fight
    return opening(moment(state.clock)) + (f", round {state.party.round} of {fight.title}" if fight else "")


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


def report(entry: int, state: State, standings: Sequence[Standing], for_players: bool) -> Report:
    data = {
        "entry": entry,
        "clock": clock_data(state.clock),
        "creatures": list(map(creature_data, standings)),
    }
    heading = f"{clock_line(state)}  (entry {entry}; rules: {state.rules.spelled()})"
    findings = 0 if for_players else state.findings

    def show(screen: Screen) -> None:
        screen.draw(tables.text(heading, "bold"))
        if standings:
            tables.draw_standings(screen, standings)
        else:
            screen.say("Nobody is on the roster. Try: add Bran --hp 24 --con 12 --save 14")
        if findings:
            screen.say(f"Corrections have left {counted(findings, 'loose end')}: see `review`.", "yellow")

    return Report(data, show)
