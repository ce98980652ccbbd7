"""A fight, round by round, and its reckoning."""

from collections.abc import Callable, Sequence
from itertools import groupby
from operator import attrgetter

from ledger.dates import moment
from ledger.queries.chapters import Fights, Sessions
from ledger.queries.levels import CARDS
from ledger.queries.reckoning import Tally, Turn, is_certain
from ledger.queries.replay import Replay, Round
from ledger.views.medium import Medium
from ledger.views.prose import summary
from ledger.views.prose.narration import Line, narrate
from ledger.views.prose.wording import counted, face, listing, opening
from projections.engine.calendar import Calendar
from projections.engine.trace import Arrived, Step

AMOUNTS = {
    "dealt": "Dealt",
    "taken": "Taken",
    "spent": "Luck spent",
    "healed": "Healed",
    "lowest_hp": "Lowest HP",
}
COUNTS = {"blows_dealt": "Blows dealt", "blows_taken": "Blows taken"}
MOST_MARKS = 5
MOST_ARRIVALS = 3
COLUMNS = AMOUNTS | COUNTS


def round_title(each: Round) -> str:
    return f"Round {each.first}" if each.first == each.last else f"Rounds {each.first} to {each.last:,}"


def story(steps: Sequence[Step], calendar: Calendar | None) -> list[Line]:
    """A crowd that appears at once gets one line."""
    lines = []
    for entry, group in groupby(steps, attrgetter("entry")):
        told = list(group)
        crowd = [step for step in told if isinstance(step, Arrived) and step.role == "monster"]
        if len(crowd) > MOST_ARRIVALS:
            lines.append(
                Line(entry, f"{len(crowd):,} foes appear, from {crowd[0].name} to {crowd[-1].name}.")
            )
            told = [step for step in told if not (isinstance(step, Arrived) and step.role == "monster")]
        lines += narrate(told, calendar)
    return lines


def subtitle(replay: Replay, calendar: Calendar | None) -> str:
    length = counted(replay.length, "round")
    ending = "" if replay.ended else ", and never ended" if replay.lapsed else " so far, not yet ended"
    part = f"; {replay.only}'s part alone" if replay.only else ""
    return f"{opening(moment(replay.clock, calendar))}; {length}{ending}{part}"


def corrected(replay: Replay) -> str:
    """Empty for a fight that stands as it was recorded."""
    marks = [f"entry {each.entry} was {each.action}" for each in replay.corrections]
    if len(marks) > MOST_MARKS:
        marks[MOST_MARKS - 1 :] = [f"{len(marks) - MOST_MARKS + 1} more were changed"]
    return f"Corrected: {listing(marks)}." if marks else ""


def lull(replay: Replay) -> str:
    return f"Nothing happens to {replay.only}." if replay.only else "Nothing happens."


def verdict(replay: Replay) -> str:
    if replay.only:
        return _own_verdict(replay.only, replay.summary)
    closest = replay.closest
    if not closest:
        struck = any(each.blows_taken or each.touched for each in replay.summary)
        return "The party came through unhurt." if struck else "No blows were struck."
    told = [f"{each.name}, {_low_point(each)}" for each in closest]
    if is_certain(closest):
        return f"Closest to death: {'; and '.join(told)}."
    if not lowest_points(replay):
        return "Nobody in the party was in real danger."
    return f"Closest to death: {'; or '.join(told)}. What the players can see does not tell which."


def lowest_points(replay: Replay) -> list[Tally]:
    """Those whose lowest point the verdict gives."""
    if replay.only:
        return [each for each in replay.summary[:1] if each.touched]
    were_safe = all(each.low and each.low.level.least > CARDS["J"][1] for each in replay.closest)
    return [] if were_safe and not is_certain(replay.closest) else replay.closest


def when(turn: Turn) -> str:
    return f"{'in' if turn.exact else 'by'} round {turn.round:,}" if turn.place else "at the start"


def _own_verdict(name: str, tallies: Sequence[Tally]) -> str:
    if not tallies:
        return f"{name} took no part in this fight."
    if not tallies[0].touched:
        return f"{name} came through unhurt."
    return f"At the worst: {name}, {_low_point(tallies[0])}."


def _low_point(tally: Tally) -> str:
    if tally.low is None:
        return "who lay dead throughout"
    level = tally.low.level
    if level.dead:
        return f"who died {when(tally.low)}"
    if level.hp is not None:
        above = level.hp - (tally.who.death_floor or 0)
        return f"down to {level.hp} HP, {above} above the death floor, {when(tally.low)}"
    if level.card:
        return f"who held the {face(level.card)} {when(tally.low)}"
    if level.most <= 0:
        return f"who fell {when(tally.low)}"
    return "whose HP are hidden" if level.drawn is None else "who was never in real danger"


def summary_table(tallies: Sequence[Tally]) -> tuple[list[str], list[list[object]]]:
    """Where amounts are hidden, counts of blows stand in for them."""
    hidden = [each.taken is None for each in tallies]
    keys = [*(() if all(hidden) else AMOUNTS), *(COUNTS if any(hidden) else ())]
    rows = [
        [each.name, *("?" if getattr(each, key) is None else getattr(each, key) for key in keys)]
        for each in tallies
    ]
    return ["Name", *(COLUMNS[key] for key in keys)], rows


def draw(out: Medium, replay: Replay, pause: Callable[[], bool] | None = None) -> None:
    """`pause` is called after each round, for as long as it asks to be."""
    out.say(f"Fight {replay.fight}: {replay.title}", "bold")
    out.say(subtitle(replay, out.calendar), "dim")
    if replay.corrections:
        out.say(corrected(replay), "yellow")
    for each in replay.rounds:
        out.section(round_title(each))
        _show_round(out, each, lull(replay))
        if pause and not pause():
            pause = None
    out.say()
    if replay.summary:
        headers, rows = summary_table(replay.summary)
        out.rows([headers[0], *(f">{header}" for header in headers[1:])], rows)
    out.say(verdict(replay), "bold")


def _show_round(out: Medium, each: Round, if_empty: str) -> None:
    lines = narrate(each.steps, out.calendar)
    if lines and (order := summary.order(each.acting)):
        out.say(f"{order}.", "dim")
    for entry, told in groupby(lines, attrgetter("entry")):
        out.hanging(f"{entry}  ", ((line.text, line.tone) for line in told))
    if not lines:
        out.say(if_empty, "dim")
    elif each.standings:
        out.say()
        out.roster(each.standings, brief=True)


def draw_contents(out: Medium, found: Fights | Sessions) -> None:
    kind, chapters = ("fight", found.fights) if isinstance(found, Fights) else ("session", found.sessions)
    lines = [f"{each.number:>4}  {each.title}  (entry {each.entry})" for each in chapters]
    out.say_each(lines or [f"No {kind} has been recorded."])
