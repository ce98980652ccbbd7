"""`save`."""

import click

from ledger import limits
from ledger.book.draft import Draft
from ledger.commands.core import params
from ledger.commands.core.command import command
from ledger.commands.core.params import Value
from ledger.errors import Refusal
from ledger.parsing import dice, values
from projections.engine import events as ev
from projections.engine.dice import span_of
from projections.engine.events import Event
from projections.engine.state import Creature, OwedSave
from projections.rulebook.rulebook import Rulebook
from projections.rules import saves


def _save_result(text: str) -> int | str:
    if text.isalpha():
        return values.choice(text, "result", ("pass", "fail"))
    return values.number(text, "a d20", 1, 20)


@command("story", "save", "save Bran 15 --spend 2", "save Bran fail --lasts 3", "save Oda 11 --vs poison")
@click.argument("name", type=params.NAME)
@click.argument(
    "result", required=False, metavar="[ROLL|pass|fail]", type=Value("ROLL", _save_result, ("pass", "fail"))
)
@click.option("--spend", type=params.number("a spend", 0), help="HP spent to raise the roll.")
@click.option("--lasts", type=params.number("--lasts", 1), help="The consequence's own die.")
@click.option("--vs", type=Value("KIND", values.reason), help="Any other save: poison, spells...")
@click.option(
    "--target", type=params.number("a save target", 1, limits.SCORE), help="In place of the sheet's."
)
def save(
    draft: Draft,
    name: str,
    result: int | str | None,
    spend: int | None,
    lasts: int | None,
    vs: str | None,
    target: int | None,
) -> list[Event]:
    """Record the oldest save owed, or any other with --vs.

    Give the bare d20: the ledger takes off the penalty. With no roll, the ledger rolls.
    """
    creature = draft.one(name)
    owed = None if vs or not creature.owed else creature.owed[0]
    if not (vs or owed or creature.death):
        raise Refusal(
            f"{creature.name} owes no save", "For any other save, say what it is against: --vs poison."
        )
    against, blow = (owed.against, owed.entry) if owed else (vs or "", None)
    if isinstance(result, str):
        saved = ev.Saved(
            creature.id, against, blow, declared="pass" if result == "pass" else "fail", target=target
        )
    else:
        roll, rolled = (result, None) if result else draft.roll(dice.amount("d20"))
        saved = ev.Saved(creature.id, against, blow, roll, target=target, dice=rolled)
    events: list[Event] = [saved]
    if spend:
        events.append(ev.Spent(creature.id, spend, "save", with_save=True))
    if lasts:
        events.append(
            ev.Rolled(
                draft.entry, creature.id, _lasting(draft.state.rules, creature, owed, lasts), lasts, "table"
            )
        )
    return events


def _lasting(rules: Rulebook, creature: Creature, owed: OwedSave | None, lasts: int) -> str:
    """The question that --lasts answers."""
    for name in saves.consequences_of(owed) if owed else ():
        length = saves.lasts(rules.condition(name))
        if length and (die := span_of(length).units).terms:
            if not die.lowest <= lasts <= die.highest:
                raise Refusal(
                    f"{creature.name}'s {name} rolls a {die.short}, which cannot show {lasts}",
                    f"Give --lasts {die.lowest} to {die.highest}.",
                )
            return name
    values.number(str(lasts), "--lasts", 1, 8)
    return saves.SPARE_DIE
