"""Writing a command that the user's shell will take. cmd knows no single quotes, and neither it nor
PowerShell has backslash escapes."""

import re
import sys
from collections.abc import Iterable

from ledger.parsing import words

_BARE_ON_WINDOWS = re.compile(r"[\w.:\\/~+-]+")


def quote(word: str, platform: str = sys.platform) -> str:
    if platform != "win32" or '"' in word:
        return words.quote(word)
    return word if _BARE_ON_WINDOWS.fullmatch(word) else f'"{word}"'


def join(typed: Iterable[str]) -> str:
    return " ".join(map(quote, typed))


def program(path: str, platform: str = sys.platform) -> str:
    if platform != "win32":
        return words.quote(path)
    # PowerShell takes a line that opens with a quote for a string, so each folder is quoted by itself.
    parts = [quote(part, platform) if part else part for part in path.split("\\")]
    return "\\".join([".", *parts] if len(parts) == 1 or parts[0].startswith('"') else parts)
