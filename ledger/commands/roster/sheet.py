"""One who is on the roster: `set`, `level` and `retire`."""

from collections.abc import Sequence
from typing import Any

import click

from ledger import limits
from ledger.book.draft import Draft
from ledger.commands.core import params
from ledger.commands.core.command import command
from ledger.commands.core.params import Value
from ledger.commands.roster.enlisting import con_remark
from ledger.parsing import hit_dice, values
from ledger.parsing.sheet_keys import SETTINGS, settings
from projections.engine.events import Event, Levelled, LevelsLost, Retired, Ruled
from projections.rules.roster import assumed_con


@command(
    "story", "set", 'set Bran hp=12 --why "a wish"', 'set Ilse class=Seer save=13 --why "left off the sheet"'
)
@click.argument("name", type=params.NAME)
@click.argument(
    "changes",
    nargs=-1,
    required=True,
    metavar="KEY=VALUE...",
    type=Value("KEY=VALUE", str, [f"{key}=" for key in SETTINGS]),
    callback=params.together(settings),
)
@click.option("--why", type=params.REASON, required=True, help="The reason, for the log.")
def set_sheet(draft: Draft, name: str, changes: dict[str, Any], why: str) -> list[Event]:
    """Overrule a sheet. Setting hp can raise the dead.

    Keys: hp, max_hp, name, kind, level, con, con_bonus, hd, hit_dice, class, save, save_vs, regenerates,
    played_by, follows, wounds, bonded, hidden, known_as,
    exhaustion, talents, attack, defence, damage, armour. The value none clears one.
    """
    if changes.get("follows"):
        changes = changes | {"follows": draft.one(changes["follows"]).id}
    if typed := changes.get("hit_dice"):
        changes = changes | {"hit_dice": str(hit_dice.read(typed).dice)}
    creature = draft.one(name)
    if "con" not in changes and (
        con := assumed_con(draft.state.rules, changes.get("kind", ""), creature.sheet.con)
    ):
        changes = changes | {"con": con}
        draft.remarks.append(con_remark([changes.get("name", creature.name)]))
    if changes.get("hidden") and not creature.is_hidden:
        draft.remarks.append(
            f"What the players have seen of {creature.name} stays. To hide that too, "
            f"`amend {creature.id.rpartition('#')[2]}` to say --hidden."
        )
    return [Ruled(creature.id, changes, why)]


def _roll_or_levels(ctx: click.Context, _: click.Parameter, text: str | None) -> int | str | None:
    if text is None or ctx.resilient_parsing:
        return text
    if ctx.params["lose"]:
        return values.number(text, "the levels lost", 1, limits.SCORE)
    return "average" if text.lower() == "average" else values.number(text, "the roll", 1, limits.AMOUNT)


@command("story", "level", "level Bran", "level Bran 7", "level Bran average", "level Bran --lose 2")
@click.argument("name", type=params.NAME)
@click.argument(
    "roll",
    required=False,
    metavar="[ROLL|average]",
    type=Value("ROLL", str, ["average"]),
    callback=_roll_or_levels,
)
@click.option("--lose", is_flag=True, is_eager=True, help="Drain a level, or as many as the number given.")
def level(draft: Draft, name: str, roll: int | str | None, lose: bool) -> list[Event]:
    """Gain a level, or lose one.

    With no ROLL, the class table gives the HP, or else the ledger rolls. From level 6, ROLL is the total of
    all five dice.
    """
    who = draft.one(name).id
    if not lose:
        return [Levelled(who, roll if isinstance(roll, int) else None, roll == "average")]
    return [LevelsLost(who, int(roll or 1))]


@command("story", "retire", "retire Oda", 'retire "gnoll*"')
@params.NAMES
def retire(draft: Draft, names: Sequence[str]) -> list[Event]:
    """Take creatures off the roster. Their history stays."""
    return [Retired(creature.id) for creature in draft.several(names)]
