"""`attack`, `clash` and `odds`: the Advantage Dice System."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import click

from ledger import limits
from ledger.book.draft import Draft
from ledger.book.names import one
from ledger.commands.core import params
from ledger.commands.core.command import command
from ledger.commands.core.params import Value
from ledger.commands.core.workspace import Workspace
from ledger.errors import Refusal, WrongCall
from ledger.parsing import values
from ledger.parsing.recruit import READERS
from ledger.queries.odds import Odds
from ledger.views.answer import Answer
from projections.engine.events import Attacked, Clashed, Event, Rolled
from projections.engine.state import Creature, State
from projections.rules import bleed_out

RESULT = params.number("a result", 0)


def _typed(draft: Draft, roller: Creature, question: str, value: int | None) -> list[Event]:
    if value is None:
        return []
    pool = getattr(roller.sheet, question)
    if isinstance(pool, tuple) and value > max(pool):
        draft.remarks.append(
            f"{roller.name}'s {question} of {value} is more than a d{max(pool)} shows; it is taken as typed."
        )
    return [Rolled(draft.entry, roller.id, question, value, "table")]


@command("story", "attack", "attack Bandit --by Kestrel", "attack Bandit --by Kestrel --attack 7 --damage 5")
@click.argument("name", type=params.NAME)
@click.option("--by", type=params.NAME, required=True, help="The attacker.")
@click.option("--attack", type=RESULT, help="The attacker's highest die.")
@click.option("--defence", "--defense", type=RESULT, help="The target's defence.")
@click.option("--damage", type=RESULT, help="The highest damage die.")
@click.option("--armour", "--armor", type=RESULT, help="The target's armour.")
def attack(draft: Draft, name: str, by: str, **results: int | None) -> list[Event]:
    """Advantage Dice: attack with pools. What is not typed is rolled."""
    target, attacker = draft.one(name), draft.one(by)
    events: list[Event] = [Attacked(target.id, attacker.id)]
    for question, roller in (
        ("attack", attacker),
        ("defence", target),
        ("damage", attacker),
        ("armour", target),
    ):
        events += _typed(draft, roller, question, results[question])
    return events


def _pair(text: str) -> list[int | None]:
    results = [
        values.number(each, "a result", 0, limits.AMOUNT) if each.strip() else None
        for each in text.split(",")
    ]
    if len(results) > 2:
        raise Refusal("a clash has two sides, and that is more than two results", "Write it like 7,4.")
    return results


@command("story", "clash", "clash Kestrel Bandit", "clash Kestrel Bandit --attack 7,4 --damage 5 --armour 2")
@click.argument("names", nargs=2, metavar="NAME NAME", type=params.NAME)
@click.option("--attack", type=Value("N,N", _pair), help="Each side's attack roll, in the order named.")
@click.option(
    "--damage", type=Value("N[,N]", _pair), help="The damage die: one for whoever hits, or one each."
)
@click.option(
    "--armour", "--armor", type=Value("N[,N]", _pair), help="The armour of whoever is hit, or one each."
)
def clash(draft: Draft, names: Sequence[str], **results: list[int | None] | None) -> list[Event]:
    """Advantage Dice: both roll, and the higher deals damage. On a tie both do."""
    sides = [draft.one(name) for name in names]
    events: list[Event] = [Clashed(sides[0].id, sides[1].id)]
    for question in ("attack", "damage", "armour"):
        typed = results[question] or []
        for side, value in zip(sides, typed if question == "attack" else typed * 2, strict=False):
            events += _typed(draft, side, question, value)
    return events


@command("reading", "odds", "odds --attack d6 --defence 4 --damage 2d6 --hp 18", "odds Bandit --by Kestrel")
@click.argument("name", required=False, type=params.NAME)
@click.option("--by", type=params.NAME, help="The attacker.")
@click.option("--attack", type=Value("POOL", READERS["attack"]), help="The attack pool: 2d8 or d20,d6.")
@click.option("--defence", "--defense", type=Value("POOL|N", READERS["defence"]), help="Rolled or taken.")
@click.option("--damage", type=Value("POOL", READERS["damage"]), help="The damage pool.")
@click.option("--armour", "--armor", type=Value("POOL|N", READERS["armour"]), help="Rolled or taken.")
@click.option("--hp", type=params.number("--hp", 1, limits.ODDS_HP), help="The target's HP.")
def odds(workspace: Workspace, name: str | None, by: str | None, **typed: Any) -> Answer[Odds]:
    """Advantage Dice: the exact odds, of dice or of two creatures."""
    from ledger.queries.odds import odds
    from ledger.views.odds import draw

    if bool(name) != bool(by):
        raise WrongCall("Name both the target and, with --by, the attacker.")
    given = {key: value for key, value in typed.items() if value is not None}
    if name and by:
        heading, given = _as_they_stand(workspace.current().today(), name, by, given)
    elif missing := [f"--{key}" for key in ("attack", "defence", "damage", "hp") if key not in given]:
        raise WrongCall(f"Give {', '.join(missing)}, or two creatures: odds NAME --by ATTACKER.")
    else:
        heading = "The odds"
        given.setdefault("armour", 0)
    return Answer(odds(**given), partial(draw, heading=f"{heading}, with {given['hp']} HP to lose"))


def _as_they_stand(state: State, name: str, by: str, given: dict[str, Any]) -> tuple[str, dict[str, Any]]:
    target, attacker = one(state, name), one(state, by)
    if target.death:
        raise Refusal(f"{target.name} is dead already", "Name a living target.")
    found = {
        "hp": max(1, target.hp - bleed_out.floor(target, state.rules)),
        "armour": target.sheet.armour or 0,
    }
    for question, roller in (("attack", attacker), ("damage", attacker), ("defence", target)):
        found[question] = given.get(question, getattr(roller.sheet, question))
        if found[question] is None:
            raise Refusal(
                f"{roller.name} has no {question} pool",
                f"Give one here with --{question}, or on the sheet with `set`.",
            )
    found |= given
    values.number(str(found["hp"]), "HP, for odds,", 1, limits.ODDS_HP)
    return f"{attacker.name} against {target.name}", found
