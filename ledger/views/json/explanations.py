"""`log` and `why`."""

from ledger.queries.journal import Journal, Page
from ledger.queries.statement import Account, Statement
from ledger.views.json import contract, parts
from ledger.views.prose.log import read_as
from ledger.views.prose.narration import texts
from ledger.views.prose.origins import origins
from ledger.views.prose.phrases import phrase
from ledger.views.prose.rule_texts import RULINGS
from ledger.views.prose.why import explain, worded_steps
from projections.engine.calendar import Calendar
from projections.engine.trace import Step
from projections.queries.standing import standing


def log(journal: Journal, calendar: Calendar | None) -> contract.Log | contract.PlayersLog:
    pages = list(journal.pages)
    if all(page.header for page in pages):
        return contract.Log([_entry(each, calendar) for each in pages])
    return contract.PlayersLog([_players_entry(each, calendar) for each in pages])


def _players_entry(page: Page, calendar: Calendar | None) -> contract.PlayersEntry:
    return contract.PlayersEntry(
        page.entry,
        parts.clock(page.clock, calendar),
        page.status,
        texts(page.steps, calendar),
        parts.events(page.steps, calendar),
    )


def _entry(page: Page, calendar: Calendar | None) -> contract.Entry:
    assert page.header
    return parts.filled(
        contract.Entry,
        _players_entry(page, calendar),
        line=page.header.line,
        recorded_at=page.header.recorded_at,
        hash=page.header.hash,
        read_as=read_as(page.header),
        corrects=page.corrects,
        corrections=[parts.filled(contract.Remark, each) for each in page.remarks],
    )


def account(found: Account, calendar: Calendar | None) -> contract.Account:
    said = explain(found, calendar)
    return parts.filled(
        contract.Account,
        _entry(found.page, calendar),
        dice=[contract.Die(*each) for each in said.dice],
        rules=said.rules,
        rulings=said.rulings,
        told_then=said.told_then,
        changed=said.changed,
        house_rules=said.house_rules,
    )


def statement(found: Statement, calendar: Calendar | None) -> contract.Statement:
    return contract.Statement(
        found.creature.name,
        found.creature.hp,
        found.opening,
        [_line(each, calendar) for each in worded_steps(found)],
        [
            contract.Origin(each.text, each.entry, RULINGS.get(each.ruling), list(each.house))
            for each in origins(found, calendar)
        ],
        parts.creature(standing(found.state, found.creature), calendar),
    )


def _line(step: Step, calendar: Calendar | None) -> contract.StatementLine:
    return contract.StatementLine(
        step.entry,
        parts.clock(step.clock, calendar),
        phrase(step, calendar),
        step.rule or None,
        RULINGS.get(step.ruling),
        step.change or 0,
        step.hp,
        list(step.house),
    )
