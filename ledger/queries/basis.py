"""What kept work rests on, and so how much of it is still true."""

from collections.abc import Iterable
from dataclasses import replace

from msgspec import Struct

from ledger.book.history import History
from ledger.queries.player_view import PlayerView


class _Watched(frozenset[str]):
    """Notes its answers. Foes come and go in every fight, but few of them are ever asked about."""

    def __init__(self, members: Iterable[str]) -> None:
        self.answers: dict[str, bool] = {}

    def __contains__(self, who: object) -> bool:
        self.answers[str(who)] = found = super().__contains__(who)
        return found


def watched(players: PlayerView) -> PlayerView:
    """The same view, for work that will be given a `Basis`."""
    return replace(players, hidden=_Watched(players.hidden))


def was_added_by(entry: int, who: str) -> bool:
    return int(who.rpartition("#")[2]) <= entry


class Basis(Struct):
    """The log as it was, and all of that day's players' view that reaches into the past."""

    head: int
    head_hash: str
    hidden: dict[str, bool]
    false_names: dict[str, tuple[str, str]]

    @classmethod
    def of(cls, history: History, players: PlayerView | None) -> "Basis":
        head, answers = history.head, _answers(players)
        return cls(head, history.log.header(head).hash, answers, _false_names(players, head))

    def holds_to(self, history: History, players: PlayerView | None) -> int:
        """The last place up to which the story is told as it was then, or 0.

        It asks a watched view the old questions again, so a later basis covers the work that is taken over.
        """
        if (
            self.head > history.head
            or history.log.header(self.head).hash != self.head_hash
            or self.false_names != _false_names(players, self.head)
            or (players and any((who in players.hidden) != was for who, was in self.hidden.items()))
        ):
            return 0
        parts_at = history.timeline.parts_from(history.timeline.as_of(self.head), self.head + 1)
        return min(parts_at - 1, self.head)


def _answers(players: PlayerView | None) -> dict[str, bool]:
    if players is None:
        return {}
    assert isinstance(players.hidden, _Watched)
    return players.hidden.answers


def _false_names(players: PlayerView | None, head: int) -> dict[str, tuple[str, str]]:
    if players is None:
        return {}
    return {
        who: (name, players.id_of(who)) for who, name in players.known_as.items() if was_added_by(head, who)
    }
