"""Choosing among the readings of a line of talk. Only one that stands alone is taken."""

import re
from collections.abc import Callable, Iterator, Sequence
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
from ledger.commands.core.misheard import why_not
from ledger.errors import Refusal, Unreadable
from ledger.parsing import words
from ledger.parsing.talk import additions, dashless, reader
from ledger.parsing.talk.sentence import StrictLine
from ledger.parsing.talk.table import Cast

FLAGS = ("--json", "--dry-run", "--anyway")


def strict_call(typed: Sequence[str], fault: Refusal, place: Callable[[], Draft]) -> Call:
    try:
        draft = place()
    except Refusal:
        raise fault from None
    if not typed:
        raise fault from None
    said, kept = _set_aside(typed)
    table = Cast(draft.state, partial(kept_name, draft.history()))
    printed = _as_a_modules_line(said)
    heard = reader.Heard([printed], []) if printed else reader.hear(" ".join(said), table)
    readings = [each._replace(words=(*each.words, *kept)) for each in heard.readings]
    if not (heard.cut_short or any(each.sure for each in readings)) and len(said) <= reader.MOST_WORDS:
        others = [each._replace(words=(*each.words, *kept)) for each in _as_a_command(said, table)]
        readings = [each for each in others if _stands(each, typed, draft)] or readings
    sure = [each for each in readings if each.sure]
    if len(sure) != 1:
        left_over = [] if sure else heard.left_over
        raise why_not(said or typed, fault, sure or readings, left_over, table) from None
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


def _as_a_modules_line(said: Sequence[str]) -> StrictLine | None:
    if len(said) < 3 or said[0].lower() != "add":
        return None
    from ledger.parsing import module_line

    stats = list(takewhile(lambda word: not re.match("--[A-Za-z]", word), said[1:]))
    # One word is a strict line's name, quoted or not, and its fault lies in what follows.
    strict = module_line.strict_words(" ".join(stats)) if len(stats) > 1 else None
    return StrictLine((*strict, *said[1 + len(stats) :])) if strict else None


def _options(command: str) -> dict[str, bool]:
    return {
        name.removeprefix("--"): not param.is_flag
        for param in grammar.find(command).params
        if isinstance(param, click.Option) and not param.hidden
        for name in param.opts
    }


def _as_a_command(said: Sequence[str], table: Cast) -> Iterator[StrictLine]:
    yield from additions.readings(said, _options("add"), table)
    command = "".join(said[:1]).lower()
    if command in grammar.MODULES and command != "add" and grammar.find(command).role != "tool":
        yield from dashless.readings(command, said[1:], _options(command), table)


def _stands(reading: StrictLine, typed: Sequence[str], draft: Draft) -> bool:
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
        call.request.write(replace(draft, roller=Roller(0, 0), remarks=[], sources={}))
    except Refusal as refusal:
        return not isinstance(refusal, Unreadable)
    return True
