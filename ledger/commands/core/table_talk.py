"""Choosing among the readings of a line of talk. Only one that stands alone is taken."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import takewhile

import click

from ledger.book.bestiary import kept_name
from ledger.book.draft import Draft
from ledger.book.names import names_someone
from ledger.book.roller import Roller
from ledger.commands.core import grammar
from ledger.commands.core.command import Call
from ledger.commands.core.understanding import Place
from ledger.errors import Refusal, Unreadable, WrongCall, nearest, quoted
from ledger.parsing import words
from ledger.parsing.talk import additions, dashless, reader, vocabulary
from ledger.parsing.talk.sentence import Reading
from ledger.parsing.talk.table import Table

MOST_OFFERED = 4
FLAGS = ("--json", "--dry-run", "--anyway")


def strict_call(typed: Sequence[str], fault: Refusal, place: Place) -> Call:
    try:
        draft = place()
    except Refusal:
        raise fault from None
    if not typed or draft.as_exported:
        raise fault from None
    said, kept = _set_aside(typed)
    table = Table(draft.state, partial(kept_name, draft.history()))
    printed = _as_a_modules_line(said)
    readings, left_over = ([printed], []) if printed else reader.hear(" ".join(said), table)
    readings = [each._replace(words=(*each.words, *kept)) for each in readings]
    if not any(each.sure for each in readings) and len(said) <= reader.MOST_WORDS:
        others = [each._replace(words=(*each.words, *kept)) for each in _as_a_command(said, table)]
        readings = [each for each in others if _stands(each, typed, draft)] or readings
    sure = [each for each in readings if each.sure]
    if len(sure) != 1:
        left_over = [] if sure else left_over
        misspelt = _misspelt_name(said, left_over, table)
        raise misspelt or _refusal(typed, fault, sure or readings, left_over) from None
    call = grammar.parse_words(sure[0].words)
    request = call.request and replace(
        call.request, said=" ".join(word for word in typed if word != "--json")
    )
    return replace(
        call, request=request, read_as=words.join(word for word in sure[0].words if word != "--json")
    )


def _set_aside(typed: Sequence[str]) -> tuple[list[str], list[str]]:
    """The talk, and the options that go with any line."""
    said, kept = [word for word in typed if word not in FLAGS], [word for word in typed if word in FLAGS]
    if "--note" in said[:-1] and said[0].lower() not in ("amend", "insert"):
        at = said.index("--note")
        return said[:at], [*kept, "--note", " ".join(said[at + 1 :])]
    return said, kept


def _as_a_modules_line(said: Sequence[str]) -> Reading | None:
    if len(said) < 3 or said[0].lower() != "add":
        return None
    from ledger.parsing import module_line

    stats = list(takewhile(lambda word: not re.match("--[A-Za-z]", word), said[1:]))
    # One word is a strict line's name, quoted or not, and its fault lies in what follows.
    strict = module_line.strict_words(" ".join(stats)) if len(stats) > 1 else None
    return Reading((*strict, *said[1 + len(stats) :])) if strict else None


def _options(command: str) -> dict[str, bool]:
    return {
        name.removeprefix("--"): not param.is_flag
        for param in grammar.find(command).params
        if isinstance(param, click.Option) and not param.hidden
        for name in param.opts
    }


def _as_a_command(said: Sequence[str], table: Table) -> Iterator[Reading]:
    yield from additions.readings(said, _options("add"), table)
    command = "".join(said[:1]).lower()
    if command in grammar.MODULES and command != "add" and grammar.find(command).role != "tool":
        yield from dashless.readings(command, said[1:], _options(command), table)


def _stands(reading: Reading, typed: Sequence[str], draft: Draft) -> bool:
    """Whether it is a new line that parses and names only those who are there."""
    if [word.lower() for word in reading.words] == [word.lower() for word in typed]:
        return False
    try:
        call = grammar.parse_words(reading.words)
    except Refusal:
        return False
    if not call.request:
        return all(names_someone(draft.state, name) for name in grammar.names_in(call))
    try:
        call.request.write(replace(draft, roller=Roller(0, 0), remarks=[], extra_words=[], sources={}))
    except Refusal as refusal:
        return not isinstance(refusal, Unreadable)
    return True


def _misspelt_name(said: Sequence[str], left_over: Sequence[str], table: Table) -> Refusal | None:
    """Where a line's one strange word is more like a name than a verb, or a name would make it clear."""
    if len(left_over) != 1 or said[0].lower() in grammar.MODULES:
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


def _offered(likely: Sequence[Reading]) -> list[str]:
    lines = [f"  {words.join(each.words)}" for each in likely[:MOST_OFFERED]]
    return ["Did you mean:", *lines] if lines else []


def _refusal(
    typed: Sequence[str], fault: Refusal, likely: Sequence[Reading], left_over: Sequence[str]
) -> Refusal:
    offered, first = _offered(likely), typed[0].lower()
    if first in grammar.MODULES or (first.startswith("-") and first[1:2] == "-") or first == "-c":
        # A reading that has no use for the command's own name is of some other command.
        offered = [] if first in left_over else offered
        return type(fault)(fault.reason, fault.hint, [*fault.details, *offered])
    if not offered or first in left_over:
        return _no_such_command(typed[0], fault, left_over)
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
