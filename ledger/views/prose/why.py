"""Explanations in words."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ledger.book.roller import own_rolls
from ledger.queries.statement import Account, Statement
from ledger.views.prose import changes
from ledger.views.prose.narration import texts
from ledger.views.prose.rule_texts import RULES, RULINGS
from ledger.views.prose.wording import part
from projections.engine.calendar import Calendar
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
    TicksRolled,
)
from projections.engine.state import first_name_of
from projections.engine.trace import DieRolled, Step


class Die(NamedTuple):
    purpose: str
    result: str
    by: str


class Explanation(NamedTuple):
    """One entry. `told_then` is None where the table was told what the ledger says now."""

    told: list[str]
    told_then: list[str] | None
    dice: list[Die]
    rules: dict[str, str]
    rulings: list[str]
    house_rules: list[str]
    changed: list[str]


def worded_steps(statement: Statement) -> list[Step]:
    return [step for step in statement.steps if not (isinstance(step, DieRolled) and not step.dice)]


def rulings(keys: Iterable[str]) -> list[str]:
    return [RULINGS[key] for key in dict.fromkeys(keys) if key]


def house_rules(marks: Iterable[tuple[str, ...]]) -> list[str]:
    return list(dict.fromkeys(rule for some in marks for rule in some))


def explain(account: Account, calendar: Calendar | None) -> Explanation:
    steps = account.page.steps
    now, then = texts(steps, calendar), texts(account.told_then, calendar)
    return Explanation(
        now,
        then if then != now else None,
        list(dice_thrown(account.answers, account.parts)),
        {step.rule: RULES[step.rule] for step in steps if step.rule},
        rulings(step.ruling for step in steps),
        house_rules(step.house for step in steps),
        [text for text, _ in changes.describe(account.changed, calendar)] if account.changed else [],
    )


def dice_thrown(events: Iterable[Event], parts: dict[int, str]) -> Iterator[Die]:
    def die(purpose: str, result: object, dice: str | None, by: str | None = None) -> Die:
        return Die(
            purpose, f"{result} on {dice}" if dice else str(result), by or ("ledger" if dice else "table")
        )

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
        elif isinstance(event, TicksRolled):
            # The results stay unseen until their ticks come.
            yield die(f"{event.question} for {name}", f"{len(event.values)} rolls", event.dice)
        elif isinstance(event, Saved):
            yield die(f"save for {name}", event.declared or event.roll, event.dice)
        elif isinstance(event, Levelled) and event.roll:
            yield die(f"hit dice for {name}", event.roll, None)
        else:
            yield from (die(f"HP for {name}", value, dice) for dice, value in own_rolls([event]))
