"""Carrying out a line: as a strict one if it is, and only otherwise as table talk."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from ledger.book.draft import Draft
from ledger.commands.core import grammar
from ledger.commands.core.command import Call
from ledger.errors import Refusal, Unreadable

T = TypeVar("T")
C = TypeVar("C", Call, Call | None)
# Where the line would stand. It is asked for only if the line turns out not to be strict.
Place = Callable[[], Draft]


def carry_out(line: str, place: Place, act: Callable[[Call], T]) -> T:
    return strict_or_talk(lambda: grammar.parse(line), lambda: grammar.command_words(line), place, act)


def strict_or_talk(
    parse: Callable[[], C], typed: Callable[[], Sequence[str]], place: Place, act: Callable[[C], T]
) -> T:
    call = None
    try:
        call = parse()
        return act(call)
    except Refusal as fault:
        if call and not isinstance(fault, Unreadable):
            raise
        from ledger.commands.talk.table_talk import strict_call

        return act(strict_call(typed(), fault, place))
