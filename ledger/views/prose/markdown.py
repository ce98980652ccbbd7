"""Markdown for a group chat: lists and no tables, since chat programs do not draw tables."""

import re
from dataclasses import dataclass
from typing import Generic, TypeVar

from ledger.queries.board import Board
from ledger.queries.recap import Recap
from ledger.views.prose import board as board_words
from ledger.views.prose import in_words
from ledger.views.prose.direction import pieces
from ledger.views.prose.plain_text import plain
from ledger.views.prose.recap import sections, subtitle, title
from ledger.views.prose.summary import in_brief
from projections.engine.calendar import Calendar

T = TypeVar("T")


@dataclass(frozen=True)
class ForChat(Generic[T]):
    """A result that was asked for as Markdown."""

    result: T


def escaped(text: str) -> str:
    text = re.sub(r"[\\`*_\[\]|~#@]|^[-+]|(?<=:)/|(?<=www)\.", r"\\\g<0>", plain(text).strip())
    text = re.sub(r"^([0-9]+)([.)])", r"\1\\\2", text)
    text = "".join(f"\u2068{piece}\u2069" if is_rtl else piece for piece, is_rtl in pieces(text))
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def recap_markdown(recap: Recap, calendar: Calendar | None) -> str:
    recap = in_words.recap(recap)
    lines = [f"# {escaped(title(recap))}", "", escaped(subtitle(recap, calendar))]
    for heading, items in sections(recap, calendar).items():
        lines += ["", f"## {heading}", "", *(f"- {escaped(item)}" for item in items)]
    lines += ["", "## How everyone stands", ""]
    lines += [
        f"- **{escaped(each.name)}**: {escaped(in_brief(each))}" for each in recap.samples[-1].standings
    ]
    return "\n".join(lines) + "\n"


def board_markdown(board: Board, calendar: Calendar | None) -> str:
    board = in_words.board(board)
    lines = [f"# {escaped(board_words.title(board, calendar))}"]
    for company in board.companies:
        lines += ["", f"## {escaped(board_words.heading(company, calendar))}", ""]
        lines += [
            f"- **{escaped(board_words.who(each))}**: {escaped(board_words.how(each, board, calendar))}"
            for each in company.notices
        ]
    return "\n".join(lines) + "\n"
