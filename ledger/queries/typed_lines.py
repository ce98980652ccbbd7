"""An entry's line, for reading and not for running."""

import re

from ledger.book.groups import mark_in
from ledger.book.history import History
from ledger.store.chain import Header

_CONTENTS = re.compile(r"""(^|["'])((?:calendar|bestiary) --contents) [\\"'$]*\{.*\}[\\"']*""")
MOST_OF_RULES = 1_000


def abridged(line: str) -> str:
    """A calendar's or a bestiary's contents would fill the screen, and its step says which it is.

    So would a whole book of house rules, which `rules` shows.
    """
    if line.startswith("rules ") and len(line) > MOST_OF_RULES:
        return f"{line[:MOST_OF_RULES].rpartition(' ')[0]} ..."
    found = (
        _CONTENTS.search(line) if line.startswith(("calendar ", "bestiary ", "amend ", "insert ")) else None
    )
    if not found:
        return line
    rest = line[found.end() :]
    closing = found[1] if not rest or rest.startswith(" --why") else ""
    return f"{line[: found.start()]}{found[1]}{found[2]} ...{closing}{rest}"


def read_as(header: Header) -> str | None:
    """The strict line, where it is more than the typed one with the ledger's rolls added."""
    strict = re.split(" --(?:rolled|names|buys|row|contents)\\b", header.spelled or "")[0]
    is_as_typed = header.line == strict or (strict != header.spelled and header.line.startswith(strict))
    return None if is_as_typed else abridged(strict)


def own_line(history: History, entry: int) -> str:
    """As it was typed, unless that line may speak for other entries too."""
    header = history.log.header(entry)
    return header.spelled if header.spelled and mark_in(history.recorded(entry)) else header.line


def current_line(history: History, entry: int) -> str | None:
    """None for a correction that has no line."""
    if given := history.timeline.wording(entry):
        return given[0].line
    if correction := history.timeline.correction(entry):
        return getattr(correction, "line", None)
    return own_line(history, entry)


def strict_line(history: History, entry: int) -> str:
    """As it now reads, and never in table talk."""
    if given := history.timeline.wording(entry):
        return given[0].line
    header = history.log.header(entry)
    return read_as(header) or header.line
