"""Markdown for a group chat: lists and no tables, since chat programs do not draw tables."""

import re

from msgspec.structs import replace

from ledger.queries.board import Board
from ledger.queries.recap import Evening
from ledger.views.prose import board as board_words
from ledger.views.prose import in_words
from ledger.views.prose.direction import pieces
from ledger.views.prose.plain_text import plain
from ledger.views.prose.recap import recap
from ledger.views.prose.summary import in_brief
from projections.engine.calendar import Calendar


def escaped(text: str) -> str:
    text = re.sub(r"[\\`*_\[\]|~#@]|^[-+]|(?<=:)/|(?<=www)\.", r"\\\g<0>", plain(text).strip())
    text = re.sub(r"^([0-9]+)([.)])", r"\1\\\2", text)
    text = "".join(f"\u2068{piece}\u2069" if is_rtl else piece for piece, is_rtl in pieces(text))
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def recap_markdown(evening: Evening, calendar: Calendar | None) -> str:
    told = recap(in_words.evening(evening), calendar)
    lines = [f"# {escaped(told.heading)}", "", escaped(told.subtitle)]
    for heading, items in told.sections().items():
        lines += ["", f"## {heading}", "", *(f"- {escaped(item)}" for item in items)]
    lines += ["", "## How everyone stands", ""]
    lines += [f"- **{escaped(each.name)}**: {escaped(in_brief(each))}" for each in told.creatures]
    return "\n".join(lines) + "\n"


def board_markdown(board: Board, calendar: Calendar | None) -> str:
    lines = [f"# {escaped(board_words.title(board, calendar))}"]
    for company in board.companies:
        lines += ["", f"## {escaped(board_words.heading(company, calendar))}", ""]
        notices = [replace(each, who=in_words.standing(each.who)) for each in company.notices]
        lines += [
            f"- **{escaped(board_words.who(each))}**: {escaped(board_words.how(each, board, calendar))}"
            for each in notices
        ]
    return "\n".join(lines) + "\n"
