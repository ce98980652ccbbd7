"""Markdown, as CommonMark has it. The parser is loaded only when there is some to read."""

import re
from functools import cache
from typing import TYPE_CHECKING

from ledger import limits

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

SUFFIXES = (".md", ".markdown", ".mdown", ".mkd")

_MARKUP = re.compile(r"[*_`\[<&\\]")
_WIKI_LINK = re.compile(r"\[\[(?:[^][|]*\|)?([^][|]*)\]\]")


@cache
def _parser(*without: str) -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark", {"maxNesting": limits.NESTING}).enable("table").disable(list(without))


def blocks(text: str, tables: bool = False) -> list["Token"]:
    """The text within each is left as it was written."""
    return (_parser("inline") if tables else _parser("inline", "table")).parse(text)


def plain(text: str) -> str:
    """Without its emphasis and links."""
    if len(text) > limits.TEXT_CHARACTERS or not _MARKUP.search(text):
        return text
    (line,) = _parser().parseInline(_WIKI_LINK.sub(r"\1", text))
    return "".join(
        each.content if each.type in ("text", "code_inline") else " " * each.content.startswith("<br")
        for each in line.children or ()
    )
