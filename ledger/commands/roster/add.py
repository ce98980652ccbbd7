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
from ledger.commands.roster.enlisting import enlist, settled, stocked
from ledger.errors import Refusal
from ledger.parsing import module_line
from ledger.parsing.recruit import READERS, Recruit
from projections.engine.events import Event
from projections.rulebook.options import OPTIONS


def kind_given(monster: bool, npc: bool, pc: bool = False) -> str | None:
    kinds = [kind for kind, given in (("pc", pc), ("npc", npc), ("monster", monster)) if given]
    if len(kinds) > 1:
        raise Refusal(f"a creature cannot be both --{kinds[0]} and --{kinds[1]}", "Give one of them.")
    return kinds[0] if kinds else None


def _name_or_module_line(text: str) -> str:
    is_long_line = len(text) > limits.NAME_CHARACTERS and module_line.recruit(text)
    return text if is_long_line else str(READERS["name"](text))


def given_fields(
    monster: bool,
    npc: bool,
    pc: bool,
    talents: Sequence[Sequence[object]],
    save_vs: Sequence[dict[str, int | None]],
    **sheet: Any,
) -> dict[str, Any]:
    fields = sheet | {
        "kind": kind_given(monster, npc, pc),
        "save_vs": {kind: each for some in save_vs for kind, each in some.items() if each} or None,
        "talents": tuple(each for some in talents for each in some) or None,
    }
    return {key: value for key, value in fields.items() if value is not None and value is not False}


@command(
    "story",
    "add",
    "add Bran --class Mercenary --level 3 --con 12 --save 14",
    "add Kesh --hp 24 --con 12 --save 14",
    "add Ilse --hd d6 --level 3 --con 12 --class Seer --save 13",
    "add Gnoll --monster --hd 2 --count 4",
    "add Gnoll --monster --count 4",
    "add Grishnak --as gnoll",
    'add "4 gnolls: AC 5; HD 2; hp 11, 9, 7, 6"',
    "add Bugbear --from bestiary.csv --count 6",
    "add Kestrel --level 9 --talent common:expert:2 --attack 2d8 --defence 6 --damage d8,d6",
)
@click.argument("name", type=Value("NAME", _name_or_module_line))
@click.option("--hp", type=Value("AMOUNT", READERS["hp"]), help="Maximum HP: a number or dice.")
@click.option("--hp-each", type=Value("N,N...", READERS["hp_each"]), help="With --count, the HP of each.")
@click.option("--current", type=Value("N", READERS["current"]), help="HP now, if already wounded.")
@click.option("--con", type=Value("N", READERS["con"]), help="Constitution. A player character needs it.")
@click.option("--con-bonus", type=Value("N", READERS["con_bonus"]), help="If not (CON - 10) / 2.")
@click.option(
    "--hd", type=Value("DICE", READERS["hd"]), help="A hit die (d8), or a monster's hit dice (2+1)."
)
@click.option("--level", type=Value("N", READERS["level"]), help="1 if left out. An NPC or monster may be 0.")
@click.option("--average", is_flag=True, help="Take average HP and do not roll.")
@click.option(
    "--class",
    "calling",
    type=Value("NAME", READERS["calling"], ("Seer", "Justiciar")),
    help="Gives HP by the class table. Seers and Justiciars heal.",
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
@click.option("--hidden", is_flag=True, help="In no player's view until you `reveal` it.")
@click.option("--known-as", type=Value("TEXT", READERS["known_as"]), help="The name that the players see.")
@click.option("--pc", is_flag=True, help="A player character, though it comes --from a file.")
@click.option("--npc", is_flag=True, help="A character run by the referee.")
@click.option("--monster", is_flag=True, help="Retired when it is dead and the fight ends.")
@click.option("--count", type=params.number("--count", 1, limits.COUNT), help="Add several, numbered.")
@click.option(
    "--wounds", type=Value("SYSTEM", READERS["wounds"], OPTIONS["wounds"]), help="basic, expert or advanced."
)
@click.option("--bonded", is_flag=True, help="Bonded to the Blossom, and so able to use pools.")
@click.option("--from", "bestiary", type=params.FILE, help="Take the creature from this bestiary.")
@click.option("--as", "model", type=params.TEXT, metavar="CREATURE", help="What the bestiary calls it.")
@click.option("--row", type=params.number("--row", 1, 10**7), help="Which, of several rows of one name.")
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
def add(
    draft: Draft, bestiary: Path | None, model: str | None, row: int | None, **options: Any
) -> list[Event]:
    """Put a character or a monster on the roster.

    A monster with no --hp and no --hd comes from the bestiaries that `bestiary` has kept.
    """
    given = given_fields(**options)
    typed = _looked_up(draft, given, bestiary, model, row) or Recruit(**given)
    new = replace(typed, name=READERS["name"](typed.name))
    arrivals = settled(draft, enlist(draft, new))
    return arrivals + stocked(draft, new, arrivals)


def _looked_up(
    draft: Draft, given: dict[str, Any], file: Path | None, model: str | None, row: int | None
) -> Recruit | None:
    """None if the line itself says all that there is to say."""
    name, sheet = given["name"], {key: value for key, value in given.items() if key != "name"}
    is_asked = bool(file) or model is not None or row is not None
    if not is_asked:
        if given.keys() & {"hp", "hd", "hp_each"}:
            return None
        if printed := module_line.recruit(name):
            name, sheet = printed.name, {"count": printed.count, **sheet}
            if printed.hp or printed.hd or printed.hp_each:
                return replace(printed, **sheet)
            is_asked = True
        elif given.get("kind") != "monster":
            return None

    from ledger.commands.roster import from_bestiary

    sought = name if model is None else model
    if rows := from_bestiary.rows_named(draft, sought, file):
        own_name = {} if model is None else {"name": name}
        return from_bestiary.recruit_of(draft, sought, rows, row, sheet | own_name)
    if is_asked:
        raise from_bestiary.not_kept(draft, sought, "`bestiary WORD` finds those kept.") or Refusal(
            f"no bestiary is kept in which to find {sought}",
            "Keep one with `bestiary FILE`, or add --from FILE.",
        )
    way_out = "Give the HP (--hp 9), or hit dice to roll (--hd 2+1)."
    has_hp = draft.state.rules.hp == "tier" or Recruit(**given).goes_by_class(draft.state.rules)
    if not has_hp and (missing := from_bestiary.not_kept(draft, name, way_out)):
        raise Refusal(f"{name} has no hit points, and {missing.reason}", missing.hint)
    return None
