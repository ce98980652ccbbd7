"""Making users' text safe to show."""

import re

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_RTL = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u200f\U00010800-\U00010fff\U0001e800-\U0001efff"
_WORD = rf"[{_RTL}]+(?:-[0-9]+)?"
# Within one of the ledger's sentences a comma parts two names, so a run ends there.
# It is slow to compile, so that waits until it is needed.
_RUN = rf"({_WORD}(?:[ '’\-\u200c\u200d]+{_WORD})*)"
# A note or a title with no Latin letter is all the user's own, punctuation and numbers too.
_WHOLE = r"(Note: |(?:Session|Fight) [0-9]+: )?([^A-Za-z]+)"


def plain(text: str) -> str:
    """Control characters are shown, as \\x1b, and never obeyed."""
    return _CONTROL.sub(lambda found: " " if found[0] in "\n\t" else ascii(found[0])[1:-1], text)


def pieces(text: str) -> list[tuple[str, bool]]:
    """The text in order, each piece with whether it is right-to-left, and would drag its neighbours about."""
    if text.isascii() or not re.search(_RUN, text):
        return [(text, False)]
    if whole := re.fullmatch(_WHOLE, text):
        return [(whole[1] or "", False), (whole[2], True)]
    return [(piece, bool(index % 2)) for index, piece in enumerate(re.split(_RUN, text))]


def escaped(text: str) -> str:
    """For Markdown."""
    text = re.sub(r"[\\`*_\[\]|~#@]|^[-+]|(?<=:)/|(?<=www)\.", r"\\\g<0>", plain(text).strip())
    text = re.sub(r"^([0-9]+)([.)])", r"\1\\\2", text)
    text = "".join(f"\u2068{piece}\u2069" if is_rtl else piece for piece, is_rtl in pieces(text))
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
