"""A creature's statement and an entry's account, ready for any medium to lay out."""

from collections.abc import Iterator
from typing import NamedTuple

from ledger.dates import moment
from ledger.queries.statement import Account, Statement
from ledger.views.prose.log import read_as, remark_text
from ledger.views.prose.origins import origins
from ledger.views.prose.phrases import phrase
from ledger.views.prose.typed_lines import abridged
from ledger.views.prose.why import explain, house_rules, rulings, worded_steps
from ledger.views.prose.wording import opening
from projections.engine.calendar import Calendar
from projections.engine.trace import Step

OURS, HOUSE, REFEREES = "*", "^", "!"


class Row(NamedTuple):
    """A row that only goes on from the last has no entry and no time."""

    entry: int | str
    when: str
    cause: str
    rule: str
    change: str
    balance: int | str | None


class StatementInWords(NamedTuple):
    heading: str
    since: str
    rows: list[Row]
    origins: list[tuple[str, int | None, str]]
    footnotes: list[tuple[str, str]]


def statement_in_words(statement: Statement, calendar: Calendar | None) -> StatementInWords:
    creature, traced, steps = statement.creature, origins(statement, calendar), worded_steps(statement)
    ours = rulings([*(step.ruling for step in steps), *(each.ruling for each in traced)])
    own = house_rules([*(step.house for step in steps), *(each.house for each in traced)])
    footnotes = [(OURS, f"Ruling: {text}") for text in ours] + [
        (HOUSE, f"House rule: {text}") for text in own
    ]
    if any(step.rule == "referee" for step in steps):
        footnotes.append((REFEREES, "The referee's word, not a rule."))
    return StatementInWords(
        (
            f"{creature.name}: {creature.hp} of {creature.max_hp} HP, "
            f"{creature.state}{', retired' if statement.retired else ''}"
        ),
        "From the start:" if statement.from_start else f"Since last whole, at {statement.opening} HP:",
        list(_rows(steps, statement.corrected, calendar)),
        [
            (each.text, each.entry, (f" {OURS}" if each.ruling else "") + (f" {HOUSE}" if each.house else ""))
            for each in traced
        ],
        footnotes,
    )


def _rows(steps: list[Step], corrected: dict[int, str], calendar: Calendar | None) -> Iterator[Row]:
    last = None
    for step in steps:
        mark = OURS if step.ruling else REFEREES if step.rule == "referee" else ""
        moved = step.change is not None
        opens, last = moved or (step.entry, step.clock) != last, (step.entry, step.clock)
        yield Row(
            step.entry if opens else "",
            moment(step.clock, calendar) if opens else "",
            phrase(step, calendar)
            + (f" [{corrected[step.entry]}]" if opens and step.entry in corrected else ""),
            step.rule + mark + (HOUSE if step.house else ""),
            f"{step.change:+}" if moved else "",
            step.hp if moved else "",
        )


def account_sections(account: Account, calendar: Calendar | None) -> dict[str, list[str]]:
    page, found = account.page, explain(account, calendar)
    assert page.header
    recorded_at = page.header.recorded_at[:19].replace("T", " ")
    sections = {
        "Typed": [abridged(page.header.line)],
        "Read as": list(filter(None, [read_as(page.header)])),
        "When": [f"{opening(moment(page.clock, calendar))} in the game; recorded {recorded_at} UTC"],
        "Corrected": [opening(remark_text(remark)) for remark in page.remarks],
        "Dice": [f"{opening(each.purpose)}: {each.result}, the {each.by}'s" for each in found.dice],
        "Result": found.told or (["None."] if page.corrects is None else []),
        "Changed": found.changed,
        "Told then": found.told_then or [],
        "Rules": [f"{rule}: {text}" for rule, text in found.rules.items()],
        "Rulings": found.rulings,
        "House": found.house_rules,
    }
    return {title: lines for title, lines in sections.items() if lines}
