"""Paths and commands as the user's shell has them. cmd knows no single quotes, and neither it nor
PowerShell has backslash escapes."""

import os
import re
import sys
from collections.abc import Iterable
from pathlib import Path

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


def expanded(text: str) -> Path:
    """No shell has expanded ~ in notes, at the prompt or on Windows. `~$party.xlsx` is only a file."""
    return Path(text).expanduser() if text[:2] in ("~", "~/", f"~{os.sep}") else Path(text)
