"""Making users' text safe to show."""

import re

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def plain(text: str) -> str:
    """Control characters are shown, as \\x1b, and never obeyed."""
    return _CONTROL.sub(lambda found: " " if found[0] in "\n\t" else ascii(found[0])[1:-1], text)
