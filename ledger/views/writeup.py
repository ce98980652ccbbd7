"""A page beside its readings: for the terminal, and as notes for `run`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal

from msgspec import Struct

from ledger.errors import and_more, excerpt, some_of
from ledger.parsing import words
from ledger.parsing.notes import PAGE_LINE
from ledger.queries.result import Internal
from ledger.views.medium import Medium
from ledger.views.prose.plain_text import plain
from ledger.views.prose.wording import counted, listing, opening, sentence

THEN = " ; "
MOST_FAULTS = 100


class Question(Struct):
    """What can be asked about a line. `present` are the names that a stranger might stand for."""

    reason: str
    before: list[str]
    gap: str
    after: list[str]
    strangers: list[str]
    present: list[str]
    # What the referee answered, if that could not be recorded either, and why not.
    complaint: str = ""


class PageLine(Struct):
    """`commands` are strict lines, without the notes. `choices` are for an unclear line, likeliest first."""

    number: int
    text: str
    kind: Literal["read", "note", "unclear"]
    commands: list[str]
    choices: list[list[str]]
    # The same two with their notes, which is what is recorded.
    entries: Internal[list[str]] = []
    offers: Internal[list[list[str]]] = []
    rolled: Internal[list[str]] = []
    question: Internal[Question | None] = None
    is_answered: Internal[bool] = False
    # It was recorded before, and is left as it is.
    is_old: Internal[bool] = False


class WrittenUp(Struct):
    """The first `skipped` of the lines were recorded before. `file` is what --output wrote."""

    recorded: bool
    lines: list[PageLine]
    skipped: int
    file: Path | None
    remarks: list[str]


def note_of(text: str) -> str:
    text = text.strip()
    return words.join(["note", *(["--"] if text.startswith("-") else []), text])


def without_notes(commands: Sequence[str]) -> list[str]:
    return [each for each in commands if each.partition(" ")[0] != "note"]


def in_a_row(commands: Sequence[str]) -> str:
    return THEN.join(without_notes(commands) or commands) or "nothing"


def tally(lines: Sequence[PageLine]) -> str:
    kinds = Counter(
        "old" if each.is_old else "unclear" if each.question else "read" if each.commands else "note"
        for each in lines
    )
    note = "kept as a note" if kinds["note"] == 1 else "kept as notes"
    said = {"old": "recorded already", "read": "read", "note": note, "unclear": "unclear"}
    parts = [f"{kinds[kind]:,} {said[kind]}" for kind in said if kinds[kind]]
    return f"{counted(len(lines), 'line')}: {listing(parts)}."


def why_unclear(question: Question) -> list[str]:
    return [sentence(opening(each)) for each in (question.reason, question.complaint) if each]


def around_the_gap(question: Question) -> str:
    return THEN.join([*without_notes(question.before), "...", *without_notes(question.after)])


def receipt(entries: range) -> str:
    if not entries:
        return "The log needed no change."
    if len(entries) == 1:
        return f"Recorded as entry {entries[0]}. `undo` takes it back."
    first, last = entries[0], entries[-1]
    return (
        f"Recorded as entries {first} to {last}. "
        f"`undo` takes them all back; later on, `void {first}-{last} --why TEXT` does."
    )


def faults(name: str, unclear: Sequence[PageLine]) -> list[str]:
    return [
        text
        for line in unclear[:MOST_FAULTS]
        for text in (
            f"{name}:{line.number}: {excerpt(line.text.strip(), 200)}",
            *(f"    {each}" for each, _ in reading_of(line)),
        )
    ] + and_more(len(unclear), MOST_FAULTS)


def reading_of(line: PageLine) -> Iterator[tuple[str, str]]:
    """What stands beside a line, in its tones."""
    if line.question:
        yield f"?? {' '.join(why_unclear(line.question))}", "yellow"
        yield from ((f"   perhaps: {in_a_row(each)}", "dim") for each in line.offers)
    elif line.commands:
        yield from ((each, "green") for each in line.commands)
    else:
        yield "(a note)", "dim"
    if line.rolled:
        yield f"(the ledger's dice: {some_of(line.rolled)})", "cyan"


def draw_lines(out: Medium, lines: Sequence[PageLine]) -> None:
    width = len(str(lines[-1].number))
    for line in (each for each in lines if not each.is_old):
        lead = f"{line.number:>{width}}  "
        if line.kind != "unclear" and not line.commands:
            out.say(f"{line.text.strip()}  (a note)", "dim", lead)
            continue
        beside = list(reading_of(line))
        is_strict = line.commands == [line.text.strip()]
        out.say(*(beside.pop(0) if is_strict else (line.text.strip(), "")), lead=lead)
        for text, tone in beside:
            out.say(text, tone, " " * (width + 6))


def as_notes(lines: Sequence[PageLine], is_markdown: bool) -> str:
    text = "\n".join("".join(f"{each}\n" for each in _as_notes(line)) for line in lines)
    return f"```ledger\n{text}```\n" if is_markdown else text


def _as_notes(line: PageLine) -> Iterator[str]:
    yield f"{PAGE_LINE}{plain(line.text)}"
    if not line.question:
        yield from line.entries
        return
    yield f"?? {plain(line.text.strip())}"
    yield from (f"#   {plain(each)}" for each in why_unclear(line.question))
    for number, choice in enumerate(line.offers):
        yield "#   Or:" if number else "#   Perhaps:"
        yield from (f"#     {each}" for each in choice)
