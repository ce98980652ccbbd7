"""How everyone stands."""

from collections.abc import Sequence

from msgspec import Struct

from ledger.book import names
from ledger.book.book import Book
from ledger.parsing.values import GameTime
from ledger.queries import as_of
from ledger.queries.player_view import PlayerView
from ledger.queries.result import Internal, Time
from ledger.queries.review import count_loose_ends
from projections.engine.state import Party, State
from projections.queries.standing import Standing, standing
from projections.rulebook.rulebook import Rulebook
from projections.rules.catching_up import groups


class Elsewhere(Struct):
    """Another party, or one who waits alone."""

    name: str
    is_party: bool
    clock: Time
    members: list[str]
    fight: str | None


class Status(Struct):
    entry: int
    clock: Time
    creatures: list[Standing]
    party: str
    elsewhere: list[Elsewhere]
    at_table: Internal[Party]
    is_open_table: Internal[bool]
    rules: Internal[Rulebook]
    loose_ends: Internal[int]


def status(
    book: Book,
    named: Sequence[str] = (),
    at: int | GameTime | None = None,
    as_recorded: bool = False,
    players: PlayerView | None = None,
    everyone: bool = False,
) -> Status:
    moment = as_of.find(book, at, as_recorded, named)
    entry, state = (book.head, book.today()) if at is None else moment.state()
    if moment.clock is not None and (keeper := moment.timekeeper(state)):
        state.at_table = keeper.name if isinstance(keeper, Party) else keeper.party or state.at_table
    # Secrets are taken from each standing, which knows more of them than the players' state does.
    true, state = state, players.state(state) if players else state
    if named:
        creatures = names.several(state, named)
    else:
        creatures = (
            list(state.creatures.values()) if everyone or (players and players.only) else state.members()
        )
    shown = [standing(true, true.creatures[each.id]) for each in creatures]
    return Status(
        entry,
        state.clock,
        players.standings(shown) if players else shown,
        state.party.name,
        _elsewhere(state),
        state.party,
        state.is_open_table,
        state.rules,
        0 if players or at is not None else count_loose_ends(book.history(), state),
    )


def _elsewhere(state: State) -> list[Elsewhere]:
    return [
        Elsewhere(
            name,
            bool(party),
            clock,
            [each.name for each in members],
            party.fight.title if party and party.fight and party.round else None,
        )
        for name, clock, members, party in groups(state)
        if party is not state.party
    ]
