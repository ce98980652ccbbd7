"""When each creature will mend, or die."""

from collections.abc import Sequence
from typing import Any

from ledger.views.prose import summary
from ledger.views.prose.wording import clock_data, face, span
from ledger.views.terminal import tables
from ledger.views.terminal.screen import Report, Screen
from projections.engine.clock import DAY, moment
from projections.engine.state import Creature, State
from projections.queries.forecast import Milestone, outlook
from projections.queries.standing import standing

COURSES = {"resting": "Resting", "not_resting": "Not resting"}
LABELS = {
    "drain": "drain back ({})",
    "wakes": "wakes",
    "card": "{} goes",
    "exhaustion": "exhaustion {} goes",
    "condition": "{} ends",
    "half": "half HP",
    "full": "full HP",
    "raised": "lives again",
    "dies": "dies",
}
Outlooks = dict[str, list[Milestone]]


def report(state: State, creatures: Sequence[Creature]) -> Report:
    now = state.clock
    found = [
        (
            standing(state, each),
            _outlooks(state, each, False),
            _outlooks(state, each, True) if each.bleeding else None,
        )
        for each in creatures
    ]
    data = [
        {
            "name": who.name,
            "hp": who.hp,
            "max_hp": who.max_hp,
            **_data(alone, now),
            "if_bound": bound and _data(bound, now),
        }
        for who, alone, bound in found
    ]

    def show(screen: Screen) -> None:
        screen.say(f"From {moment(now)}, if nothing else happens:" if found else "Nobody is wounded.", "bold")
        for who, alone, bound in found:
            screen.say()
            screen.say(f"{who.name}: {summary.hp_text(who)} HP, {who.state}", "bold")
            for text in summary.owed(who):
                screen.say(f"{who.name} {text}, which may change this.", "yellow")
            _draw(screen, alone, now)
            if bound:
                screen.say("If bound now:")
                _draw(screen, bound, now)

    return Report({"clock": clock_data(now), "creatures": data}, show)


def _outlooks(state: State, creature: Creature, bound: bool) -> Outlooks:
    return {course: outlook(state, creature, course == "resting", bound) for course in COURSES}


def _data(outlooks: Outlooks, now: int) -> dict[str, Any]:
    return {
        course: [
            {
                "what": each.what,
                "which": each.which,
                "rounds": each.rounds,
                "clock": clock_data(now + each.rounds),
                "hp": each.hp,
            }
            for each in milestones
        ]
        for course, milestones in outlooks.items()
    }


def _draw(screen: Screen, outlooks: Outlooks, now: int) -> None:
    rows: dict[str, dict[str, str]] = {}
    for course, milestones in outlooks.items():
        for each in milestones:
            which = face(each.which) if each.which and each.what in ("card", "exhaustion") else each.which
            days, left = divmod(each.rounds, DAY)
            wait = f"under {days + 1} days" if days and left else span(each.rounds)
            when = f"{wait} ({moment(now + each.rounds)})"
            rows.setdefault(LABELS[each.what].format(which), {})[course] = when
    if rows:
        cells = ([label, *(when.get(course, "never") for course in COURSES)] for label, when in rows.items())
        tables.draw_rows(screen, ("", *COURSES.values()), cells)
    else:
        screen.say("Time alone will change nothing.")
