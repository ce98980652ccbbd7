"""All that the players may see of a campaign, for publishing."""

from dataclasses import dataclass

from ledger.book.book import Book
from ledger.book.reading import OnePass
from ledger.errors import Refusal
from ledger.queries.audit import audit
from ledger.queries.basis import watched
from ledger.queries.board import Board, board
from ledger.queries.chapters import WHOLE_CAMPAIGN, Chapter, left_off, listed
from ledger.queries.life import Life, lives
from ledger.queries.player_view import PlayerView
from ledger.store.chain import SEAL_DIGITS
from ledger.store.kept import Kept
from projections.engine.calendar import Calendar


@dataclass(frozen=True)
class Site:
    """Evenings and fights are left to be worked out one at a time, where their pages are needed."""

    history: OnePass
    players: PlayerView
    seal: str
    calendar: Calendar | None
    board: Board
    lives: list[Life]
    sessions: list[Chapter]
    fights: list[Chapter]
    # Whether each fight that has not been ended has lapsed, by its number.
    unended: dict[int, bool]
    left_off: dict[int, int]


def site(book: Book) -> Site:
    _require_sound(book)
    history = OnePass.of(book.history())
    today = history.today()
    players = PlayerView.over(today, None)
    return Site(
        history,
        watched(players),
        history.log.header(history.head).hash[:SEAL_DIGITS],
        today.calendar,
        board(history.head, today, None, players),
        lives(book.history(), players),
        listed(history, "session") or [WHOLE_CAMPAIGN],
        listed(history, "fight", players),
        {
            players.fight_number(each.fight.number): each.round is None
            for each in today.parties.values()
            if each.fight and each.fight.number not in players.hidden_fights
        },
        left_off(history),
    )


def _require_sound(book: Book) -> None:
    """Every hash is checked each time, and each snapshot once."""
    if not audit(book, None, Kept(book.log, "snapshots", book.cache)).ok:
        raise Refusal(
            "the campaign does not verify, so it has no seal to publish", "`verify` says what is wrong."
        )
