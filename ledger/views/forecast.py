"""When each creature will mend, or die."""

from ledger.dates import moment
from ledger.queries.forecast import Forecast, Outlooks
from ledger.views.medium import Medium
from ledger.views.prose import summary
from ledger.views.prose.wording import face, span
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


def draw(out: Medium, forecast: Forecast) -> None:
    found = forecast.creatures
    out.say(
        f"From {moment(forecast.clock, out.calendar)}, if nothing else happens:"
        if found
        else "Nobody is wounded.",
        "bold",
    )
    for prospect in found:
        who = prospect.who
        since = f", from {moment(who.clock, out.calendar)}" if who.clock != forecast.clock else ""
        out.section(f"{who.name}: {summary.hp_text(who)} HP, {who.state}{since}")
        for text in summary.owed(who):
            out.say(f"{who.name} {text}, which may change this.", "yellow")
        if who.worst_case:
            out.say("This is the worst case, with every die of an effect against them.", "yellow")
        _draw(out, prospect.alone)
        if prospect.if_bound:
            out.say("If bound now:")
            _draw(out, prospect.if_bound)


def _draw(out: Medium, outlooks: Outlooks) -> None:
    rows: dict[str, dict[str, str]] = {}
    for course, milestones in zip(COURSES, (outlooks.resting, outlooks.not_resting), strict=True):
        for each in milestones:
            which = face(each.which) if each.which and each.what in ("card", "exhaustion") else each.which
            days, left = divmod(each.rounds, DAY)
            wait = f"under {days + 1} days" if days and left else span(each.rounds)
            when = f"{wait} ({moment(each.clock, out.calendar)})"
            rows.setdefault(LABELS[each.what].format(which), {})[course] = when
    if rows:
        cells = ([label, *(when.get(course, "never") for course in COURSES)] for label, when in rows.items())
        out.rows(("", *COURSES), cells)
    else:
        out.say("Time alone will change nothing.")
