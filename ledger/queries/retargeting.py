"""An entry's line, aimed at other creatures."""

from collections.abc import Iterable, Mapping
from itertools import takewhile

from ledger.book.history import History
from ledger.book.names import begins
from ledger.parsing import words
from ledger.queries.typed_lines import strict_line
from projections.engine.events import CardDrawn, Event, Rolled, TicksRolled
from projections.engine.state import name_key
from projections.references import first_name_of


def targets_of(events: Iterable[Event]) -> list[str]:
    told = (each for each in events if not isinstance(each, CardDrawn | Rolled | TicksRolled))
    return list(dict.fromkeys(who for each in told if (who := getattr(each, "who", None))))


def retargeted(history: History, entry: int, instead: Mapping[str, str | None]) -> list[str] | None:
    """Its words, with some targets changed for others or for none. They may yet be refused."""
    roster, targets = history.before(entry)[0].state.creatures, targets_of(history.wording(entry))
    aimed = [who for who in dict.fromkeys(instead.get(each, each) for each in targets) if who in roster]

    def names_one_of(word: str, some: Iterable[str]) -> bool:
        names = (
            name for who in some for name in (first_name_of(who), roster[who].name if who in roster else "")
        )
        return "*" in word or any(begins(name_key(name), name_key(word)) for name in names)

    verb, *rest = words.split_any(strict_line(history, entry))
    named = list(takewhile(lambda word: names_one_of(word, targets), rest[: len(targets)]))
    if not (named and aimed):
        return None
    rest = rest[len(named) :]
    for at in reversed(range(len(rest) - 1)):
        may_name = {"--half": aimed, "--by": list(roster), "--from": list(roster)}.get(rest[at])
        if may_name is not None and not names_one_of(rest[at + 1], filter(None, may_name)):
            del rest[at : at + 2]
    return [verb, *(roster[who].name for who in aimed if who), *rest]
