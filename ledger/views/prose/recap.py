"""One evening's news."""

from collections.abc import Iterator

from ledger.queries.recap import Recap
from ledger.queries.replay import NO_PART_IN_IT
from ledger.views.prose.conditions import with_effect
from ledger.views.prose.phrases import phrase
from ledger.views.prose.wording import counted, listing, opening, span
from projections.engine.clock import moment
from projections.engine.trace import (
    Collapsed,
    Departed,
    Died,
    Fell,
    FightBegan,
    FightOver,
    LevelGained,
    LevelLost,
    LivesAgain,
    Note,
    PoolFinished,
    RaisedFromDeath,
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
            case LevelGained() | LevelLost() | LivesAgain() | RaisedFromDeath() | PoolFinished() | Departed():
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


def sections(recap: Recap) -> dict[str, list[str]]:
    return {SECTIONS[section]: lines for section, lines in news(recap).items() if lines}
