"""A creature's standing in words, for every view that shows one."""

import re
from collections.abc import Iterable
from itertools import groupby
from operator import attrgetter

from ledger.views.prose.conditions import with_effect
from ledger.views.prose.wording import convalescence, counted, face, listing, modifier, span
from projections.queries.standing import Countdown, Standing
from projections.rulebook.tables import CURES


def hp_text(standing: Standing) -> str:
    return "" if standing.hp is None else f"{standing.hp}/{standing.max_hp}"


def cards_text(standing: Standing) -> str:
    held = [
        standing.card and face(standing.card),
        standing.exhaustion and f"{face(standing.exhaustion)} (exh.)",
    ]
    return ", ".join(filter(None, held))


def danger(standing: Standing) -> str:
    dies = (
        f"dies in {span(standing.dies_in)}{' at worst' if standing.worst_case else ''}"
        if standing.dies_in is not None
        else ""
    )
    return ", ".join(filter(None, ["bleeding" if standing.bleeding else "", dies]))


def owed(standing: Standing) -> list[str]:
    """A save's own penalty is told where it is not today's."""
    needs = standing.save_needs or [None] * len(standing.owes)
    return [
        f"owes a save against {save.removeprefix('save-')}"
        + (f" ({need}+)" if need else "")
        + (f", {on_a_save(penalty)} as when struck" if penalty != standing.penalty else "")
        for save, need, penalty in zip(standing.owes, needs, standing.save_penalties, strict=True)
    ]


def on_a_save(penalty: int) -> str:
    return f"at {modifier(penalty)}" if penalty else "with no penalty"


def disguises(standing: Standing) -> list[str]:
    return ["hidden"] * standing.hidden + ([f"known as {standing.known_as}"] if standing.known_as else [])


def notes(standing: Standing) -> list[tuple[str, str]]:
    """All that a referee must keep in mind, most urgent first, each with its colour."""
    ends = {each.condition: each.rounds for each in standing.countdowns if each.what == "condition"}
    found = [(danger(standing), "red"), *((text, "yellow") for text in owed(standing))]
    found += [
        (
            with_effect(name, standing.records[name], name in standing.wearing_off)
            + (f", {span(ends[name])} left" if name in ends else "")
            + (", secret" if name in standing.secret_conditions else ""),
            "",
        )
        for name in standing.conditions
    ]
    found += [(text, "magenta") for text in disguises(standing)]
    found += [(_countdown(each), "cyan") for each in standing.countdowns if not each.condition]
    if standing.regenerates and standing.state != "dead":
        found.append(
            (
                f"regenerates {standing.regenerates} a round"
                + (f", but for {standing.burns} burnt" if standing.burns else ""),
                "cyan",
            )
        )
    if standing.temp_hp:
        found.append((f"{standing.temp_hp} temporary HP", "cyan"))
    if standing.in_pool and not standing.countdowns:
        found.append(("in a healing pool", "cyan"))
    if standing.convalescent_day and not standing.bleeding and not standing.in_pool:
        days = standing.convalescence_days
        found.append(
            (f"{convalescence(days)} after a fall: day {standing.convalescent_day} of {days}", "dim")
        )
    return [note for note in found if note[0]]


def _countdown(countdown: Countdown) -> str:
    left, amount = span(countdown.rounds), countdown.amount or 0
    return {
        "drain": f"{amount} drained, back in {left}",
        "trickle": f"{amount} drained, back 1 a round" + (f" in {left}" if countdown.rounds > 1 else ""),
        "collapse": f"collapsed, wakes in {left}",
        "pool": f"in a pool, whole in {left}",
        "herbs": f"herbs, {counted(amount, 'day')} left",
    }[countdown.what]


def so_many(count: int, thing: str) -> str:
    """A thing's plural is given only where its ending makes that sure."""
    if thing in CURES or not re.fullmatch(r"[a-z ]*(?:[bdgklmnprtwx]|[^f]e|[cs]h)", thing) or " of " in thing:
        return f"{count:,} x {thing}"
    return counted(count, thing, thing + ("es" if thing.endswith(("h", "x")) else "s"))


def supplies(standing: Standing) -> str:
    return ", ".join(
        so_many(count, thing) + (f" (of {standing.daily[thing]:,} a day)" if thing in standing.daily else "")
        for thing, count in (standing.stock or {}).items()
    )


def order(standings: Iterable[Standing]) -> str:
    """Those who act together share a place. Empty where nobody has a score."""
    acting = sorted(
        (each for each in standings if each.lateness is not None and each.state != "dead"),
        key=attrgetter("lateness"),
    )
    places = groupby(acting, attrgetter("initiative"))
    told = "; ".join(f"{listing([each.name for each in some])} ({score})" for score, some in places)
    return told and f"Order: {told}"


def in_brief(standing: Standing) -> str:
    hp = standing.hp is not None and f"{hp_text(standing)} HP"
    penalty = standing.penalty and f"{modifier(standing.penalty)} on rolls"
    parts = [
        hp,
        standing.state,
        cards_text(standing),
        penalty,
        *(text for text, _ in notes(standing)),
        supplies(standing),
    ]
    return "; ".join(str(each) for each in parts if each)
