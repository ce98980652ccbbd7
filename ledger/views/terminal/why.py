"""`why NAME`, a statement like a bank's, and `why N`, one entry in full."""

from ledger.queries.statement import Account, Statement
from ledger.views.prose.statement import account_sections, statement_in_words
from ledger.views.prose.wording import sentence
from ledger.views.terminal import tables
from ledger.views.terminal.screen import Screen


def draw_statement(screen: Screen, statement: Statement) -> None:
    said = statement_in_words(statement, screen.calendar)
    screen.say(f"{said.heading}. {said.since}", "bold")
    tables.draw_rows(screen, (">Entry", "=When", "What happened", "=Rule", ">+/-", ">HP"), said.rows)
    screen.say()
    for text, entry, marks in said.origins:
        screen.say(text + (f" (entry {entry})" if entry else "") + f".{marks}", lead="- ")
    if said.footnotes:
        screen.say()
    for mark, text in said.footnotes:
        screen.say(text, "dim", f"{mark} ")


def draw_account(screen: Screen, account: Account) -> None:
    screen.say(sentence(f"Entry {account.page.entry}, {account.page.status}"), "bold")
    for title, lines in account_sections(account, screen.calendar).items():
        for index, line in enumerate(lines):
            screen.say(line, lead=f"{'' if index else title:<11}")
