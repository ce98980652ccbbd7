"""`why`, in the terminal."""

from ledger.views.medium import Medium
from ledger.views.prose.why import Account, Statement, marks


def draw_statement(out: Medium, statement: Statement) -> None:
    out.say(f"{statement.heading}. {statement.since}", "bold")
    headers = (">Entry", "=When", "What happened", "=Rule", ">+/-", ">HP")
    out.rows(headers, statement.rows(out.calendar))
    out.say()
    for each in statement.origins:
        source = f" (entry {each.entry})" if each.entry else ""
        out.say(f"{each.text}{source}.{marks(each)}", lead="- ")
    if footnotes := statement.footnotes():
        out.say()
    for mark, text in footnotes:
        out.say(text, "dim", f"{mark} ")


def draw_account(out: Medium, account: Account) -> None:
    out.say(f"{account.heading}.", "bold")
    for title, lines in account.sections(out.calendar).items():
        out.hanging(f"{title:<11}", ((line, "") for line in lines))
