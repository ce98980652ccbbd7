"""The board, in the terminal. It is plain lines, so that it can be pasted anywhere."""

from ledger.queries.board import Board
from ledger.views.medium import Medium
from ledger.views.prose import board as words
from ledger.views.prose.plain_text import plain

WIDEST_NAME = 30


def draw(out: Medium, board: Board) -> None:
    if board.markdown:
        out.write_file(board.markdown)
        return
    out.say(words.title(board, out.calendar), "bold")
    width = min(
        WIDEST_NAME,
        max((len(words.who(each)) for each in board.creatures), default=0),
    )
    for company in board.companies:
        out.section(words.heading(company, out.calendar), "bold yellow" if company.held_up else "bold")
        for notice in company.notices:
            out.say(words.how(notice, board, out.calendar), lead=f"  {plain(words.who(notice)):<{width}}  ")
    if not board.companies:
        out.say("There are no characters yet.")
