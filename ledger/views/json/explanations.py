"""`log` and `why`."""

from ledger.queries.journal import Journal, Page
from ledger.queries.statement import Account, Statement
from ledger.views.json import contract, parts
from ledger.views.prose.narration import texts
from ledger.views.prose.origins import origins
from ledger.views.prose.phrases import phrase
from ledger.views.prose.rule_texts import RULINGS
from ledger.views.prose.why import explain, worded_steps
from projections.engine.trace import Step
from projections.queries.standing import standing


def log(journal: Journal) -> contract.Log | contract.PlayersLog:
    if all(page.header for page in journal.pages):
        return contract.Log(list(map(_entry, journal.pages)))
    return contract.PlayersLog(list(map(_players_entry, journal.pages)))


def _players_entry(page: Page) -> contract.PlayersEntry:
    return contract.PlayersEntry(
        page.entry, parts.clock(page.clock), page.status, texts(page.steps), parts.events(page.steps)
    )


def _entry(page: Page) -> contract.Entry:
    assert page.header
    return parts.filled(
        contract.Entry,
        _players_entry(page),
        line=page.header.line,
        recorded_at=page.header.recorded_at,
        hash=page.header.hash,
        corrects=page.corrects,
        corrections=[parts.filled(contract.Remark, each) for each in page.remarks],
    )


def account(found: Account) -> contract.Account:
    said = explain(found)
    return parts.filled(
        contract.Account,
        _entry(found.page),
        dice=[contract.Die(*each) for each in said.dice],
        rules=said.rules,
        rulings=said.rulings,
        told_then=said.told_then,
        changed=said.changed,
        house_rules=said.house_rules,
    )


def statement(found: Statement) -> contract.Statement:
    return contract.Statement(
        found.creature.name,
        found.creature.hp,
        found.opening,
        list(map(_line, worded_steps(found))),
        [
            contract.Origin(each.text, each.entry, RULINGS.get(each.ruling), list(each.house))
            for each in origins(found)
        ],
        parts.creature(standing(found.state, found.creature)),
    )


def _line(step: Step) -> contract.StatementLine:
    return contract.StatementLine(
        step.entry,
        parts.clock(step.clock),
        phrase(step),
        step.rule or None,
        RULINGS.get(step.ruling),
        step.change or 0,
        step.hp,
        list(step.house),
    )
