"""`set`: the referee's word on a sheet."""

from typing import Any

import click

from ledger.book.draft import Draft
from ledger.commands.core import params
from ledger.commands.core.command import command
from ledger.commands.core.params import Value
from ledger.parsing import hit_dice
from ledger.parsing.sheet_keys import SETTINGS, settings
from projections.engine.events import Event, Ruled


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
    played_by, follows, wounds, bonded,
    exhaustion, talents, attack, defence, damage, armour. The value none clears one.
    """
    if changes.get("follows"):
        changes = changes | {"follows": draft.one(changes["follows"]).id}
    if typed := changes.get("hit_dice"):
        changes = changes | {"hit_dice": str(hit_dice.read(typed).dice)}
    return [Ruled(draft.one(name).id, changes, why)]
