"""`add`: a newcomer."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from ledger import limits
from ledger.book.draft import Draft
from ledger.commands.core import params
from ledger.commands.core.command import command
from ledger.commands.core.params import Value
from ledger.commands.roster.enlisting import enlist, settled
from ledger.errors import Refusal
from ledger.parsing.recruit import READERS, Recruit
from projections.engine.events import Event
from projections.rulebook.options import OPTIONS


def kind_given(monster: bool, npc: bool) -> str | None:
    if monster and npc:
        raise Refusal("a creature cannot be both --npc and --monster", "Give one of them.")
    return "monster" if monster else "npc" if npc else None


def given_fields(
    monster: bool,
    npc: bool,
    talents: Sequence[Sequence[object]],
    save_vs: Sequence[dict[str, int | None]],
    **sheet: Any,
) -> dict[str, Any]:
    fields = sheet | {
        "kind": kind_given(monster, npc),
        "save_vs": {kind: each for some in save_vs for kind, each in some.items() if each} or None,
        "talents": tuple(each for some in talents for each in some) or None,
    }
    return {key: value for key, value in fields.items() if value is not None and value is not False}


@command(
    "story",
    "add",
    "add Bran --hp 24 --con 12 --save 14",
    "add Ilse --hd d6 --level 3 --con 12 --class Seer --save 13",
    "add Gnoll --monster --hd 2 --count 4",
    "add Bugbear --from bestiary.csv --count 6",
    "add Kestrel --level 9 --talent common:expert:2 --attack 2d8 --defence 6 --damage d8,d6",
)
@click.argument("name", type=Value("NAME", READERS["name"]))
@click.option("--hp", type=Value("AMOUNT", READERS["hp"]), help="Maximum HP: a number or dice.")
@click.option("--current", type=Value("N", READERS["current"]), help="HP now, if already wounded.")
@click.option("--con", type=Value("N", READERS["con"]), help="Constitution. A player character needs it.")
@click.option("--con-bonus", type=Value("N", READERS["con_bonus"]), help="If not (CON - 10) / 2.")
@click.option(
    "--hd", type=Value("DICE", READERS["hd"]), help="A hit die (d8), or a monster's hit dice (2+1)."
)
@click.option("--level", type=Value("N", READERS["level"]), help="1 if left out.")
@click.option("--average", is_flag=True, help="Take average HP and do not roll.")
@click.option(
    "--class",
    "calling",
    type=Value("NAME", READERS["calling"], ("Seer", "Justiciar")),
    help="Seers and Justiciars heal.",
)
@click.option("--save", type=Value("N", READERS["save"]), help="What a save must reach on d20.")
@click.option(
    "--save-vs", type=Value("KIND=N", READERS["save_vs"]), multiple=True, help="For one kind of save."
)
@click.option(
    "--regenerates", type=Value("N", READERS["regenerates"]), help="HP a round, but for fire and acid."
)
@click.option("--played-by", type=Value("TEXT", READERS["played_by"]), help="The player, for the board.")
@click.option("--follows", type=params.NAME, help="Whom they come and go with.")
@click.option("--party", type=Value("PARTY", READERS["party"]), help="If not the one at the table.")
@click.option("--npc", is_flag=True, help="A character run by the referee.")
@click.option("--monster", is_flag=True, help="Retired when it is dead and the fight ends.")
@click.option("--count", type=params.number("--count", 1, limits.COUNT), help="Add several, numbered.")
@click.option(
    "--wounds", type=Value("SYSTEM", READERS["wounds"], OPTIONS["wounds"]), help="basic, expert or advanced."
)
@click.option("--bonded", is_flag=True, help="Bonded to the Blossom, and so able to use pools.")
@click.option("--from", "bestiary", type=params.FILE, help="Take the creature from this bestiary.")
@click.option(
    "--talent",
    "talents",
    type=Value("TYPE:TIER:HP", READERS["talents"]),
    multiple=True,
    help="Advantage Dice: a talent.",
)
@click.option("--attack", type=Value("POOL", READERS["attack"]), help="Advantage Dice: 2d8 or d20,d6.")
@click.option("--defence", "--defense", type=Value("POOL|N", READERS["defence"]), help="Rolled or taken.")
@click.option("--damage", type=Value("POOL", READERS["damage"]), help="The damage pool.")
@click.option("--armour", "--armor", type=Value("POOL|N", READERS["armour"]), help="Rolled or taken.")
def add(draft: Draft, bestiary: Path | None, **options: Any) -> list[Event]:
    """Put a character or a monster on the roster."""
    given = given_fields(**options)
    if bestiary is None:
        return settled(draft, enlist(draft, Recruit(**given)))

    from ledger.commands.roster.roster_file import read_roster

    row = read_roster(draft, bestiary).row_named(given.pop("name"))
    listed = row.recruit(given.get("kind", "monster"), needs_hp=False)
    if "hd" in given:
        given.setdefault("hp", None)
    new = replace(listed, **given)
    draft.spelling = ["add", *new.words()]
    return settled(draft, enlist(draft, new))
