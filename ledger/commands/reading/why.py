"""`why`."""

import click

from ledger.book import names
from ledger.commands.core import params
from ledger.commands.core.command import command
from ledger.commands.core.workspace import Workspace
from ledger.commands.reading.options import AS_RECORDED, AT
from ledger.errors import Refusal
from ledger.parsing import values
from ledger.parsing.values import GameTime
from ledger.queries import as_of
from ledger.queries.why import retelling, trail
from ledger.views import why as why_view
from ledger.views.answer import Answer
from ledger.views.why import Account, Statement, account, statement


@command("reading", "why", "why Bran", "why Bran --all", "why Bran --at 12", "why 6")
@click.argument("subject", metavar="NAME|N", type=params.NAME)
@AT
@AS_RECORDED
@click.option(
    "--all", "--from-start", "from_start", is_flag=True, help="From the start, not from when last whole."
)
def why(
    workspace: Workspace, subject: str, at: int | GameTime | None, as_recorded: bool, from_start: bool
) -> Answer[Statement] | Answer[Account]:
    """Explain every number of a creature, or one entry in full."""
    book = workspace.current()
    moment = as_of.find(book, at, as_recorded, [subject])
    if subject.lstrip("#-").isdecimal():
        told = retelling(moment.history, values.entry_number(subject))
        return Answer(account(told, book.calendar()), why_view.draw_account)
    _, state = moment.state()
    who, *others = names.ever_named(moment.history, state, subject)
    if others:
        names.one(state, subject)
    found = trail(moment, state, who, from_start)
    if found is None:
        raise Refusal(f"{subject} was not on the roster then", "`log NAME` shows when they joined.")
    return Answer(statement(found, book.calendar()), why_view.draw_statement)
