"""How everyone stands."""

from collections.abc import Sequence
from dataclasses import dataclass

from ledger.book import names
from ledger.book.book import Book
from ledger.parsing.values import GameTime
from ledger.queries import as_of
from ledger.queries.player_view import PlayerView
from projections.engine.state import Party
from projections.queries.standing import Standing, standing
from projections.rulebook.rulebook import Rulebook


@dataclass(frozen=True)
class Status:
    entry: int
    party: Party
    rules: Rulebook
    standings: list[Standing]
    loose_ends: int


def status(
    book: Book,
    named: Sequence[str] = (),
    at: int | GameTime | None = None,
    as_recorded: bool = False,
    players: PlayerView | None = None,
) -> Status:
    entry, state = (book.head, book.today()) if at is None else as_of.find(book, at, as_recorded).state()
    creatures = names.several(state, named) if named else state.members()
    shown = [standing(state, each) for each in creatures]
    if players:
        return Status(entry, state.party, state.rules, players.standings(shown), 0)
    return Status(entry, state.party, state.rules, shown, state.findings)
