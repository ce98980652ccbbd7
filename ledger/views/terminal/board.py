"""The board, in the terminal. It is plain lines, so that it can be pasted anywhere."""

from ledger.queries.board import Board
from ledger.views.prose import board as words
from ledger.views.prose.plain_text import plain
from ledger.views.terminal.screen import Screen

WIDEST_NAME = 30


def draw(screen: Screen, board: Board) -> None:
    if board.markdown:
        screen.write_file(board.markdown)
        return
    screen.say(words.title(board, screen.calendar), "bold")
    width = min(
        WIDEST_NAME,
        max((len(words.who(each)) for each in board.creatures), default=0),
    )
    for company in board.companies:
        screen.say()
        screen.say(words.heading(company, screen.calendar), "bold yellow" if company.held_up else "bold")
        for notice in company.notices:
            screen.say(
                words.how(notice, board, screen.calendar), lead=f"  {plain(words.who(notice)):<{width}}  "
            )
    if not board.companies:
        screen.say("There are no characters yet.")
