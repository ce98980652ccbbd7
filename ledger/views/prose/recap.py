"""One evening's news."""

from ledger.dates import moment
from ledger.queries.recap import FightPart, Recap
from ledger.queries.replay import NO_PART_IN_IT
from ledger.views.prose.conditions import with_effect
from ledger.views.prose.phrases import phrase
from ledger.views.prose.wording import counted, listing, opening, span
from projections.engine.calendar import Calendar
from projections.engine.clock import HOUR
from projections.engine.trace import (
    Collapsed,
    Departed,
    Died,
    Fell,
    LevelGained,
    LevelLost,
    LivesAgain,
    Note,
    PoolFinished,
    RaisedFromDeath,
    Recovered,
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
    "time_spent": "Time spent",
    "notes": "Notes",
}
WAYS = {"rest": "of rest", "travel": "on the road", "wait": "otherwise"}


def title(recap: Recap) -> str:
    number, name = recap.session.number, recap.session.title
    if not number:
        return "The campaign so far"
    return f"Session {number}: {name}" if name else f"Session {number}"


def subtitle(recap: Recap, calendar: Calendar | None) -> str:
    return _days(recap, calendar) + (f" The news is of {recap.only} alone." if recap.only else "")


def _days(recap: Recap, calendar: Calendar | None) -> str:
    if recap.is_open_table:
        return " ".join(f"{party}: {_passed(*clocks, calendar)}." for party, clocks in recap.spans().items())
    rest = sum(step.rounds for step in recap.steps if isinstance(step, TimeWentBy) and step.how == "rest")
    with_rest = f", with {span(rest)} of rest" if rest else ""
    return f"{opening(_passed(recap.samples[0].clock, recap.samples[-1].clock, calendar))}{with_rest}."


def _passed(start: int, end: int, calendar: Calendar | None) -> str:
    if start == end:
        return f"{moment(start, calendar)}: no time passed"
    return f"{moment(start, calendar)} to {moment(end, calendar)}: {span(end - start)} passed"


def _time_spent(recap: Recap) -> list[str]:
    alike: dict[str, list[str]] = {}
    for name, spent in recap.time_spent.items():
        if spent["rest"] or spent["travel"]:
            ways = [f"{span(spent[how])} {words}" for how, words in WAYS.items() if spent[how] >= HOUR]
            alike.setdefault(listing(ways), []).append(name)
    return [f"{listing(names)}: {ways}." for ways, names in alike.items() if ways]


def fight_line(fight: FightPart, recap: Recap) -> str:
    steps, unended = fight.steps, "never ended" if fight.lapsed else "not yet ended"
    length = counted(_rounds_fought(fight, steps), "round") if fight.ended else unended
    blows = counted(sum(isinstance(step, Struck) for step in steps), "blow")
    slain = [step.name for step in steps if isinstance(step, Died) and step.who in recap.monsters]
    title = fight.title + (", from an earlier evening" if fight.began_earlier else "")
    return (
        f"{title}: {length}, {blows}{' this evening' if fight.began_earlier else ''}"
        + (f"; slain: {listing(slain)}" if slain else "")
        + "."
    )


def _rounds_fought(fight: FightPart, steps: list[Step]) -> int:
    """A last `round` before `fight --end` closes a round, and opens none."""
    timed = {step.entry for step in steps if isinstance(step, TimeWentBy)}
    last = [step for step in steps if isinstance(step, TimeWentBy) or not isinstance(step, NO_PART_IN_IT)][
        -1:
    ]
    return fight.clock - fight.began_at + (not last or last[0].entry not in timed)


def news(recap: Recap, calendar: Calendar | None) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {section: [] for section in SECTIONS}
    found["fights"] = [fight_line(each, recap) for each in recap.fights]
    found["time_spent"] = _time_spent(recap)
    # As each was last seen, so that one who retired with an injury keeps it.
    last_seen = {each.id: each for sample in recap.samples for each in sample.standings}
    # Death ends what would have worn off, and that is no mending.
    mended_at = {
        (step.who, step.condition): index
        for index, step in enumerate(recap.steps)
        if isinstance(step, Recovered)
    }
    places = {entry: f" ({fight.title})" for fight in recap.fights for entry in fight.entries}
    for index, step in enumerate(recap.steps):
        where = places.get(step.entry, "")
        match step:
            case Note():
                found["notes"].append(step.text)
            case _ if step.who in recap.monsters:
                pass
            case Fell(again=False):
                found["falls"].append(f"{step.name} fell{where}.")
            case Collapsed():
                found["falls"].append(f"{step.name} collapsed from healing{where}.")
            case Died():
                found["deaths"].append(f"{step.name} {phrase(step, calendar)}{where}.")
            case Suffered() if step.is_lasting_injury:
                last = last_seen.get(step.who)
                is_gone = last and last.state != "dead" and step.condition not in last.conditions
                is_mended = is_gone or mended_at.get((step.who, step.condition), 0) > index
                mended = ", since mended" if is_mended else ""
                found["injuries"].append(
                    f"{step.name}: {with_effect(step.condition, step.record, step.wears_off)}{mended}."
                )
            case LevelGained() | LevelLost() | LivesAgain() | RaisedFromDeath() | PoolFinished() | Departed():
                found["milestones"].append(f"{step.name} {phrase(step, calendar)}.")
    return found


def sections(recap: Recap, calendar: Calendar | None) -> dict[str, list[str]]:
    return {SECTIONS[section]: lines for section, lines in news(recap, calendar).items() if lines}
