"""A typed line that is no strict one: the call that it stands for, or why it is refused."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

import click

from ledger.book.draft import Draft
from ledger.book.names import names_someone
from ledger.book.roller import Roller
from ledger.commands.core import grammar
from ledger.commands.core.command import Call
from ledger.commands.core.together import together
from ledger.commands.talk.listener import MOST_WORDS, Listener
from ledger.commands.talk.misheard import why_not
from ledger.commands.talk.reading import Reading
from ledger.errors import Refusal, Unreadable
from ledger.parsing import words
from ledger.parsing.talk import dashless, hedges
from ledger.parsing.talk.table import Cast, Named
from ledger.parsing.talk.tokens import Lattice
from ledger.parsing.talk.vocabulary import kinds_of
from ledger.parsing.talk.words import split

FLAGS = ("--json", "--dry-run", "--anyway")


def strict_call(typed: Sequence[str], fault: Refusal, place: Callable[[], Draft]) -> Call:
    try:
        draft = place()
    except Refusal:
        raise fault from None
    said, flags, note = _set_aside(typed)
    if not said or len(said) > MOST_WORDS:
        raise fault from None
    cast, as_json = Cast(draft.state), "--json" in flags
    lines = [_as_a_modules_line(said)]
    if lines == [()]:
        reading = Listener(is_page=False, anyway="--anyway" in flags).read(" ".join(said), draft)
        lines = [tuple(words.split_any(each)) for each in reading.commands]
        if reading.kind == "unclear":
            lines = [_otherwise(said, [*flags, *note], fault, reading, cast, draft)]
    calls = [
        grammar.parse_words([*line, *["--dry-run"] * ("--dry-run" in flags), *note * (at == len(lines))])
        for at, line in enumerate(lines, 1)
    ]
    if len(calls) == 1 and not calls[0].request:
        return replace(calls[0], as_json=as_json, read_as=words.join(lines[0]))
    return together(calls, " ".join(word for word in typed if word != "--json"), as_json)


def _otherwise(
    said: Sequence[str], kept: Sequence[str], fault: Refusal, reading: Reading, cast: Cast, draft: Draft
) -> tuple[str, ...]:
    """A command's own line with its options bare, or else a question."""
    anyway = [each for each in kept if each == "--anyway"]
    spelled = [(*each, *anyway) for each in _as_a_command(said, reading, cast) if _stands(each, said, draft)]
    if len(spelled) == 1:
        return spelled[0]
    lattice = Lattice(split(" ".join(said)), cast, is_page=False)
    if hedges.is_a_question(lattice) and "--dry-run" not in kept and "--note" not in kept:
        about = _asked_about(lattice)
        if said[0].lower() != "why":
            return ("status", *about)
        if len(about) != 1:
            raise fault from None
        return ("why", *about)
    if spelled:
        reading = replace(reading, reason="that line could mean more than one thing", refusal=None)
        reading.choices = [[words.join(each)] for each in spelled]
    raise why_not(said, fault, reading, draft.state) from None


def _asked_about(lattice: Lattice) -> list[str]:
    names = (token.value for some in lattice.tokens for token in some if isinstance(token.value, Named))
    return list(dict.fromkeys(lattice.cast.state.creatures[who].name for each in names for who in each.ids))


def _set_aside(typed: Sequence[str]) -> tuple[list[str], list[str], list[str]]:
    """The talk, the flags that go with any line, and its note."""
    said, flags = [word for word in typed if word not in FLAGS], [word for word in typed if word in FLAGS]
    if "--note" in said[:-1] and said[0].lower() not in ("amend", "insert"):
        at = said.index("--note")
        return said[:at], flags, ["--note", " ".join(said[at + 1 :])]
    return said, flags, []


def _as_a_modules_line(said: Sequence[str]) -> tuple[str, ...]:
    if len(said) < 3 or said[0].lower() != "add":
        return ()
    from ledger.parsing import module_line

    stats = list(takewhile(lambda word: not re.match("--[A-Za-z]", word), said[1:]))
    # One word is a strict line's name, quoted or not, and its fault lies in what follows.
    is_printed = len(stats) > 1 and re.search(r"(?i)\b(?:ac|mv|armou?r)\b|[:;(]", " ".join(stats))
    strict = module_line.strict_words(" ".join(stats)) if is_printed else None
    return (*strict, *said[1 + len(stats) :]) if strict else ()


def _as_a_command(said: Sequence[str], reading: Reading, cast: Cast) -> Iterator[tuple[str, ...]]:
    if said[0].lower() not in grammar.MODULES or (command := grammar.find(said[0].lower())).role == "tool":
        return
    options = {
        name.removeprefix("--"): not param.is_flag
        for param in command.params
        if isinstance(param, click.Option) and not param.hidden
        for name in param.opts
    }
    # A reason or a remark may say anything.
    is_free = command.role != "story" or bool(set(said) & dashless.REASONS.keys())
    if is_free or not reading.is_hedged:
        for line in dashless.readings(said[0].lower(), said[1:], options, cast):
            # A condition may have any name, but `webbed from` is only a line cut short.
            named = takewhile(lambda word: not word.startswith("--"), line)
            if line[0] not in ("afflict", "lift") or not any("little" in kinds_of(word) for word in named):
                yield line


def _stands(line: Sequence[str], typed: Sequence[str], draft: Draft) -> bool:
    """Whether it is a new line that parses and names only those who are there."""
    if [word.lower() for word in line] == [word.lower() for word in typed]:
        return False
    try:
        call = grammar.parse_words(line)
    except Refusal:
        return False
    if not call.request:
        return all(names_someone(draft.state, name) for name in grammar.names_in(call))
    try:
        call.request.write(replace(draft, roller=Roller(0, 0), remarks=[], sources={}))
    except Refusal as refusal:
        return not isinstance(refusal, Unreadable)
    return True
