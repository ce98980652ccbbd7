"""`save`."""

import re
from collections.abc import Sequence

import click
from msgspec.structs import replace

from ledger import limits
from ledger.book.draft import Draft
from ledger.commands.core import params
from ledger.commands.core.command import command
from ledger.commands.core.params import Value
from ledger.errors import Refusal, some_of
from ledger.parsing import dice, values
from projections.engine import events as ev
from projections.engine.events import Event
from projections.engine.state import Creature, OwedSave
from projections.rulebook.rulebook import Rulebook
from projections.rules import saves


def _names_and_result(typed: Sequence[str]) -> tuple[Sequence[str], int | str | None]:
    last = typed[-1].lower()
    if len(typed) > 1 and last in ("pass", "fail"):
        return typed[:-1], last
    if len(typed) > 1 and re.match(r"[-+]?[0-9]", last):
        return typed[:-1], values.number(last, "a d20", 1, 20)
    return typed, None


@command(
    "story",
    "save",
    "save Bran 15 --spend 2",
    "save Bran fail --lasts 3",
    "save Oda 11 --vs poison",
    'save "gnoll*" --vs spells',
)
@click.argument(
    "throw",
    nargs=-1,
    required=True,
    metavar="NAME... [ROLL|pass|fail]",
    type=Value("WORD", values.free_text, lambda ctx: [*params.roster_names(ctx), "pass", "fail"]),
    callback=params.together(_names_and_result),
)
@click.option("--spend", type=params.number("a spend", 0), help="HP spent to raise the roll.")
@click.option("--lasts", type=params.number("--lasts", 1), help="The consequence's own die.")
@click.option("--blow", type=params.ENTRY, help="The entry whose save it is, where several are owed.")
@click.option("--vs", type=Value("KIND", values.reason), help="Any other save: poison, spells...")
@click.option(
    "--target", type=params.number("a save target", 1, limits.SCORE), help="In place of the sheet's."
)
@click.option("--secret", is_flag=True, help="In no player's view.")
def save(
    draft: Draft,
    throw: tuple[Sequence[str], int | str | None],
    spend: int | None,
    lasts: int | None,
    blow: int | None,
    vs: str | None,
    target: int | None,
    secret: bool,
) -> list[Event]:
    """Record the oldest save owed, or any other with --vs.

    Give the bare d20: the ledger takes off the penalty. With no roll, the ledger rolls for each.
    """
    creatures, result = draft.several(throw[0]), throw[1]
    if len(creatures) > 1 and (isinstance(result, int) or spend or lasts):
        raise Refusal(
            "one roll or spend cannot serve several creatures",
            "Give each a line of its own, say pass or fail for all, or let the ledger roll.",
        )
    if vs and blow:
        raise Refusal("a blow's save is against what its wound calls for", "Give --blow or --vs, not both.")
    events: list[Event] = [
        replace(saved(draft, each, vs, result, target, blow), secret=secret) for each in creatures
    ]
    first = creatures[0]
    if spend:
        events.append(ev.Spent(first.id, spend, "save", with_save=True))
    if lasts:
        question = _lasting(draft.state.rules, first, _answered(draft, first, vs, blow), lasts)
        events.append(ev.Rolled(draft.entry, first.id, question, lasts, "table"))
    return events


def _answered(draft: Draft, creature: Creature, vs: str | None, blow: int | None) -> OwedSave | None:
    """An amended save stays with its own blow."""
    owed: dict[int | None, OwedSave] = {each.entry: each for each in reversed(creature.owed)}
    if blow is not None and blow not in owed:
        others = (
            f"Owed: for entry {some_of(map(str, sorted(filter(None, owed))))}." if owed else "None is owed."
        )
        raise Refusal(f"{creature.name} owes no save for entry {blow}", others)
    own = next((each.blow for each in draft.earlier if isinstance(each, ev.Saved) and not vs), None)
    return owed.get(blow or own) or saves.answered(creature, vs)


def saved(
    draft: Draft,
    creature: Creature,
    vs: str | None,
    result: int | str | None,
    target: int | None,
    blow: int | None = None,
) -> ev.Saved:
    owed = _answered(draft, creature, vs, blow)
    if not (vs or owed or creature.death):
        raise Refusal(
            f"{creature.name} owes no save", "For any other save, say what it is against: --vs poison."
        )
    against, blow = (owed.against, owed.entry) if owed else (vs or "", None)
    if isinstance(result, str):
        return ev.Saved(
            creature.id, against, blow, declared="pass" if result == "pass" else "fail", target=target
        )
    roll, rolled = (result, None) if result else draft.roll(dice.amount("d20"))
    return ev.Saved(creature.id, against, blow, roll, target=target, dice=rolled)


def _lasting(rules: Rulebook, creature: Creature, owed: OwedSave | None, lasts: int) -> str:
    """The question that --lasts answers."""
    question, die = saves.lasting_die(rules, owed)
    if question == saves.SPARE_DIE:
        values.number(str(lasts), "--lasts", die.lowest, die.highest)
    elif not die.lowest <= lasts <= die.highest:
        raise Refusal(
            f"{creature.name}'s {question} rolls a {die.short}, which cannot show {lasts}",
            f"Give --lasts {die.lowest} to {die.highest}.",
        )
    return question
