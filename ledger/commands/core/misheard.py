"""Why a line is neither strict nor clear as talk, and what may have been meant."""

import re
from collections.abc import Sequence

from ledger.commands.core import grammar
from ledger.errors import Refusal, UnknownName, WrongCall, nearest, quoted
from ledger.parsing import words
from ledger.parsing.talk import reader, vocabulary
from ledger.parsing.talk.sentence import StrictLine
from ledger.parsing.talk.table import Cast

MOST_OFFERED = 4


def why_not(
    said: Sequence[str], fault: Refusal, likely: Sequence[StrictLine], left_over: Sequence[str], table: Cast
) -> Refusal:
    """`fault` is what the line was refused for as a strict one."""
    first = said[0].lower()
    as_talk = _misspelt_name(said, left_over, table) or _unclear(said[0], fault, likely, left_over)
    if not (first in grammar.MODULES or first.startswith("--") or first == "-c"):
        return as_talk
    # A reading that has no use for the command's own name is of some other command.
    if first in left_over:
        return fault
    # The strict line would blame the `for` of `hit Brannok for 5`. Its exit code stays.
    marks = [quoted(word) for word in said[1:] if vocabulary.is_a_mark(word)]
    if any(as_talk.details or mark in fault.reason for mark in marks):
        return type(fault)(as_talk.reason, as_talk.hint, as_talk.details)
    drops_a_name = left_over and isinstance(fault, UnknownName)
    return type(fault)(fault.reason, fault.hint, [*fault.details, *_offered([] if drops_a_name else likely)])


def _misspelt_name(said: Sequence[str], left_over: Sequence[str], table: Cast) -> Refusal | None:
    """Where a line's one strange word is more like a name than a verb, or a name would make it clear."""
    if len(left_over) != 1:
        return None
    strange, names = left_over[0], [*(each.name for each in table.state.creatures.values()), *table.batches]
    if not (name := nearest(strange, names)):
        return None
    word = re.compile(rf"(?<!\w){re.escape(strange)}(?!\w)", re.IGNORECASE)
    mended = word.sub(lambda _: name, " ".join(said))
    reason = f"nobody is named {quoted(strange)}"
    if sure := [each for each in reader.hear(mended, table).readings if each.sure]:
        return WrongCall(reason, "Nothing was recorded.", _offered(sure))
    is_nearest = nearest(strange, [name, *grammar.MODULES, *vocabulary.single_words()]) == name
    return WrongCall(reason, f"Did you mean {name}?") if is_nearest else None


def _offered(likely: Sequence[StrictLine]) -> list[str]:
    lines = [f"  {words.join(each.words)}" for each in likely[:MOST_OFFERED]]
    return ["Did you mean:", *lines] if lines else []


def _unclear(first: str, fault: Refusal, likely: Sequence[StrictLine], left_over: Sequence[str]) -> Refusal:
    offered = _offered(likely)
    if not offered or first.lower() in left_over:
        return _no_such_command(first, fault, left_over)
    if left_over:
        reason = f"the ledger does not know what to make of {', '.join(map(quoted, left_over))}"
    else:
        reason = (
            "that line could mean more than one thing"
            if len(likely) > 1
            else "that line does not say enough to be sure"
        )
    return WrongCall(reason, "Nothing was recorded.", offered)


def _no_such_command(word: str, fault: Refusal, left_over: Sequence[str]) -> Refusal:
    known = (
        nearest(word, [*grammar.MODULES, *vocabulary.single_words()])
        if word.lower() in left_over
        else word.lower()
    )
    if meant := [
        each
        for each in vocabulary.commands_for(known or "")
        if each in grammar.MODULES and known not in grammar.MODULES
    ]:
        examples = [f"  {grammar.find(each).examples[0]}" for each in meant]
        return WrongCall(
            fault.reason,
            "`ledger --help` lists them all.",
            [f"Did you mean {' or '.join(meant)}? For example:", *examples],
        )
    if word.lower().strip(",:;") in left_over:
        return fault
    unknown = (
        f"what to make of {', '.join(map(quoted, left_over))}" if left_over else "what that line asks for"
    )
    return WrongCall(
        f"the ledger does not know {unknown}",
        "Say it like `Kesh -5` or `hit Kesh 5`; `ledger --help` lists the commands.",
    )
