"""`party`, `join`, `leave` and `downtime`: who is together, and where their clocks stand."""

from collections.abc import Sequence

import click

from ledger.book.draft import Draft
from ledger.commands.core import params
from ledger.commands.core.command import command
from ledger.commands.core.params import Value
from ledger.commands.story.guard import guard
from ledger.commands.story.lengths import within_one_step
from ledger.errors import Refusal, WrongCall, did_you_mean, quoted, some_of
from ledger.parsing import values
from ledger.parsing.words import quote
from ledger.views.prose.wording import span
from projections.engine.clock import FIRST_MORNING, clock_at, day_of
from projections.engine.events import Downtime, Event, Joined, Left, PartySeated
from projections.engine.state import Party, State, name_key
from projections.rules import catching_up
from projections.rules.catching_up import earliest_clock
from projections.rules.parties import Meeting, meeting

TRAVEL = click.option("--travel", is_flag=True, help="Those who catch up were on the road, and not resting.")
ANYWAY = click.option("--anyway", is_flag=True, help="Go on past a death, an owed save or a wait of days.")


@command("story", "party", "party Tuesday Kesh Oda", "party Tuesday", 'party Saturday --on "day 3"')
@click.argument("name", type=Value("PARTY", values.party_name, lambda ctx: params.today(ctx).parties))
@click.argument("members", nargs=-1, metavar="[MEMBER]...", type=params.NAME)
@click.option("--on", type=params.DATE, help="Start at 08:00 on that date.")
@TRAVEL
@ANYWAY
def party(
    draft: Draft, name: str, members: Sequence[str], on: str | None, travel: bool, anyway: bool
) -> list[Event]:
    """Bring a party to the table. With members, move them into it."""
    state, named = draft.state, draft.several(members)
    known = _known(state, name, may_be_new=bool(named or on))
    day = None
    if on:
        day = _starting_day(draft, on, meeting(state, known, named), bool(known or named))
    _guard(draft, None if on else known, meeting(state, known, named, day), travel, anyway)
    return [PartySeated(known.name if known else name, tuple(each.id for each in named), day, travel)]


def _known(state: State, name: str, may_be_new: bool) -> Party | None:
    if known := state.party_named(name):
        return known
    if name_key(name) in state.ids_by_name:
        raise Refusal(
            f"{name} is a creature, and no party", f"Name the party first: party Tuesday {quote(name)}"
        )
    begun = [each for each in state.parties.values() if name_key(each.name).startswith(name_key(name))]
    if may_be_new or len(begun) == 1:
        return None if may_be_new else begun[0]
    raise Refusal(
        f"there is no party {quoted(name)}",
        (
            f"{did_you_mean(name, state.parties)}There are: {some_of(state.parties)}. "
            "To start one, name its members or give --on DATE."
        ),
    )


def _starting_day(draft: Draft, on: str, met: Meeting, has_a_clock: bool) -> int:
    day = draft.day(on, met.clock if has_a_clock else 0)
    if has_a_clock and met.is_past(day):
        ahead = next(
            (each.name for each in (*met.newcomers, *met.members) if each.clock == met.clock), "that party"
        )
        raise Refusal(
            (
                f"{ahead} has reached {draft.moment(met.clock)}, which is "
                f"past {draft.moment(clock_at(day, FIRST_MORNING))}"
            ),
            "Give a later date, or leave --on out.",
        )
    return day


def _guard(draft: Draft, waiting: Party | None, met: Meeting, travel: bool, anyway: bool) -> None:
    if waiting and not anyway and (away := catching_up.awaited(waiting, met)):
        raise Refusal(
            f"{away.name} is away until {draft.date(day_of(away.clock))}",
            f"{waiting.name} would wait {span(met.clock - waiting.clock)}. If they do, add --anyway.",
        )
    guard(draft, catching_up.gaps(met, travel), anyway)


@command("story", "join", "join Bran", "join Bran Oda --travel")
@params.NAMES
@TRAVEL
@ANYWAY
def join(draft: Draft, names: Sequence[str], travel: bool, anyway: bool) -> list[Event]:
    """Move creatures into the party at the table. Those behind catch up."""
    state, named = draft.state, draft.several(names)
    _guard(draft, state.party, meeting(state, state.party, named), travel, anyway)
    return [Joined(tuple(each.id for each in named), travel)]


@command("story", "leave", "leave Oda")
@params.NAMES
def leave(draft: Draft, names: Sequence[str]) -> list[Event]:
    """Take creatures out of their party, to wait alone at their own time."""
    return [Left(tuple(each.id for each in draft.several(names)))]


def _until_a_date(typed: Sequence[str]) -> Sequence[str]:
    if typed and (typed[0].lower() != "until" or len(typed) < 2):
        raise WrongCall("Give `until` and a date, or nothing.", "For example: downtime until day 40")
    return typed


@command("story", "downtime", "downtime", "downtime until day 40", "downtime until today")
@click.argument(
    "until",
    nargs=-1,
    metavar="[until DATE]",
    type=Value("WORD", str, ["until"]),
    callback=params.together(_until_a_date),
)
def downtime(draft: Draft, until: Sequence[str]) -> list[Event]:
    """Have everyone who is behind rest, up to a date or the latest clock."""
    if not until:
        return [Downtime()]
    earliest = earliest_clock(draft.state)
    day = draft.day(" ".join(until[1:]), earliest)
    if day < day_of(earliest):
        raise Refusal(
            f"everyone is past {draft.date(day)} already",
            f"The earliest clock shows {draft.moment(earliest)}.",
        )
    within_one_step(day - day_of(earliest))
    return [Downtime(day)]
