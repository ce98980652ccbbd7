"""An entry's line, for reading and not for running."""

import re

_CONTENTS = re.compile(r"""(^|["'])((?:calendar|bestiary) --contents) [\\"'$]*\{.*\}[\\"']*""")


def abridged(line: str) -> str:
    """A calendar's or a bestiary's contents would fill the screen, and its step says which it is."""
    found = (
        _CONTENTS.search(line) if line.startswith(("calendar ", "bestiary ", "amend ", "insert ")) else None
    )
    if not found:
        return line
    rest = line[found.end() :]
    closing = found[1] if not rest or rest.startswith(" --why") else ""
    return f"{line[: found.start()]}{found[1]}{found[2]} ...{closing}{rest}"
