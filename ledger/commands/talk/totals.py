"""Running totals and states: what they say of the amount, and whether the ledger agrees."""

from itertools import pairwise

from ledger.commands.talk.stage import Disagreement, Stage, Unclear
from ledger.parsing.talk.deeds import Deed
from projections.engine.state import Creature
from projections.engine.timers import Tick

STATES = {"dead": "dead", "down": "down", "up": "up", "whole": "at full HP"}


def levels(deed: Deed) -> list[int]:
    return [int(each.partition("/")[0]) for each in deed.every("hp")]


def changes(stage: Stage, deed: Deed, who: Creature) -> list[int]:
    """From each total to the next, beginning with the ledger's own."""
    if deed["agrees"] and not deed["was"]:
        raise Unclear(f"the line does not say that {deed['hp']} is what {who.name} has left")
    require_start(deed, who)
    totals = [who.hp, *levels(deed)]
    if len(totals) > 1 and not deed["was"] and loses_hp_by_itself(who):
        stage.doubt(f"{who.name} is losing HP as time passes, which may be why")
    return [after - before for before, after in pairwise(totals)]


def loses_hp_by_itself(who: Creature) -> bool:
    return who.bleeding_out or bool(who.running(Tick))


def require_start(deed: Deed, who: Creature) -> None:
    if deed["was"] and int(deed["was"]) != who.hp:
        raise Disagreement(
            f"the line has {who.name} starting from {deed['was']} HP, and the ledger has {who.hp}"
        )


def _holds(state: str, who: Creature) -> bool:
    return {
        "dead": who.state == "dead",
        "down": who.state != "up",
        "up": who.state == "up",
        "whole": who.hp == who.max_hp,
    }[state]


def fault(deed: Deed, who: Creature) -> str:
    """Empty where the ledger agrees."""
    total, _, most = "".join(deed.every("hp")[-1:]).partition("/")
    # Nobody counts a monster's HP past its death.
    if total and int(total) != who.hp and not (who.death and who.hp <= 0 and int(total) <= 0):
        return f"the line has {who.name} on {total} HP, and the ledger would have {who.hp}"
    if (most := most or deed["most"]) and int(most) != who.max_hp:
        return f"the line gives {who.name} a maximum of {most} HP, and the ledger has {who.max_hp}"
    for state in deed.every("state"):
        if not _holds(state, who):
            stands = f"{who.state}, on {who.hp} HP"
            return f"the line has {who.name} {STATES[state]}, and the ledger would have them {stands}"
    return ""


def check(stage: Stage, deed: Deed, creatures: list[Creature]) -> None:
    if deed["hp"] and len(creatures) > 1:
        raise Unclear("the line does not say whose total that is")
    if reason := next(filter(None, (fault(deed, each) for each in creatures)), ""):
        stage.is_contradicted = True
        if not (stage.is_page and stage.lines):
            raise Disagreement(reason)
        stage.doubt(reason)
    stage.is_borne_out |= bool(deed["hp"] and (deed["n"] or deed["was"]) and not reason)
