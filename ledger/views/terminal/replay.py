"""A fight, round by round, in the terminal and as data."""

import sys
from collections.abc import Sequence
from typing import Any

from ledger.queries.chapters import Chapter
from ledger.queries.replay import Replay, Round
from ledger.queries.tally import Tally, closest_to_death
from ledger.views.prose.narration import narrate, texts
from ledger.views.prose.summary import creature_data
from ledger.views.prose.wording import clock_data, counted, face, opening
from ledger.views.terminal import tables
from ledger.views.terminal.screen import Report, Screen
from projections.engine.clock import moment

AMOUNTS = {
    "dealt": "Dealt",
    "taken": "Taken",
    "spent": "Luck spent",
    "healed": "Healed",
    "lowest_hp": "Lowest HP",
}
COUNTS = {"blows_dealt": "Blows dealt", "blows_taken": "Blows taken"}
COLUMNS = AMOUNTS | COUNTS


def round_title(each: Round) -> str:
    return f"Round {each.first}" if each.first == each.last else f"Rounds {each.first} to {each.last:,}"


def subtitle(replay: Replay) -> str:
    length = counted(replay.rounds[-1].last, "round")
    return f"{opening(moment(replay.clock))}; {length}" + ("" if replay.ended else " so far, not yet ended")


def verdict(tallies: Sequence[Tally]) -> str:
    closest = closest_to_death(tallies)
    if closest is None:
        return (
            "The party came through unhurt."
            if any(each.blows_taken for each in tallies)
            else "No blows were struck."
        )
    if closest.died:
        how = "who died"
    elif closest.lowest_hp is not None:
        how = (
            f"down to {closest.lowest_hp} HP, "
            f"{closest.lowest_hp - (closest.who.floor or 0)} above the death floor"
        )
    elif closest.fell:
        how = "who fell"
    else:
        how = (
            f"who held the {face(closest.worst_card)}"
            if closest.worst_card
            else "who was never in real danger"
        )
    return f"Closest to death: {closest.who.name}, {how}."


def summary_table(tallies: Sequence[Tally]) -> tuple[list[str], list[list[object]]]:
    """Where amounts are hidden, counts of blows stand in for them."""
    hidden = [each.taken is None for each in tallies]
    keys = [*(() if all(hidden) else AMOUNTS), *(COUNTS if any(hidden) else ())]
    rows = [
        [each.who.name, *("?" if getattr(each, key) is None else getattr(each, key) for key in keys)]
        for each in tallies
    ]
    return ["Name", *(COLUMNS[key] for key in keys)], rows


def data(replay: Replay) -> dict[str, Any]:
    closest = closest_to_death(replay.tallies)
    return {
        "fight": replay.fight.number,
        "title": replay.fight.title,
        "clock": clock_data(replay.clock),
        "ended": replay.ended,
        "rounds": [
            {
                "first": each.first,
                "last": each.last,
                "told": texts(each.steps),
                "creatures": list(map(creature_data, each.standings)),
            }
            for each in replay.rounds
        ],
        "summary": [
            {"name": each.who.name, **{key: getattr(each, key) for key in (*COLUMNS, "fell", "died")}}
            for each in replay.tallies
        ],
        "closest_to_death": closest and closest.who.name,
    }


def report(replay: Replay, pausing: bool = False) -> Report:
    def show(screen: Screen) -> None:
        screen.say(f"Fight {replay.fight.number}: {replay.fight.title}", "bold")
        screen.say(subtitle(replay), "dim")
        waits = pausing
        for each in replay.rounds:
            screen.say()
            screen.say(round_title(each), "bold")
            _show_round(screen, each)
            waits = waits and _pause(screen)
        screen.say()
        if replay.tallies:
            headers, rows = summary_table(replay.tallies)
            tables.draw_rows(screen, [headers[0], *(f">{header}" for header in headers[1:])], rows)
        screen.say(verdict(replay.tallies), "bold")

    return Report(data(replay), show)


def _show_round(screen: Screen, each: Round) -> None:
    lines, last = narrate(each.steps), None
    for line in lines:
        number = f"{line.entry}  "
        screen.say(line.text, line.tone, " " * len(number) if line.entry == last else number)
        last = line.entry
    if not lines:
        screen.say("Nothing happens.", "dim")
    elif each.standings:
        screen.say()
        tables.draw_standings(screen, each.standings, brief=True)


def _pause(screen: Screen) -> bool:
    """Whether to pause again."""
    screen.say("Enter for the next round, or q and Enter for all the rest.", "dim")
    screen.stream.flush()
    answer = sys.stdin.readline()
    return bool(answer) and answer.strip().lower() != "q"


def list_report(kind: str, chapters: Sequence[Chapter]) -> Report:
    rows = [{"number": each.number, "title": each.title, "entry": each.entry} for each in chapters]
    lines = [f"{each.number:>4}  {each.title}  (entry {each.entry})" for each in chapters]
    return Report.saying({f"{kind}s": rows}, *(lines or [f"No {kind} has been recorded."]))
