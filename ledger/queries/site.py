"""All that the players may see of a campaign, for publishing."""

from collections.abc import Iterator
from dataclasses import dataclass

from ledger.book.book import Book
from ledger.book.reading import OnePass
from ledger.errors import Refusal
from ledger.progress import tracked
from ledger.queries.audit import audit
from ledger.queries.board import Board, board
from ledger.queries.chapters import WHOLE_CAMPAIGN, Chapter, listed
from ledger.queries.evening import Evening, evening
from ledger.queries.life import Life, lives
from ledger.queries.player_view import PlayerView
from ledger.queries.replay import Replay, replay
from ledger.store.chain import SEAL_DIGITS
from projections.engine.calendar import Calendar


@dataclass(frozen=True)
class Site:
    """Evenings and fights are worked out one at a time, as they are written."""

    history: OnePass
    players: PlayerView
    seal: str
    calendar: Calendar | None
    board: Board
    lives: list[Life]
    sessions: list[Chapter]
    fights: list[Chapter]

    def evenings(self) -> Iterator[Evening]:
        for each in tracked(self.sessions, "Writing evenings", len(self.sessions)):
            yield evening(self.history, each, self.players)

    def replays(self) -> Iterator[Replay]:
        for each in tracked(self.fights, "Writing fights", len(self.fights)):
            yield replay(self.history, each, self.players)


def site(book: Book) -> Site:
    if not audit(book, None).ok:
        raise Refusal(
            "the campaign does not verify, so it has no seal to publish", "`verify` says what is wrong."
        )
    history = OnePass.of(book.history())
    players = PlayerView.over(history.today(), None)
    return Site(
        history,
        players,
        history.log.header(history.head).hash[:SEAL_DIGITS],
        history.calendar(),
        board(history.head, history.today(), None, players),
        lives(history, players),
        listed(history, "session") or [WHOLE_CAMPAIGN],
        listed(history, "fight", players),
    )
