"""`odds`, in the Advantage Dice System."""

from functools import partial
from typing import Any

import click

from ledger import limits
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
from projections.engine.state import State
from projections.rules import bleed_out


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
