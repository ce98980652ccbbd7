"""Deaths and running totals that stand by themselves, as strict lines."""

from ledger.commands.talk import totals
from ledger.commands.talk.blows import blow
from ledger.commands.talk.healing import heal_or_cure
from ledger.commands.talk.stage import Stage, option
from ledger.parsing.talk.deeds import Deed
from ledger.parsing.talk.table import all_of
from projections.engine.state import Creature


def kill(stage: Stage, deed: Deed) -> None:
    deed["state"] = "down" if deed["felled"] else "dead"
    if deed["n"] or deed["hp"]:
        blow(stage, deed)
        return
    named = deed.names.get("to")
    if (
        stage.is_page
        and deed["lacks"]
        and deed["verb"] in ("kill", "slay", "finish", "finish off", "destroy")
    ):
        stage.doubt("that may be what someone means to do")
    if named and named.one_of:
        if any(each.death for each in stage.all_in(named)):
            stage.doubt("that may be the one that is dead already")
        deed.names["to"] = all_of(stage.named(deed))
    _put_in_state(stage, deed, stage.named(deed))


def _put_in_state(stage: Stage, deed: Deed, creatures: list[Creature]) -> None:
    """Only a death can be brought about by saying so."""
    others = [each for each in creatures if totals.fault(deed, each)]
    if not others:
        return
    is_death = "dead" in deed.every("state")
    are_foes = all(each.sheet.kind == "monster" for each in others)
    if (
        deed["inferred"]
        or any(map(stage.has_changed, others))
        or not (is_death or (are_foes and deed["state"] == "down"))
    ):
        totals.check(stage, deed, others)
        return
    if not is_death or ((stage.is_page or len(deed.every("state")) > 1) and not are_foes):
        stage.doubt(totals.fault(deed, others[0]))
    by = stage.doer(deed)
    stage.do("kill", *(each.name for each in others), *option("by", by and by.name))


def total(stage: Stage, deed: Deed) -> None:
    if deed["n"]:
        blow(stage, deed)
        return
    named = deed.names.get("to")
    found = stage.all_in(named)
    agreeing = [each for each in found if not totals.fault(deed, each)]
    is_a_round_trip = len(deed.every("hp")) > 1 and any(str(each.hp) == deed["was"] for each in found)
    if named and named.one_of and not is_a_round_trip and agreeing:
        if not (len(agreeing) == len(found) or deed["hp"] or any(map(stage.has_changed, agreeing))):
            _put_in_state(stage, deed, [stage.pick("the line does not say which", found[::-1])])
        return
    creatures = stage.named(deed)
    if not deed["hp"]:
        if deed["was"]:
            totals.require_start(deed, creatures[0])
        _put_in_state(stage, deed, creatures)
    elif len(agreeing) == len(creatures) and not is_a_round_trip:
        return
    elif len(creatures) > 1 or (
        not deed["was"] and (deed["inferred"] or stage.has_waited or stage.has_changed(creatures[0]))
    ):
        totals.check(stage, deed, creatures)
    else:
        _from_totals(stage, deed, creatures[0])


def _from_totals(stage: Stage, deed: Deed, who: Creature) -> None:
    if deed["barely"] and (deed["finite"] or deed.said & {"was", "were"}):
        stage.doubt(f"the line does not say that {who.name} has just come down to {deed['hp']} HP")
    if deed["unsure"]:
        stage.doubt(f"the line does not say whether {who.name} has {deed['hp']} HP, or lost or gained them")
    for change in totals.changes(stage, deed, who):
        if change < 0:
            stage.do("hit", who.name, str(-change))
            deed["lost"] = stage.told_by_totals[who.id] = str(-change)
        elif change > 0:
            heal_or_cure(stage, who, str(change), None, f"the line does not say what healed {who.name}")
    totals.check(stage, deed, stage.all_in(all_of([who])))
