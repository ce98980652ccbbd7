"""Finding right-to-left text, which would drag the numbers and names beside it out of order."""

import re

_RTL = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u200f\U00010800-\U00010fff\U0001e800-\U0001efff"
_WORD = rf"[{_RTL}]+(?:-[0-9]+)?"
# Within one of the ledger's sentences a comma parts two names, so a run ends there.
# It is slow to compile, so that waits until it is needed.
_RUN = rf"({_WORD}(?:[ '’\-\u200c\u200d]+{_WORD})*)"
# A note or a title with no Latin letter is all the user's own, punctuation and numbers too.
_WHOLE = re.compile(r"(Note: |(?:Session|Fight) [0-9]+: )?([^A-Za-z]+)")


def pieces(text: str) -> list[tuple[str, bool]]:
    """The text in order, each piece with whether it must be isolated."""
    if text.isascii() or not re.search(_RUN, text):
        return [(text, False)]
    if whole := _WHOLE.fullmatch(text):
        return [(whole[1] or "", False), (whole[2], True)]
    return [(piece, bool(index % 2)) for index, piece in enumerate(re.split(_RUN, text))]
