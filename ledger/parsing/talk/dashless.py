"""A command's own line, but with its options bare and its names, times and inner line loosely typed."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from ledger.parsing import words as strict
from ledger.parsing.talk.table import Cast, Named
from ledger.parsing.talk.tokens import Lattice
from ledger.parsing.talk.words import split
from projections.engine.state import name_key

# These take the rest of the line.
REASONS = {"why": "why", "because": "why", "note": "note"}
MOST_WAYS = 50
LONGEST_NAME = 8


def readings(
    command: str, typed: Sequence[str], options: Mapping[str, bool], table: Cast
) -> Iterator[tuple[str, ...]]:
    """`options` are the command's, each with whether it takes a value. Not all that this gives will parse."""
    typed, reason = _split_reason(typed, options)
    if command in ("amend", "insert") and len(typed) > 1:
        line = typed[1] if len(typed) == 2 else strict.join(typed[1:])
        yield (command, typed[0], line, *reason)
    else:
        for found in islice(_ways(list(typed), options, table), MOST_WAYS):
            yield (command, *found, *reason)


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
            is_a_figure = key in ("vs", "with") and "".join(typed[length : length + 1]).isdecimal()
            # With no value, it would take the next thing for one, even `--dry-run`.
            lacks_a_value = options[key] and len(typed) == length
            return [] if is_a_figure or lacks_a_value else [(length, [f"--{key}"])]
    words = split(" ".join(typed[:LONGEST_NAME]))
    # Each token that ends where a typed word does, with how many of those it takes.
    ends = {at: 1 + sum(not each.glued for each in words[1:at]) for at in range(1, len(words) + 1)}
    found: list[tuple[int, list[str]]] = [(1, [first])]
    for kind, value, end in Lattice(words, table, is_page=False).tokens[0]:
        if end < len(words) and words[end].glued:
            continue
        if kind == "span" and ends[end] == 1:
            return [(1, str(value).split())]
        if isinstance(value, Named) and value.ids and not value.one_of and len(first) > 1:
            names = [table.state.creatures[who].name for who in value.ids]
            # A beginning of a name is left to the strict line, which knows what to say if it fits several.
            if ends[end] > 1 or len(names) > 1 or not name_key(names[0]).startswith(name_key(first)):
                found.append((ends[end], names))
    return [
        each for each in found if ("," not in typed[: each[0]] and " " not in first) or each == (1, [first])
    ]
