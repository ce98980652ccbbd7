"""A command's own line, but with its options bare and its names, times and inner line loosely typed."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from ledger.parsing import words as strict
from ledger.parsing.talk.sentence import StrictLine
from ledger.parsing.talk.table import Cast
from ledger.parsing.talk.tokens import OPEN_KINDS, lattice
from projections.engine.state import name_key

# These take the rest of the line.
REASONS = {"why": "why", "because": "why", "note": "note"}
MOST_WAYS = 50


def readings(
    command: str, typed: Sequence[str], options: Mapping[str, bool], table: Cast
) -> Iterator[StrictLine]:
    """`options` are the command's, each with whether it takes a value. Not all that this gives will parse."""
    typed, reason = _split_reason(typed, options)
    if command in ("amend", "insert") and len(typed) > 1:
        line = typed[1] if len(typed) == 2 else strict.join(typed[1:])
        yield StrictLine((command, typed[0], line, *reason))
    else:
        for found in islice(_ways(list(typed), options, table), MOST_WAYS):
            yield StrictLine((command, *found, *reason))


def _split_reason(typed: Sequence[str], options: Mapping[str, bool]) -> tuple[Sequence[str], list[str]]:
    """Why, where the command takes one, since a note before it belongs to the inner line."""
    wanted = "why" if "why" in options else "note"
    for at, word in enumerate(typed[:-1]):
        if REASONS.get(word.lower().removeprefix("--")) == wanted and wanted in options:
            return typed[:at], [f"--{wanted}", " ".join(typed[at + 1 :])]
    return typed, []


def _ways(typed: list[str], options: Mapping[str, bool], table: Cast) -> Iterator[list[str]]:
    if not typed:
        yield []
        return
    for length, found in _beginnings(typed, options, table):
        yield from ([*found, *rest] for rest in _ways(typed[length:], options, table))


def _beginnings(typed: list[str], options: Mapping[str, bool], table: Cast) -> list[tuple[int, list[str]]]:
    first = typed[0]
    if table.is_whole_name(name_key(first)):
        return [(1, [first])]
    for length in (2, 1):
        if len(typed) >= length and (key := "-".join(typed[:length]).lower().removeprefix("--")) in options:
            # In `vs 15` and `with 19`, the figure is a target or a roll, and no kind of save or weapon.
            is_a_figure = key in OPEN_KINDS and "".join(typed[length : length + 1]).isdecimal()
            # With no value, it would take the next thing for one, even `--dry-run`.
            lacks_a_value = options[key] and len(typed) == length
            return [] if is_a_figure or lacks_a_value else [(length, [f"--{key}"])]
    words, tokens = lattice(first, table)
    if len(words) == 2 and (span := next((each for each in tokens[0] if each.kind == "span"), None)):
        return [(1, span.value.split())]
    keys = [name_key(word) for word in typed]
    named = [(length, list(found.words)) for length, found in table.names_at(keys)]
    # A beginning of a name is left to the strict line, which knows what to say if it fits several.
    return [
        (1, [first]),
        *(
            each
            for each in named
            if not name_key(each[1][0]).startswith(keys[0]) or each[0] > 1 or len(each[1]) > 1
        ),
    ]
