"""The options that reading commands share."""

import click

from ledger.book import names
from ledger.book.book import Book
from ledger.commands.core import params
from ledger.errors import UnknownName, WrongCall
from ledger.queries.player_view import PlayerView

AT = click.option("--at", type=params.MOMENT, help='After entry N, or at a time: "day 3 14:00".')
AS_RECORDED = click.option("--as-recorded", is_flag=True, help="With --at: as the table believed then.")
PLAYER = click.option(
    "--player",
    type=params.NAME,
    is_flag=False,
    flag_value="",
    metavar="[NAME]",
    help="The players' view, or one character's: hidden HP stay hidden.",
)
MARKDOWN = click.option("--markdown", is_flag=True, help="The players' view, for their chat.")
REFEREE = click.option(
    "--referee", is_flag=True, help="With --markdown or --html: the whole, with notes and secrets."
)


def reader_of(book: Book, player: str | None, referee: bool, to_hand_on: bool) -> PlayerView | None:
    """What is made to be handed on is the players', unless the referee asks for the whole."""
    if referee and player is not None:
        raise WrongCall("--referee shows what --player hides", "Give one of them.")
    return player_view_for(book, "" if player is None and to_hand_on and not referee else player)


def player_view_for(book: Book, player: str | None) -> PlayerView | None:
    if player is None:
        return None
    today = book.today()
    found = names.ever_named(book.history(), today, player) if player else [None]
    if len(found) > 1:
        raise UnknownName("--player takes one character", "Give a single name, or none for the whole party.")
    if (named := today.creatures.get(found[0] or "")) and named.is_hidden:
        raise UnknownName(f"{named.name} is hidden, and is in no player's view", "`reveal NAME` shows them.")
    return PlayerView.over(today, found[0])
