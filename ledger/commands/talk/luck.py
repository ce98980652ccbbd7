"""Saves and the HP spent on them, as strict lines."""

from ledger.commands.talk import totals
from ledger.commands.talk.stage import Disagreement, Stage, Unclear, option
from ledger.parsing.talk.deeds import Deed
from ledger.parsing.talk.table import all_of
from projections.engine.trace import SaveMade


def spend(stage: Stage, deed: Deed) -> None:
    who = stage.one(deed)
    drops = [] if deed["n"] else totals.changes(stage, deed, who)
    amount = deed["n"] or (str(-drops[0]) if len(drops) == 1 and drops[0] < 0 else "")
    if not (amount or deed["on"] == "save"):
        raise Unclear("the line does not say how much was spent")
    is_vague = not (deed["on"] or deed["lucky"])
    if is_vague and (deed["paid"] or deed["burnt"] or stage.is_page):
        stage.doubt("the line does not say that it was luck")
    # `Pays 5 for the damage` and `spends 5 to pass` may be money, and `+2 luck` a gain.
    may_be_money = not deed["lucky"] and (deed["paid"] or (stage.is_page and "pass" in deed.said))
    if may_be_money or (not deed["on"] and (deed["gained"] or (deed["paid"] and deed["lucky"] == "hp"))):
        stage.doubt("the line does not say that it was luck")
    totals.require_start(deed, who)
    stage.weigh_repeat(deed, who, amount)
    stage.do("spend", who.name, *filter(None, [amount]), *option("on", deed["on"]))
    totals.check(stage, deed, stage.all_in(all_of([who])))


def save(stage: Stage, deed: Deed) -> None:
    result = deed["roll"] or deed["result"]
    if not result and stage.is_page and not (deed["spend"] or deed["save"].endswith(("saves", "saved"))):
        # It is only called for.
        return
    who = stage.named(deed)
    owed = {each.against for creature in who for each in creature.owed[:1]}
    if deed.kind == "roll" and not owed:
        raise Unclear(f"{who[0].name} owes no save, and the line does not say what {result} was rolled for")
    if deed["unlisted"] and not (owed or deed["save"] or deed.said & {"save", "sv"}):
        stage.doubt("the line does not say that it was a save")
    if deed["half"]:
        raise Unclear("the line does not say what is halved")
    if not (owed or deed["vs"] or deed["spend"]) and stage.is_page:
        return
    if not result and (stage.is_page or deed["save"] == "saves" or deed["save"] == "saved"):
        result = (
            "pass" if stage.is_page else stage.pick("that may mean a pass, or a roll to make", ("pass", ""))
        )
    against = (
        None if {deed["vs"]} == owed else deed["vs"] or (None if owed or not stage.is_page else "danger")
    )
    options = *option("vs", against), *option("spend", deed["spend"])
    stage.do("save", *(each.name for each in who), *filter(None, [result]), *options)
    for made in (step for step in stage.steps if isinstance(step, SaveMade)):
        if deed["result"] and made.passed != (deed["result"] == "pass"):
            told = "passes" if made.passed else "fails"
            raise Disagreement(f"the line says {deed['result']}, and by the ledger a roll of {result} {told}")
