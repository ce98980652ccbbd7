"""One evening, for the terminal or for the players' chat."""

import re
from collections.abc import Iterator
from typing import Any

from ledger.queries.recap import Recap
from ledger.queries.replay import NO_PART_IN_IT
from ledger.views.prose.conditions import with_effect
from ledger.views.prose.phrases import phrase
from ledger.views.prose.plain_text import plain
from ledger.views.prose.summary import creature_data, in_brief
from ledger.views.prose.wording import clock_data, counted, listing, opening, span
from ledger.views.terminal import tables
from ledger.views.terminal.screen import Report, Screen
from projections.engine.clock import DAY, moment
from projections.engine.trace import (
    Collapsed,
    Departed,
    Died,
    Fell,
    FightBegan,
    FightOver,
    LevelGained,
    LivesAgain,
    Note,
    PoolFinished,
    Step,
    Struck,
    Suffered,
    TimeWentBy,
)

SECTIONS = {
    "fights": "Fights",
    "falls": "Falls",
    "deaths": "Deaths",
    "injuries": "Lasting injuries",
    "milestones": "Other news",
    "notes": "Notes",
}


def title(recap: Recap) -> str:
    session = recap.session
    return (
        f"Session {session.number}" + f": {session.title}" * bool(session.title)
        if session.number
        else "The campaign so far"
    )


def subtitle(recap: Recap) -> str:
    start, end = recap.samples[0].clock, recap.samples[-1].clock
    if start == end:
        return f"{opening(moment(start))}: no time passed."
    rest = sum(step.rounds for step in recap.steps if isinstance(step, TimeWentBy) and step.how == "rest")
    return (
        f"{opening(moment(start))} to {moment(end)}: {span(end - start)} passed"
        + f", with {span(rest)} of rest" * bool(rest)
        + "."
    )


def news(recap: Recap) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {section: [] for section in SECTIONS}
    found["fights"] = list(_fights(recap))
    held = {(each.id, name) for each in recap.samples[-1].standings for name in each.conditions}
    where = ""
    for step in recap.steps:
        match step:
            case FightBegan():
                where = f" ({step.title})"
            case FightOver():
                where = ""
            case Note():
                found["notes"].append(step.text)
            case _ if step.who in recap.monsters:
                pass
            case Fell(again=False):
                found["falls"].append(f"{step.name} fell{where}.")
            case Collapsed():
                found["falls"].append(f"{step.name} collapsed from healing{where}.")
            case Died():
                found["deaths"].append(f"{step.name} {phrase(step)}{where}.")
            case Suffered() if step.record.injury:
                mended = "" if (step.who, step.condition) in held else ", since mended"
                found["injuries"].append(
                    f"{step.name}: {with_effect(step.condition, step.record, step.wears_off)}{mended}."
                )
            case LevelGained() | LivesAgain() | PoolFinished() | Departed():
                found["milestones"].append(f"{step.name} {phrase(step)}.")
    return found


def _fights(recap: Recap) -> Iterator[str]:
    title, inside = "", list[Step]()
    for step in recap.steps:
        if isinstance(step, FightBegan):
            title, inside = step.title, [step]
        elif inside:
            inside.append(step)
        if inside and isinstance(step, FightOver):
            yield _fight_line(title, inside, recap, counted(_rounds_fought(inside), "round"))
            inside = []
    if inside:
        yield _fight_line(title, inside, recap, "not yet ended")


def _rounds_fought(steps: list[Step]) -> int:
    """A last `round` before `fight --end` closes a round, and opens none."""
    timed = {step.entry for step in steps if isinstance(step, TimeWentBy)}
    last = [step for step in steps if isinstance(step, TimeWentBy) or not isinstance(step, NO_PART_IN_IT)][
        -1:
    ]
    return steps[-1].clock - steps[0].clock + (not last or last[0].entry not in timed)


def _fight_line(title: str, steps: list[Step], recap: Recap, length: str) -> str:
    blows = counted(sum(isinstance(step, Struck) for step in steps), "blow")
    slain = [step.name for step in steps if isinstance(step, Died) and step.who in recap.monsters]
    return f"{title}: {length}, {blows}" + f"; slain: {listing(slain)}" * bool(slain) + "."


def data(recap: Recap) -> dict[str, Any]:
    start, end = recap.samples[0], recap.samples[-1]
    return {
        "session": recap.session.number,
        "title": recap.session.title,
        "from": clock_data(start.clock),
        "to": clock_data(end.clock),
        "days_passed": (end.clock - start.clock) // DAY,
        **news(recap),
        "creatures": list(map(creature_data, end.standings)),
    }


def sections(recap: Recap) -> dict[str, list[str]]:
    return {SECTIONS[section]: lines for section, lines in news(recap).items() if lines}


def report(recap: Recap) -> Report:
    def show(screen: Screen) -> None:
        screen.say(title(recap), "bold")
        screen.say(subtitle(recap))
        for heading, lines in sections(recap).items():
            screen.say()
            screen.say(heading, "bold")
            for line in lines:
                screen.say(line, lead="- ")
        if standings := recap.samples[-1].standings:
            screen.say()
            tables.draw_standings(screen, standings)

    return Report(data(recap), show)


def _escaped(text: str) -> str:
    text = re.sub(r"[\\`*_\[\]|~#@]|^[-+]|(?<=:)/|(?<=www)\.", r"\\\g<0>", plain(text).strip())
    text = re.sub(r"^([0-9]+)([.)])", r"\1\\\2", text)
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def markdown_report(recap: Recap) -> Report:
    """Lists and no table, since chat programs do not draw tables."""
    lines = [f"# {_escaped(title(recap))}", "", subtitle(recap)]
    for heading, items in sections(recap).items():
        lines += ["", f"## {heading}", "", *(f"- {_escaped(item)}" for item in items)]
    lines += ["", "## How everyone stands", ""]
    lines += [
        f"- **{_escaped(each.name)}**: {_escaped(in_brief(each))}" for each in recap.samples[-1].standings
    ]
    text = "\n".join(lines) + "\n"

    def show(screen: Screen) -> None:
        screen.as_a_file()
        screen.stream.write(text)

    return Report(data(recap) | {"markdown": text}, show)
