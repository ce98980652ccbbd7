"""When each creature will mend, or die."""

from ledger.dates import moment
from ledger.queries.forecast import Forecast, Outlooks
from ledger.views.prose import summary
from ledger.views.prose.wording import face, span
from ledger.views.terminal import tables
from ledger.views.terminal.screen import Screen
from projections.engine.clock import DAY

COURSES = ("Resting", "Not resting")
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


def draw(screen: Screen, forecast: Forecast) -> None:
    found = forecast.creatures
    screen.say(
        f"From {moment(forecast.clock, screen.calendar)}, if nothing else happens:"
        if found
        else "Nobody is wounded.",
        "bold",
    )
    for prospect in found:
        who = prospect.who
        screen.say()
        screen.say(
            f"{who.name}: {summary.hp_text(who)} HP, {who.state}"
            + (f", from {moment(who.clock, screen.calendar)}" if who.clock != forecast.clock else ""),
            "bold",
        )
        for text in summary.owed(who):
            screen.say(f"{who.name} {text}, which may change this.", "yellow")
        if who.worst_case:
            screen.say("This is the worst case, with every die of an effect against them.", "yellow")
        _draw(screen, prospect.alone)
        if prospect.if_bound:
            screen.say("If bound now:")
            _draw(screen, prospect.if_bound)


def _draw(screen: Screen, outlooks: Outlooks) -> None:
    rows: dict[str, dict[str, str]] = {}
    for course, milestones in zip(COURSES, (outlooks.resting, outlooks.not_resting), strict=True):
        for each in milestones:
            which = face(each.which) if each.which and each.what in ("card", "exhaustion") else each.which
            days, left = divmod(each.rounds, DAY)
            wait = f"under {days + 1} days" if days and left else span(each.rounds)
            when = f"{wait} ({moment(each.clock, screen.calendar)})"
            rows.setdefault(LABELS[each.what].format(which), {})[course] = when
    if rows:
        cells = ([label, *(when.get(course, "never") for course in COURSES)] for label, when in rows.items())
        tables.draw_rows(screen, ("", *COURSES), cells)
    else:
        screen.say("Time alone will change nothing.")
