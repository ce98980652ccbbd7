"""`afflict` and `lift`: conditions and effects."""

import re
from collections.abc import Sequence

import click

from ledger import limits
from ledger.book import names
from ledger.book.draft import Draft
from ledger.commands.core import params
from ledger.commands.core.command import command
from ledger.commands.core.params import Value
from ledger.commands.story.lengths import without_months
from ledger.errors import Refusal, Unreadable, quoted, some_of
from ledger.parsing import rule_values, values
from projections.engine import events as ev
from projections.engine.dice import rounds_of, span_of
from projections.engine.events import Event
from projections.engine.state import Creature
from projections.rules.effects import replaces_a_dose

NAMES_AND_CONDITION = click.argument(
    "later", nargs=-1, required=True, metavar="[NAME]... CONDITION", type=params.CONDITION
)
AMOUNT = Value("AMOUNT", rule_values.amount)
_UNIT = r"(?:round|rd|minute|min|turn|hour|hr|day|week|year)s?"
_NOT_SO = re.compile(r"(?i)^(?:is )?(?:not|no longer|isn't) |\?$")
_RATE_OR_DURATION = re.compile(
    rf"(?<![a-z])(?:[0-9]+[-\s]*(?:{_UNIT}|hp|damage|dmg)|[0-9]*d[0-9]+|(?:per|each|every|for "
    rf"an?)[-\s]+{_UNIT})(?![a-z])"
    rf"|/\s*(?:{_UNIT}|r)(?![a-z])|(?<!\S)[-+][0-9]",
    re.IGNORECASE,
)


def _targets(draft: Draft, first: str, later: Sequence[str]) -> tuple[list[Creature], str]:
    """The creatures, and the words of the condition."""
    leader, split = draft.several([first])[0], 0
    while split < len(later) - 1 and _is_an_ally(draft, leader, later[split]):
        split += 1
    return draft.several([first, *later[:split]]), " ".join(later[split:])


def _is_an_ally(draft: Draft, first: Creature, word: str) -> bool:
    """Only a whole name on the same side, so that `ghoul touch` stays a condition with a ghoul on the
    roster.
    """
    if "*" in word:
        return True
    other = names.exactly(draft.state, word)
    if other and (other.sheet.kind == "monster") != (first.sheet.kind == "monster"):
        draft.remarks.append(
            f"{other.name} is on the other side, so that word is part of the condition's name."
        )
        return False
    return other is not None


@command(
    "story",
    "afflict",
    "afflict Bran blindness",
    'afflict Kesh poisoned --hurts 2 --for "4 rounds"',
    'afflict Bran Oda blessed --bonus 1 --for "1d6+6 turns"',
    'afflict Oda fever --hurts 3 --every "1 day"',
)
@click.argument("name", type=params.NAME)
@NAMES_AND_CONDITION
@click.option("--for", "duration", type=params.DURATION, help="Otherwise it lasts until lifted.")
@click.option("--hurts", type=AMOUNT, help="Harm at each tick.")
@click.option("--heals", type=AMOUNT, help="Healing at each tick.")
@click.option("--every", type=params.DURATION, help="The time between ticks: a round, if left out.")
@click.option(
    "--with", "source", type=Value("TEXT", rule_values.words_of), help="What it hurts with: fire, acid..."
)
@click.option("--penalty", type=params.number("a penalty", 0, limits.SCORE), help="Off every roll.")
@click.option("--bonus", type=params.number("a bonus", 0, limits.SCORE), help="On every roll.")
@click.option("--temp", type=AMOUNT, help="Temporary HP, which damage takes first.")
@click.option("--secret", is_flag=True, help="In no player's view until you `reveal` it.")
def afflict(
    draft: Draft,
    name: str,
    later: Sequence[str],
    duration: str | None,
    every: str | None,
    source: str | None,
    secret: bool,
    **numbers: int | str | None,
) -> list[Event]:
    """Give a condition, or an effect that hurts, heals, hinders or shields."""
    if duration and duration[-1].isdigit() and len(later) > 1:
        # The unit of an unquoted --for may have strayed to the end.
        later, duration = later[:-1], f"{duration} {later[-1]}"
    targets, words = _targets(draft, name, later)
    condition = values.condition(words)
    _refuse_if_no_name(draft, condition, words)
    given = numbers | {"with": source, "every": values.fixed_span(every) if every is not None else None}
    rounds = None
    if duration is not None:
        length = values.span(without_months(draft, duration, targets[0].clock))
        if span_of(length).units.terms:
            given["for"] = length
        else:
            rounds = rounds_of(length)
    effect = {key: value for key, value in sorted(given.items()) if value is not None}
    doses = [
        ev.Afflicted(each.id, condition, rounds, effect, replaces=True, secret=secret) for each in targets
    ]
    if again := [
        draft.state.creatures[each.who].name for each in doses if replaces_a_dose(draft.state, each)
    ]:
        draft.remarks.append(
            f"This replaces the earlier dose for {some_of(again)}. To keep both, give it another name."
        )
    return [*doses]


def _refuse_if_no_name(draft: Draft, condition: str, words: str) -> None:
    if _NOT_SO.search(words):
        raise Unreadable(f"{quoted(words)} is a question or a denial", "To end a condition, use `lift`.")
    if not draft.state.rules.defined_condition(condition) and _RATE_OR_DURATION.search(words):
        raise Refusal(
            f"{quoted(words)} has an amount, a rate or a duration in its name, where it would do nothing",
            'Give them as options: afflict Kesh poisoned --hurts 2 --every "1 round" --for "4 rounds"',
        )


@command("story", "lift", "lift Bran blindness", "lift Bran Oda blessed")
@click.argument("name", type=params.NAME)
@NAMES_AND_CONDITION
def lift(draft: Draft, name: str, later: Sequence[str]) -> list[Event]:
    """End a condition."""
    targets, condition = holders(draft, name, later)
    return [ev.Lifted(each.id, condition) for each in targets]


def holders(draft: Draft, name: str, later: Sequence[str]) -> tuple[list[Creature], str]:
    """Those named, and the condition that they are said to have."""
    targets, words = draft.several([name]), " ".join(later)
    if values.hyphenated(words) not in targets[0].conditions:
        targets, words = _targets(draft, name, later)
    return targets, values.condition(words)
