"""Passing time, and marking the story."""

from collections.abc import Sequence

import click

from ledger import limits
from ledger.book.draft import Draft
from ledger.commands.core import params
from ledger.commands.core.command import command
from ledger.commands.core.params import Value
from ledger.errors import Refusal, WrongCall
from ledger.parsing import values
from ledger.views.prose.wording import span
from projections.engine import events as ev
from projections.engine.clock import DAY
from projections.engine.events import Event, TimePassed
from projections.queries.standing import FIELDS, LISTS, as_typed, dies_in
from projections.rulebook import FACE_NAMES
from projections.rules.time import duration

ANYWAY = click.option("--anyway", is_flag=True, help="Go on past a character's death or an owed save.")


def _guard(draft: Draft, rounds: int, anyway: bool) -> None:
    troubles = []
    for creature in () if anyway else draft.state.creatures.values():
        troubles += [f"{creature.name} owes a save against {owed.against}" for owed in creature.owed]
        left = dies_in(draft.state, creature) if creature.sheet.kind == "pc" else None
        if left is not None and left <= rounds:
            troubles.append(f"{creature.name} would die in {span(left)}")
    if troubles:
        raise Refusal("; ".join(troubles), "See to that first (`save`, `bind`, `cure`), or add --anyway.")


@command("story", "round", "round", "round 3")
@click.argument(
    "rounds", metavar="[N]", default=1, type=params.number("the number of rounds", 1, limits.STEP_ROUNDS)
)
def next_round(draft: Draft, rounds: int) -> list[Event]:
    """Pass a round of combat, or several."""
    return [TimePassed("round", rounds)]


def _wait(typed: Sequence[str]) -> TimePassed:
    if typed[0].lower() == "until":
        return TimePassed("wait", until_minute=values.minute_of_day(" ".join(typed[1:])))
    return TimePassed("wait", values.duration_rounds(" ".join(typed)))


@command("story", "wait", "wait 2 turns", "wait 3 hours", "wait until 18:00")
@click.argument(
    "time",
    nargs=-1,
    required=True,
    metavar="N rounds|turns|hours|days|weeks",
    type=params.TIME_WORD,
    callback=params.together(_wait),
)
@ANYWAY
def wait(draft: Draft, time: TimePassed, anyway: bool) -> list[Event]:
    """Let time pass, without rest."""
    _guard(draft, duration(time, draft.state.clock), anyway)
    return [time]


@command("story", "travel", "travel 3 days", "travel 2 weeks")
@click.argument(
    "rounds",
    nargs=-1,
    required=True,
    metavar="N days|weeks",
    type=params.TIME_WORD,
    callback=params.together(lambda typed: values.duration_rounds(" ".join(typed))),
)
@ANYWAY
def travel(draft: Draft, rounds: int, anyway: bool) -> list[Event]:
    """Spend days on the road: 1 HP a day."""
    _guard(draft, rounds, anyway)
    return [TimePassed("travel", rounds)]


def _days_and_names(typed: Sequence[str]) -> tuple[int, Sequence[str]]:
    split = 1 if typed[0][-1:].isalpha() and len(typed[0]) > 2 else 2
    return values.whole_days(" ".join(typed[:split])), typed[split:]


@command("story", "rest", "rest 7 days", "rest 2 weeks Bran Oda", "rest 3 days --except Dorn")
@click.argument(
    "stay",
    nargs=-1,
    required=True,
    metavar="N days|weeks [NAME]...",
    type=Value("WORD", values.free_text, lambda ctx: ["days", "weeks", *params.roster_names(ctx)]),
    callback=params.together(_days_and_names),
)
@click.option("--except", "excepted", type=params.NAME, multiple=True, help="Someone who does not rest.")
@ANYWAY
def rest(draft: Draft, stay: tuple[int, Sequence[str]], excepted: Sequence[str], anyway: bool) -> list[Event]:
    """Rest whole days: everyone, or those named. The time passes for all."""
    days, resting = stay[0], draft.several(stay[1])
    for creature in resting:
        if creature.death:
            raise Refusal(f"{creature.name} is dead and cannot rest", "Leave that name out.")
    only, others = (
        tuple(each.id for each in resting) or None,
        tuple(each.id for each in draft.several(excepted)),
    )
    _guard(draft, days * DAY, anyway)
    return [ev.DayRested(only, others)] * days


@command("story", "session", 'session "The drowned shrine"', "session")
@click.argument("title", nargs=-1, metavar="[TITLE]", type=params.TEXT)
def session(draft: Draft, title: Sequence[str]) -> list[Event]:
    """Begin an evening of play."""
    return [ev.SessionStarted(values.free_text(" ".join(title)))]


@command("story", "fight", 'fight "Ambush at the ford"', "fight --end")
@click.argument("title", nargs=-1, metavar="TITLE", type=params.TEXT)
@click.option("--end", is_flag=True, help="End it, and retire the dead monsters.")
def fight(draft: Draft, title: Sequence[str], end: bool) -> list[Event]:
    """Begin a fight, or end one. Beginning one ends the last."""
    if bool("".join(title).strip()) == end:
        raise WrongCall("Give a title to begin a fight, or --end to end one.")
    return [ev.FightEnded() if end else ev.FightStarted(values.free_text(" ".join(title)))]


@command("story", "note", 'note "Bran owes the ferryman 3 gold"')
@click.argument("text", nargs=-1, required=True, metavar="TEXT", type=params.TEXT)
def note(draft: Draft, text: Sequence[str]) -> list[Event]:
    """Write a note in the log. Players never see it."""
    return [ev.Noted(values.free_text(" ".join(text)))]


def _expectations(pairs: Sequence[str]) -> dict[str, str]:
    expected = {}
    for typed, text in map(values.key_and_value, pairs):
        key = values.choice(typed, "thing to check", FIELDS)
        if text.lower() in ("none", "null", ""):
            text = "none"
        elif key in LISTS:
            text = as_typed([values.condition(each) for each in text.split(",")])
        elif key == "bleeding":
            text = as_typed(values.yes_or_no(text))
        elif key in ("level", "hp", "max_hp", "drained", "dies_in", "penalty"):
            text = str(values.number(text, key, -limits.STEP_ROUNDS, limits.STEP_ROUNDS))
        elif key in ("card", "exhaustion"):
            text = {name: face for face, name in FACE_NAMES.items()}.get(text.title(), text)
        expected[key] = text
    return expected


@command("story", "check", "check Bran hp=12 card=J", "check Oda conditions=none bleeding=no")
@click.argument("name", type=params.NAME)
@click.argument(
    "expected",
    nargs=-1,
    required=True,
    metavar="KEY=VALUE...",
    type=Value("KEY=VALUE", values.free_text, [f"{key}=" for key in FIELDS]),
    callback=params.together(_expectations),
)
def check(draft: Draft, name: str, expected: dict[str, str]) -> list[Event]:
    """Assert what a sheet says. It is refused if the ledger disagrees.

    The keys are the fields of `status --json`. `review` lists a check that a correction breaks.
    """
    return [ev.Checked(creature.id, expected) for creature in draft.several([name])]
