"""The kept bestiaries."""

from ledger.errors import quoted
from ledger.queries.bestiaries import Bestiaries
from ledger.views.medium import Medium
from ledger.views.prose.wording import counted


def draw(out: Medium, kept: Bestiaries) -> None:
    if not kept.bestiaries:
        out.say("No bestiary is kept. Keep one with `bestiary FILE`.")
    elif not kept.sought:
        out.say_each(f"{each.name}: {counted(each.creatures, 'creature')}" for each in kept.bestiaries)
    elif not kept.found:
        out.say(f"No kept creature's name holds {quoted(kept.sought)}.")
    if kept.creatures:
        rows = (
            (each.name, each.hit_dice or "", each.hp or "", each.bestiary, each.row)
            for each in kept.creatures
        )
        out.rows(("Name", "Hit dice", "HP", "Bestiary", ">Row"), rows)
    elif kept.sought:
        out.say(f"If that is a file or a folder to keep, write it as ./{kept.sought}")
    if more := kept.found - len(kept.creatures):
        out.say(f"...and {more:,} more. `bestiary WORD` finds those that you want.")
