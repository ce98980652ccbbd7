"""`why`, in the terminal."""

from ledger.views.prose.why import Account, Statement, marks
from ledger.views.terminal import tables
from ledger.views.terminal.screen import Screen


def draw_statement(screen: Screen, statement: Statement) -> None:
    screen.say(f"{statement.heading}. {statement.since}", "bold")
    headers = (">Entry", "=When", "What happened", "=Rule", ">+/-", ">HP")
    tables.draw_rows(screen, headers, statement.rows(screen.calendar))
    screen.say()
    for each in statement.origins:
        source = f" (entry {each.entry})" if each.entry else ""
        screen.say(f"{each.text}{source}.{marks(each)}", lead="- ")
    if footnotes := statement.footnotes():
        screen.say()
    for mark, text in footnotes:
        screen.say(text, "dim", f"{mark} ")


def draw_account(screen: Screen, account: Account) -> None:
    screen.say(f"{account.heading}.", "bold")
    for title, lines in account.sections(screen.calendar).items():
        for index, line in enumerate(lines):
            screen.say(line, lead=f"{'' if index else title:<11}")
