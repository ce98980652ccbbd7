"""A fight, round by round, in the terminal."""

from collections.abc import Callable
from itertools import groupby
from operator import attrgetter

from ledger.queries.chapters import Fights, Sessions
from ledger.queries.replay import Replay, Round
from ledger.views.medium import Medium
from ledger.views.prose.narration import narrate
from ledger.views.prose.replay import corrected, lull, round_title, subtitle, summary_table, verdict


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
