"""A fight, round by round, in the terminal."""

import sys

from ledger.queries.chapters import Fights, Sessions
from ledger.queries.replay import Replay, Round
from ledger.views.prose.narration import narrate
from ledger.views.prose.replay import corrected, lull, round_title, subtitle, summary_table, verdict
from ledger.views.terminal import tables
from ledger.views.terminal.screen import Screen


def draw(screen: Screen, replay: Replay, pausing: bool = False) -> None:
    screen.say(f"Fight {replay.fight}: {replay.title}", "bold")
    screen.say(subtitle(replay, screen.calendar), "dim")
    if replay.corrections:
        screen.say(corrected(replay), "yellow")
    for each in replay.rounds:
        screen.say()
        screen.say(round_title(each), "bold")
        _show_round(screen, each, lull(replay))
        pausing = pausing and _pause(screen)
    screen.say()
    if replay.summary:
        headers, rows = summary_table(replay.summary)
        tables.draw_rows(screen, [headers[0], *(f">{header}" for header in headers[1:])], rows)
    screen.say(verdict(replay), "bold")


def _show_round(screen: Screen, each: Round, if_empty: str) -> None:
    lines, last = narrate(each.steps, screen.calendar), None
    for line in lines:
        number = f"{line.entry}  "
        screen.say(line.text, line.tone, " " * len(number) if line.entry == last else number)
        last = line.entry
    if not lines:
        screen.say(if_empty, "dim")
    elif each.standings:
        screen.say()
        tables.draw_standings(screen, each.standings, brief=True)


def _pause(screen: Screen) -> bool:
    """Whether to pause again."""
    screen.say("Enter for the next round, or q and Enter for all the rest.", "dim")
    screen.stream.flush()
    answer = sys.stdin.readline()
    return bool(answer) and answer.strip().lower() != "q"


def draw_contents(screen: Screen, found: Fights | Sessions) -> None:
    kind, chapters = ("fight", found.fights) if isinstance(found, Fights) else ("session", found.sessions)
    lines = [f"{each.number:>4}  {each.title}  (entry {each.entry})" for each in chapters]
    screen.say_each(lines or [f"No {kind} has been recorded."])
