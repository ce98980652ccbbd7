"""`why NAME`, a statement like a bank's, and `why N`, one entry in full."""

from collections.abc import Iterable, Iterator
from typing import Any

from ledger.book.roller import own_rolls
from ledger.queries.statement import Account, Statement
from ledger.views.prose.narration import narrate, texts
from ledger.views.prose.origins import origins
from ledger.views.prose.phrases import phrase
from ledger.views.prose.rule_texts import RULES, RULINGS
from ledger.views.prose.summary import creature_data
from ledger.views.prose.wording import clock_data, opening, part, sentence
from ledger.views.terminal import changes, tables
from ledger.views.terminal.log import page_data, remark_text
from ledger.views.terminal.screen import Report, Screen
from projections.engine.clock import moment
from projections.engine.events import (
    Blow,
    CardDrawn,
    CardReplaced,
    Cured,
    Event,
    Healed,
    Levelled,
    Rolled,
    Salved,
    Saved,
)
from projections.engine.state import first_name_of
from projections.engine.trace import Step
from projections.queries.standing import standing

OURS, REFEREES = "*", "!"


def statement_report(statement: Statement) -> Report:
    creature, traced = statement.creature, origins(statement)
    steps = [step for step in statement.steps if phrase(step)]
    first = next((step for step in steps if step.change is not None), None)
    start = (first.hp or 0) - (first.change or 0) if first else creature.hp
    rulings = _rulings([*(step.ruling for step in steps), *(each.ruling for each in traced)])
    data = {
        "name": creature.name,
        "hp": creature.hp,
        "opening": start,
        "lines": [_line_data(step) for step in steps],
        "origins": [
            {"text": each.text, "entry": each.entry, "ruling": RULINGS.get(each.ruling)} for each in traced
        ],
        "creature": creature_data(standing(statement.state, creature)),
    }
    heading = (
        f"{creature.name}: {creature.hp} of {creature.max_hp} HP, {creature.state}"
        + ", retired" * statement.retired
    )
    since = "From the start:" if statement.from_start else f"Since last whole, at {start} HP:"

    def show(screen: Screen) -> None:
        screen.say(f"{heading}. {since}", "bold")
        tables.draw_rows(
            screen,
            (">Entry", "=When", "What happened", "=Rule", ">+/-", ">HP"),
            _rows(steps, statement.corrected),
        )
        screen.say()
        for each in traced:
            mark = f" {OURS}" * bool(each.ruling)
            screen.say(each.text + (f" (entry {each.entry})" if each.entry else "") + f".{mark}", lead="- ")
        if rulings or any(step.rule == "referee" for step in steps):
            screen.say()
        for text in rulings:
            screen.say(f"Ruling: {text}", "dim", f"{OURS} ")
        if any(step.rule == "referee" for step in steps):
            screen.say("The referee's word, not a rule.", "dim", f"{REFEREES} ")

    return Report(data, show)


def _rulings(keys: Iterable[str]) -> list[str]:
    return [RULINGS[key] for key in dict.fromkeys(keys) if key]


def _line_data(step: Step) -> dict[str, Any]:
    return {
        "entry": step.entry,
        "clock": clock_data(step.clock),
        "cause": phrase(step),
        "rule": step.rule or None,
        "ruling": RULINGS.get(step.ruling),
        "change": step.change or 0,
        "balance": step.hp,
    }


def _rows(steps: Iterable[Step], corrected: dict[int, str]) -> Iterator[tuple[object, ...]]:
    last = None
    for step in steps:
        mark = OURS if step.ruling else REFEREES if step.rule == "referee" else ""
        moved = step.change is not None
        place = (step.entry, moment(step.clock)) if moved or (step.entry, step.clock) != last else ("", "")
        last = (step.entry, step.clock)
        cause = phrase(step) + (f" [{corrected[step.entry]}]" if place[0] in corrected else "")
        yield (
            *place,
            cause,
            step.rule + mark,
            f"{step.change:+}" if moved else "",
            step.hp if moved else "",
        )


def account_report(account: Account) -> Report:
    page = account.page
    assert page.header
    header, now, then = page.header, narrate(page.steps), texts(account.told_then)
    dice = list(_dice(account.answers, account.parts))
    rules = {step.rule: RULES[step.rule] for step in page.steps if step.rule}
    rulings = _rulings(step.ruling for step in page.steps)
    told_then = then if then != [line.text for line in now] else None
    changed = [text for text, _ in changes.describe(account.changed).lines] if account.changed else []
    data = page_data(page, now) | {
        "dice": dice,
        "rules": rules,
        "rulings": rulings,
        "told_then": told_then,
        "changed": changed,
    }
    sections = {
        "Typed": [header.line],
        "When": [
            (
                f"{opening(moment(page.clock))} in the game; recorded "
                f"{header.recorded_at[:19].replace('T', ' ')} UTC"
            )
        ],
        "Corrected": [opening(remark_text(remark)) for remark in page.remarks],
        "Dice": [f"{opening(each['for'])}: {each['result']}, the {each['by']}'s" for each in dice],
        "Result": [line.text for line in now] or ["None." if page.corrects is None else ""],
        "Changed": changed,
        "Told then": told_then or [],
        "Rules": [f"{rule}: {text}" for rule, text in rules.items()],
        "Rulings": rulings,
    }

    def show(screen: Screen) -> None:
        screen.say(sentence(f"Entry {page.entry}, {page.status}"), "bold")
        for title, lines in sections.items():
            for index, line in enumerate(filter(None, lines)):
                screen.say(line, lead=f"{'' if index else title:<11}")

    return Report(data, show)


def _dice(events: Iterable[Event], parts: dict[int, str]) -> Iterator[dict[str, str]]:
    def die(purpose: str, result: object, dice: str | None, by: str | None = None) -> dict[str, str]:
        return {
            "for": purpose,
            "result": f"{result}{f' on {dice}' * bool(dice)}",
            "by": by or ("ledger" if dice else "table"),
        }

    for event in events:
        name = first_name_of(getattr(event, "who", ""))
        if isinstance(event, CardDrawn | CardReplaced):
            result = f"{event.card} ({part(parts[event.card])})"
            yield die(f"card for {name}", result, None, getattr(event, "drawn_by", "table"))
        elif isinstance(event, Rolled):
            yield die(f"{event.question} for {name}", event.value, event.dice, event.rolled_by)
        elif isinstance(event, Blow | Cured | Healed | Salved) and event.amount is not None:
            yield die(
                f"{'damage' if isinstance(event, Blow) else 'healing'} for {name}", event.amount, event.dice
            )
        elif isinstance(event, Saved):
            yield die(f"save for {name}", event.declared or event.roll, event.dice)
        elif isinstance(event, Levelled) and event.roll:
            yield die(f"hit dice for {name}", event.roll, None)
        else:
            yield from (die(f"HP for {name}", value, dice) for dice, value in own_rolls([event]))
