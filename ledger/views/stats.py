"""A season's figures in words and bars. The terminal, Markdown and the page draw the same measures."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec import structs

from ledger.queries.count import Key
from ledger.queries.stats import Figures, Row, Stats
from ledger.views.medium import Medium
from ledger.views.prose.plain_text import escaped
from ledger.views.prose.wording import counted, listing, opening

TITLE = "The figures"
NOUNS = {"character": "character", "party": "party", "session": "evening"}
SPENT_ON: dict[Key, str] = {
    "hit": "to hit",
    "damage": "on damage",
    "save": "on saves",
    "unsaid": "with no purpose given",
}
OVERVIEW = {
    "fights": "Fights",
    "blows_taken": "Blows taken",
    "falls": "Falls",
    "deaths": "Deaths",
    "injuries": "Injuries",
}
BAR = 16
MOST_NAMED = 6

Amount = float | None


class Bar(NamedTuple):
    """`total` is None where it is hidden."""

    total: Amount
    parts: Sequence[Amount]


class Measure(NamedTuple):
    """One chart, with a bar for each row. `parts` name the pieces of a bar, if it has several."""

    title: str
    unit: str
    parts: Sequence[str]
    bars: list[Bar]
    whole: Bar

    @property
    def longest(self) -> float:
        return max((each.total or 0 for each in self.bars), default=0)

    def amount(self, bar: Bar) -> str:
        if not bar.total:
            return "?" if bar.total is None else "none"
        return shown(bar.total) + {"HP": " HP", "Days": " days"}.get(self.unit, "")

    def pieces(self, bar: Bar) -> str:
        named = zip(self.parts, bar.parts, strict=True)
        return ", ".join(f"{name.lower()} {amount:,}" for name, amount in named if amount)


def _saves(figures: Figures) -> Sequence[Amount]:
    saves = figures.saves
    return saves.passed - (saves.bought or 0), saves.bought, saves.failed


def measures(found: Stats) -> list[Measure]:
    """Those with something to show. Where damage is hidden, blows stand in for it."""

    def measure(title: str, unit: str, read: Callable[[Figures], Sequence[Amount]], *parts: str) -> Measure:
        return Measure(
            title, unit, parts, [_bar(read(each)) for each in found.rows], _bar(read(found.totals))
        )

    is_hidden = found.totals.damage_taken is None
    every = [
        *([measure("Blows taken", "Blows", lambda each: [each.blows_taken])] if is_hidden else []),
        measure("Damage taken", "HP", lambda each: [each.damage_taken]),
        measure("Damage dealt", "HP", lambda each: [each.damage_dealt]),
        measure(
            "Luck spent", "HP", lambda each: structs.astuple(each.luck), "To hit", "Damage", "Saves", "Unsaid"
        ),
        measure("Saves", "Saves", lambda each: [each.saves.passed, each.saves.failed], "Passed", "Failed")
        if found.totals.saves.bought is None
        else measure("Saves", "Saves", _saves, "Passed unaided", "Bought", "Failed"),
        measure(
            "Healing", "HP", lambda each: structs.astuple(each.healed), "Cures", "Potions", "Natural", "Other"
        ),
        measure("Time below full HP", "Days", lambda each: [each.days_hurt]),
    ]
    return [each for each in every if each.longest]


def _bar(parts: Sequence[Amount]) -> Bar:
    known = [each for each in parts if each is not None]
    return Bar(sum(known) if len(known) == len(parts) else None, parts)


def shown(amount: Amount) -> str:
    return "?" if amount is None else f"{amount:,}"


def label(row: Row) -> str:
    return f"{row.name} (retired)" if row.retired else row.name


def subtitle(found: Stats) -> str:
    first, last = found.sessions or (0, 0)
    when = (
        f"Sessions {first} to {last}"
        if first < last
        else f"Session {first}"
        if first
        else "The whole campaign"
    )
    party = [f"the party {found.party}"] if found.party else []
    return "; ".join([when, *party, *([f"{listing(found.named)} alone"] if found.named else [])])


def findings(found: Stats) -> list[str]:
    """What a playtest asks first: where the luck went, who spent none, and what it bought."""
    totals, lines = found.totals, []
    if not found.rows:
        return ["There is nobody to count."]
    spent = {key: amount for key in SPENT_ON if (amount := getattr(totals.luck, key))}
    if whole := _bar(structs.astuple(totals.luck)).total:
        shares = [
            f"{spent[key]:,} {SPENT_ON[key]} ({spent[key] / whole:.0%})"
            for key in sorted(spent, key=spent.__getitem__, reverse=True)
        ]
        lines.append(f"Luck took {whole:,} HP: {listing(shares)}.")
        thrifty = [each.name for each in found.rows if each.may_spend and not any(structs.astuple(each.luck))]
        if 0 < len(thrifty) <= MOST_NAMED:
            lines.append(f"{listing(thrifty)} spent no luck.")
    elif whole == 0:
        lines.append("No luck was spent.")
    if made := totals.saves.passed + totals.saves.failed:
        bought = f"; luck bought {totals.saves.bought:,}" if totals.saves.bought else ""
        lines.append(f"Of {counted(made, 'save')}, {totals.saves.passed:,} passed{bought}.")
    if totals.damage_taken is None or totals.damage_dealt is None:
        lines.append("Amounts that would tell of hidden HP are withheld.")
    return lines


def overview(found: Stats) -> tuple[list[str], list[list[str]]]:
    """Headers, and each row's name and counts. The last is of them all, if there are several."""
    rows = [[name, *(shown(getattr(each, key)) for key in OVERVIEW)] for name, each in _labelled(found)]
    return [opening(NOUNS[found.by]), *OVERVIEW.values()], rows


