"""`why NAME`, a statement like a bank's, and `why N`, one entry in full."""

from collections.abc import Iterable, Iterator

from ledger.dates import moment
from ledger.queries.statement import Account, Statement
from ledger.views.prose.log import remark_text
from ledger.views.prose.origins import origins
from ledger.views.prose.phrases import phrase
from ledger.views.prose.typed_lines import abridged
from ledger.views.prose.why import explain, house_rules, rulings, worded_steps
from ledger.views.prose.wording import opening, sentence
from ledger.views.terminal import tables
from ledger.views.terminal.screen import Screen
from projections.engine.calendar import Calendar
from projections.engine.trace import Step

OURS, HOUSE, REFEREES = "*", "^", "!"


def draw_statement(screen: Screen, statement: Statement) -> None:
    creature, traced, steps = statement.creature, origins(statement, screen.calendar), worded_steps(statement)
    heading = f"{creature.name}: {creature.hp} of {creature.max_hp} HP, {creature.state}"
    since = "From the start:" if statement.from_start else f"Since last whole, at {statement.opening} HP:"
    screen.say(f"{heading}{', retired' * statement.retired}. {since}", "bold")
    headers = (">Entry", "=When", "What happened", "=Rule", ">+/-", ">HP")
    tables.draw_rows(screen, headers, _rows(steps, statement.corrected, screen.calendar))
    screen.say()
    for each in traced:
        mark = f" {OURS}" * bool(each.ruling) + f" {HOUSE}" * bool(each.house)
        screen.say(each.text + (f" (entry {each.entry})" if each.entry else "") + f".{mark}", lead="- ")
    ours = rulings([*(step.ruling for step in steps), *(each.ruling for each in traced)])
    footnotes = [(OURS, f"Ruling: {text}") for text in ours]
    own = house_rules([*(step.house for step in steps), *(each.house for each in traced)])
    footnotes += [(HOUSE, f"House rule: {text}") for text in own]
    if any(step.rule == "referee" for step in steps):
        footnotes.append((REFEREES, "The referee's word, not a rule."))
    if footnotes:
        screen.say()
    for mark, text in footnotes:
        screen.say(text, "dim", f"{mark} ")


def _rows(
    steps: Iterable[Step], corrected: dict[int, str], calendar: Calendar | None
) -> Iterator[tuple[object, ...]]:
    last = None
    for step in steps:
        mark = OURS if step.ruling else REFEREES if step.rule == "referee" else ""
        moved = step.change is not None
        place = (
            (step.entry, moment(step.clock, calendar))
            if moved or (step.entry, step.clock) != last
            else ("", "")
        )
        last = (step.entry, step.clock)
        cause = phrase(step, calendar) + (f" [{corrected[step.entry]}]" if place[0] in corrected else "")
        yield (
            *place,
            cause,
            step.rule + mark + HOUSE * bool(step.house),
            f"{step.change:+}" if moved else "",
            step.hp if moved else "",
        )


def draw_account(screen: Screen, account: Account) -> None:
    page, found = account.page, explain(account, screen.calendar)
    assert page.header
    recorded_at = page.header.recorded_at[:19].replace("T", " ")
    sections = {
        "Typed": [abridged(page.header.line)],
        "When": [f"{opening(moment(page.clock, screen.calendar))} in the game; recorded {recorded_at} UTC"],
        "Corrected": [opening(remark_text(remark)) for remark in page.remarks],
        "Dice": [f"{opening(each.purpose)}: {each.result}, the {each.by}'s" for each in found.dice],
        "Result": found.told or ["None." if page.corrects is None else ""],
        "Changed": found.changed,
        "Told then": found.told_then or [],
        "Rules": [f"{rule}: {text}" for rule, text in found.rules.items()],
        "Rulings": found.rulings,
        "House": found.house_rules,
    }
    screen.say(sentence(f"Entry {page.entry}, {page.status}"), "bold")
    for title, lines in sections.items():
        for index, line in enumerate(filter(None, lines)):
            screen.say(line, lead=f"{'' if index else title:<11}")
