"""One evening's news."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from msgspec import Struct, field

from ledger.dates import moment
from ledger.queries.count import Count, Key, counts_of
from ledger.queries.evening import Evening, FightPart
from ledger.queries.result import Internal, Time
from ledger.views.medium import Medium
from ledger.views.prose import in_words
from ledger.views.prose.conditions import with_effect
from ledger.views.prose.narration import Line
from ledger.views.prose.phrases import phrase
from ledger.views.prose.plain_text import escaped
from ledger.views.prose.summary import in_brief, so_many
from ledger.views.prose.wording import counted, listing, opening, span
from ledger.views.stats import SPENT_ON
from projections.engine import trace as tr
from projections.engine.calendar import Calendar
from projections.engine.clock import DAY, HOUR
from projections.queries.standing import Standing

SECTIONS = {
    "fights": "Fights",
    "falls": "Falls",
    "deaths": "Deaths",
    "injuries": "Lasting injuries",
    "cures": "Cures",
    "luck": "Luck spent",
    "supplies": "Supplies",
    "milestones": "Other news",
    "time_spent": "Time spent",
    "notes": "Notes",
}
WAYS = {"rest": "of rest", "travel": "on the road", "wait": "otherwise"}
REMEDIES: dict[Key, str] = {"cures": "cure", "potions": "potion"}
OFTEN = {1: "once", 2: "twice"}


class Recap(Struct, omit_defaults=True):
    session: int
    title: str
    start: Time = field(name="from")
    end: Time = field(name="to")
    days_passed: int
    fights: list[Line]
    falls: list[Line]
    deaths: list[Line]
    injuries: list[Line]
    cures: list[Line]
    luck: list[Line]
    supplies: list[Line]
    milestones: list[Line]
    time_spent: list[Line]
    notes: list[Line]
    creatures: list[Standing]
    heading: Internal[str]
    subtitle: Internal[str]
    markdown: str | None = None

    def sections(self) -> dict[str, list[Line]]:
        return {heading: lines for section, heading in SECTIONS.items() if (lines := getattr(self, section))}


def recap(evening: Evening, calendar: Calendar | None) -> Recap:
    start, end = (pick(each.clock for each in evening.samples) for pick in (min, max))
    return Recap(
        evening.session.number,
        evening.session.title,
        start,
        end,
        (end - start) // DAY,
        **_news(evening, calendar),
        creatures=evening.samples[-1].standings,
        heading=evening.session.heading,
        subtitle=_days(evening, calendar)
        + (f" The news is of {evening.only} alone." if evening.only else ""),
        markdown=None,
    )


def _days(evening: Evening, calendar: Calendar | None) -> str:
    if evening.is_open_table:
        return " ".join(
            f"{party}: {_passed(*clocks, calendar)}." for party, clocks in evening.spans().items()
        )
    rest = sum(
        step.rounds for step in evening.steps if isinstance(step, tr.TimeWentBy) and step.how == "rest"
    )
    with_rest = f", with {span(rest)} of rest" if rest else ""
    return f"{opening(_passed(evening.samples[0].clock, evening.samples[-1].clock, calendar))}{with_rest}."


def _passed(start: int, end: int, calendar: Calendar | None) -> str:
    if start == end:
        return f"{moment(start, calendar)}: no time passed"
    # In rounds it would read as a second length for the evening's fight.
    passed = span(end - start) if end - start >= HOUR else counted(end - start, "minute")
    return f"{moment(start, calendar)} to {moment(end, calendar)}: {passed} passed"


def _time_spent(evening: Evening) -> list[str]:
    alike: dict[str, list[str]] = {}
    for name, spent in evening.time_spent.items():
        if spent["rest"] or spent["travel"]:
            ways = [f"{span(spent[how])} {words}" for how, words in WAYS.items() if spent[how] >= HOUR]
            alike.setdefault(listing(ways), []).append(name)
    return [f"{listing(names)}: {ways}." for ways, names in alike.items() if ways]


def _fight_line(fight: FightPart, evening: Evening) -> str:
    steps, unended = fight.steps, "never ended" if fight.lapsed else "not yet ended"
    length = counted(fight.length, "round") if fight.ended else unended
    blows = counted(sum(isinstance(step, tr.Struck) for step in steps), "blow")
    slain = {
        step.who: step.name for step in steps if isinstance(step, tr.Died) and step.who in evening.monsters
    }
    title = fight.title + (", from an earlier evening" if fight.began_earlier else "")
    return (
        f"{title}: {length}, {blows}{' this evening' if fight.began_earlier else ''}"
        + (f"; slain: {listing(_by_kind(slain.values()))}" if slain else "")
        + "."
    )


def _by_kind(names: Iterable[str]) -> list[str]:
    """Gnoll-1 and Gnoll-2 are 2 x Gnoll, since a name has no plural that can be guessed."""
    kinds = Counter(re.sub("(?<=.)-[0-9]+$", "", name) for name in names)
    return [kind if count == 1 else f"{count:,} x {kind}" for kind, count in kinds.items()]


def _cures(count: Count, healers: Iterable[str]) -> str:
    told = []
    for key, noun in REMEDIES.items():
        if count.times[key]:
            amount = "" if (hp := count.total(key)) is None else f"{hp:,} HP from "
            by = f" by {listing(list(healers))}" if key == "cures" else ""
            told.append(f"{amount}{counted(count.times[key], noun)}{by}")
    return "; ".join(told)


def _luck(count: Count) -> str:
    told = []
    for key, purpose in SPENT_ON.items():
        if times := count.times[key]:
            hp = count.total(key)
            told.append(
                f"{purpose} {OFTEN.get(times, f'{times:,} times')}" if hp is None else f"{hp:,} HP {purpose}"
            )
    bought = f"; it bought {counted(count.times['bought'], 'save')}" if count.times["bought"] else ""
    return listing(told) + bought


def _supplies(evening: Evening) -> list[str]:
    used = defaultdict[tuple[str, str], Counter[str]](Counter)
    for step in evening.steps:
        if isinstance(step, tr.Stocked) and (step.added or 0) < 0 and step.who not in evening.monsters:
            used[step.who, step.name][step.thing] -= step.added or 0
    return [
        f"{name} used {listing([so_many(count, thing) for thing, count in things.items()])}."
        for (_, name), things in used.items()
    ]


def _sums(evening: Evening) -> dict[str, list[str]]:
    """The news that is of no one entry. Cures and luck are as `stats` counts them."""
    counts, healers = counts_of(evening.steps), defaultdict[str, dict[str, None]](dict)
    names = {step.who: step.name for step in evening.steps if step.who not in evening.monsters}
    for step in evening.steps:
        if isinstance(step, tr.CureReceived | tr.SelfCured):
            healers[step.who][step.by or step.name] = None
    return {
        "fights": [_fight_line(each, evening) for each in evening.fights],
        "time_spent": _time_spent(evening),
        "supplies": _supplies(evening),
        "cures": [
            f"{name}: {told}." for who, name in names.items() if (told := _cures(counts[who], healers[who]))
        ],
        "luck": [f"{name}: {told}." for who, name in names.items() if (told := _luck(counts[who]))],
    }


def _news(evening: Evening, calendar: Calendar | None) -> dict[str, list[Line]]:
    sums = _sums(evening)
    found = {section: [Line(0, text) for text in sums.get(section, ())] for section in SECTIONS}

    def tell(section: str, step: tr.Step, text: str) -> None:
        found[section].append(Line(step.entry, text))

    # Death ends what would have worn off, and that is no mending.
    mended_at = {
        (step.who, step.condition): index
        for index, step in enumerate(evening.steps)
        if isinstance(step, tr.Recovered)
    }
    places = {entry: f" ({fight.title})" for fight in evening.fights for entry in fight.entries}
    for index, step in enumerate(evening.steps):
        where = places.get(step.entry, "")
        match step:
            case tr.Note():
                tell("notes", step, step.text)
            case _ if step.who in evening.monsters:
                pass
            case tr.Fell(again=False):
                tell("falls", step, f"{step.name} fell{where}.")
            case tr.Collapsed():
                tell("falls", step, f"{step.name} collapsed from healing{where}.")
            case tr.Died():
                tell("deaths", step, f"{step.name} {phrase(step, calendar)}{where}.")
            case tr.Suffered() if step.is_lasting_injury:
                # As last seen, so that one who retired with an injury keeps it.
                last = evening.last_seen.get(step.who)
                is_gone = last and last.state != "dead" and step.condition not in last.conditions
                is_mended = is_gone or mended_at.get((step.who, step.condition), 0) > index
                mended = ", since mended" if is_mended else ""
                tell(
                    "injuries",
                    step,
                    f"{step.name}: {with_effect(step.condition, step.record, step.wears_off)}{mended}.",
                )
            case (
                tr.LevelGained()
                | tr.LevelLost()
                | tr.LivesAgain()
                | tr.RaisedFromDeath()
                | tr.PoolFinished()
                | tr.Departed()
            ):
                tell("milestones", step, f"{step.name} {phrase(step, calendar)}.")
    return found


def draw(out: Medium, recap: Recap) -> None:
    if recap.markdown:
        out.write_file(recap.markdown)
        return
    out.say(recap.heading, "bold")
    out.say(recap.subtitle)
    for heading, lines in recap.sections().items():
        out.section(heading)
        out.say_each((each.text for each in lines), lead="- ")
    if recap.creatures:
        out.say()
        out.roster(recap.creatures)


def markdown(evening: Evening, calendar: Calendar | None) -> str:
    """For a group chat: lists and no tables, since chat programs do not draw tables."""
    told = recap(in_words.evening(evening), calendar)
    lines = [f"# {escaped(told.heading)}", "", escaped(told.subtitle)]
    for heading, items in told.sections().items():
        lines += ["", f"## {heading}", "", *(f"- {escaped(item.text)}" for item in items)]
    lines += ["", "## How everyone stands", ""]
    lines += [f"- **{escaped(each.name)}**: {escaped(in_brief(each))}" for each in told.creatures]
    return "\n".join(lines) + "\n"