def _labelled(found: Stats) -> list[tuple[str, Figures]]:
    rows: list[tuple[str, Figures]] = [(label(each), each) for each in found.rows]
    return [*rows, ("In all", found.totals)] if len(rows) > 1 else rows


def draw(out: Medium, found: Stats) -> None:
    if found.markdown:
        out.write_file(found.markdown)
        return
    out.say(f"{TITLE}, by {NOUNS[found.by]}", "bold")
    out.say(subtitle(found), "dim")
    out.say_each(findings(found))
    if found.rows:
        headers, rows = overview(found)
        out.say()
        out.rows([headers[0], *(f">{each}" for each in headers[1:])], rows)
    for measure in measures(found):
        out.section(measure.title)
        _draw_measure(out, found, measure)


def _draw_measure(out: Medium, found: Stats, measure: Measure) -> None:
    cell, longest = "█" if out.unicode else "#", measure.longest

    def figures(bar: Bar) -> list[str]:
        return [shown(bar.total), *(map(shown, bar.parts) if measure.parts else ())]

    rows = [
        [label(row), cell * max(1, round(BAR * bar.total / longest)) if bar.total else "", *figures(bar)]
        for row, bar in zip(found.rows, measure.bars, strict=True)
    ]
    if len(rows) > 1:
        rows.append(["In all", "", *figures(measure.whole)])
    out.rows([opening(NOUNS[found.by]), "=", *(f">{each}" for each in (measure.unit, *measure.parts))], rows)


def markdown(found: Stats) -> str:
    """For a group chat: lists and no tables, since chat programs do not draw tables."""
    lines = [f"# {TITLE}, by {NOUNS[found.by]}", "", f"{escaped(subtitle(found))}."]
    lines += ["", " ".join(map(escaped, findings(found)))] if findings(found) else []
    lines += ["", "## Fights", ""] if found.rows else []
    lines += [f"- **{escaped(name)}**: {_in_brief(each)}" for name, each in _labelled(found)]
    for measure in measures(found):
        lines += ["", f"## {measure.title}", ""]
        for (name, _), bar in zip(_labelled(found), [*measure.bars, measure.whole], strict=False):
            pieces = f" ({measure.pieces(bar)})" if measure.parts and bar.total else ""
            lines.append(f"- **{escaped(name)}**: {measure.amount(bar)}{pieces}")
    return "\n".join(lines) + "\n"


def _in_brief(figures: Figures) -> str:
    mishaps = [
        (figures.falls, "fall", ""),
        (figures.deaths, "death", ""),
        (figures.injuries, "lasting injury", "lasting injuries"),
    ]
    always = [counted(figures.fights, "fight"), f"{counted(figures.blows_taken, 'blow')} taken"]
    return ", ".join([*always, *(counted(*each) for each in mishaps if each[0])])
