"""A file's name as it was typed. No shell has expanded it in notes, at the prompt or on Windows."""

import os
from pathlib import Path


def expanded(text: str) -> Path:
    """Only the user's own home: `~$party.xlsx` and `~old.db` are files."""
    return Path(text).expanduser() if text[:2] in ("~", "~/", f"~{os.sep}") else Path(text)
