"""Why a typed line is neither strict nor clear as talk, and what may have been meant."""

from collections.abc import Sequence

from ledger.commands.core import grammar
from ledger.commands.talk.reading import Reading
from ledger.errors import Refusal, UnknownName, WrongCall, nearest, quoted
from ledger.parsing.talk import vocabulary
from projections.engine.state import State


def why_not(said: Sequence[str], fault: Refusal, reading: Reading, state: State) -> Refusal:
    """`fault` is what the line was refused for as a strict one."""
    first = said[0].lower()
    is_a_command = first in grammar.MODULES or first.startswith("--") or first == "-c"
    # The strict line would blame the `for` of `hit Brannok for 5`.
    marks = [quoted(word) for word in said[1:] if "little" in vocabulary.kinds_of(word.lower())]
    has_options = any(word.startswith("--") for word in said)
    blames_a_mark = any(mark in fault.reason for mark in marks)
    is_strict = is_a_command and not (blames_a_mark or (marks and reading.strangers and not has_options))
    offered = [f"  {' ; '.join(each)}" for each in reading.choices if each]
    suggestions = ["Did you mean:", *offered] if offered else []
    if is_strict and (isinstance(fault, UnknownName) or has_options):
        return fault
    if is_strict and not reading.refusal:
        return type(fault)(fault.reason, fault.hint, [*fault.details, *suggestions])
    if reading.refusal:
        return reading.refusal
    if (first.isalpha() and len(said) == 1) or (first in reading.strangers and not reading.choices):
        return _no_such_command(first, fault, state)
    hint = (
        "Nothing was recorded." if offered or reading.is_hedged else "Say it like `Kesh -5` or `hit Kesh 5`."
    )
    # Its exit code stays that of the strict line.
    kind = type(fault) if is_a_command else WrongCall
    return kind(reading.reason, hint, suggestions)


def _no_such_command(word: str, fault: Refusal, state: State) -> Refusal:
    names = [each.name for each in state.members()]
    is_known = vocabulary.kinds_of(word) or word in vocabulary.single_words()
    known = word if is_known else nearest(word, [*names, *grammar.MODULES, *vocabulary.single_words()])
    if known in names:
        is_whole = known.casefold() == word.casefold()
        if is_whole:
            return WrongCall(f"the line says nothing of {known}", "Say it like `Kesh -5` or `hit Kesh 5`.")
        return WrongCall(f"nobody is named {quoted(word)}", f"Did you mean {known}?")
    meant = [each for each in vocabulary.commands_for(known or "") if each in grammar.MODULES]
    if not meant or known in grammar.MODULES:
        return fault
    examples = [f"  {grammar.find(each).examples[0]}" for each in meant]
    return WrongCall(
        fault.reason,
        "`ledger --help` lists them all.",
        [f"Did you mean {' or '.join(meant)}? For example:", *examples],
    )
