"""Potions and cures, as strict lines."""

from ledger.commands.talk import totals
from ledger.commands.talk.stage import Stage, Unclear, option
from ledger.parsing import dice
from ledger.parsing.talk.deeds import Deed
from ledger.parsing.talk.table import all_of
from projections.engine.state import Creature
from projections.rulebook.rulebook import is_of_class


def _gain(stage: Stage, deed: Deed, who: list[Creature]) -> str:
    if deed["n"] and not (deed["hp"] and "d" in deed["n"]):
        totals.require_start(deed, who[0])
        return stage.figure(deed)
    rises = totals.changes(stage, deed, who[0])
    return str(rises[0]) if len(rises) == 1 and rises[0] > 0 else ""


def _healers(stage: Stage, spell: str, of: Creature) -> list[Creature]:
    calling = stage.state.rules.all_cures()[spell].by
    return [
        each
        for each in stage.state.members(of.party)
        if each.state == "up" and is_of_class(each.sheet, calling)
    ]


def _cure_for(stage: Stage, healer: Creature, amount: str) -> str | None:
    """The least that they can cast which could heal so much."""
    for name, record in stage.state.rules.all_cures().items():
        is_enough = not record.heals or dice.amount(amount).highest <= dice.amount(str(record.heals)).highest
        if is_of_class(healer.sheet, record.by) and is_enough and not record.all_but:
            return name
    return None


def heal_or_cure(stage: Stage, who: Creature, amount: str, healer: Creature | None, reason: str) -> None:
    healers = [healer] if healer else _healers(stage, "light", who)
    cures = [
        ("cure", who.name, spell, amount, "--by", each.name)
        for each in healers
        if (spell := _cure_for(stage, each, amount))
    ]
    stage.doubt(reason)
    stage.do(*stage.pick(reason, [*cures, ("heal", who.name, amount)]))


def heal(stage: Stage, deed: Deed) -> None:
    who, by = stage.named(deed), stage.doer(deed)
    if not (amount := _gain(stage, deed, who)):
        raise Unclear("the line does not say how much was healed")
    if deed["regenerates"] and any(each.sheet.regenerates for each in who):
        stage.doubt("the ledger regenerates them by itself as rounds pass")
    if deed["verb"].startswith("gain") and not deed["measured"]:
        stage.doubt("the line does not say that the figure is HP")
    if "back" in deed.said and deed.told <= {"to", "n"} and not (deed["verb"] or deed["measured"]):
        stage.doubt("that may be healing, or a blow in return")
    if deed["with"] and not deed["measured"] and amount.isdecimal() and int(amount) > who[0].max_hp:
        stage.doubt(f"{amount} may be its price")
    if "by" in deed.names and not deed["with"]:
        spell = by and len(who) == 1 and _cure_for(stage, by, amount)
        if by and spell == "light":
            stage.do("cure", who[0].name, spell, amount, "--by", by.name)
        else:
            heal_or_cure(
                stage, stage.one(deed), amount, by, "a cure would drain the healer, and none is named"
            )
    else:
        giver = by.name if by and by not in who and any("potion" in thing for thing in by.stock) else None
        stage.do(
            "heal",
            *(each.name for each in who),
            amount,
            *option("with", deed["with"]),
            *option("from", giver),
        )
    totals.check(stage, deed, stage.all_in(all_of(who)))


def cure(stage: Stage, deed: Deed) -> None:
    spell, by = deed["cure"] or "light", stage.doer(deed)
    if "to" not in deed.names and by and not is_of_class(by.sheet, stage.state.rules.all_cures()[spell].by):
        deed.names["to"], by = deed.names.pop("by"), None
    who = stage.one(deed)
    if by and deed["lacks"] and by not in _healers(stage, spell, who):
        stage.doubt("the line does not say who cast it")
        by = None
    healer = by or stage.pick("the line does not say who cast it", _healers(stage, spell, who))
    amount = _gain(stage, deed, [who])
    if not deed["cure"]:
        spell = (amount and _cure_for(stage, healer, amount)) or spell
        if spell != "light" or not amount:
            stage.doubt("the line does not say which cure it was")
    if not amount and (deed["hp"] or (stage.is_page and stage.state.rules.all_cures()[spell].heals)):
        stage.doubt("the line does not say how much was healed")
    stage.do("cure", who.name, spell, *filter(None, [amount]), "--by", healer.name)
    totals.check(stage, deed, stage.all_in(all_of([who])))
