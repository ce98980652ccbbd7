"""Deeds that change HP, as strict lines."""

from ledger.commands.talk import totals
from ledger.commands.talk.stage import Disagreement, Stage, Unclear, option
from ledger.errors import quoted
from ledger.parsing.talk.deeds import Deed
from ledger.parsing.talk.table import all_of
from projections.engine.state import Creature
from projections.engine.trace import SaveMade
from projections.rulebook.rulebook import is_of_class

# Damage of these is harm. Any other is a blow.
FROM_WITHIN = ("poison", "disease", "hunger", "thirst")
# A figure below this is seldom an attack roll that hit.
LEAST_ATTACK_ROLL = 10


def blow(stage: Stage, deed: Deed) -> None:
    if not (deed["n"] or deed["hp"] or deed["state"]):
        # In `Kesh sling, gnoll 3` the 3 may be both.
        is_numbered = any(each.name[-1].isdecimal() for each in stage.all_in(deed.names.get("to")))
        if (
            deed["weak"]
            and stage.is_page
            and not (
                deed["attack_roll"] or deed["spend"] or deed["guess"] or (is_numbered and deed["weapon"])
            )
        ):
            return
        raise Unclear("the line does not say how much damage was done")
    if deed["burnt"] and stage.pick("that may be fire or luck", ("luck", "fire")) == "luck":
        stage.do("spend", *stage.names(deed), deed["n"])
        return
    by = stage.doer(deed)
    targets = _targets(stage, deed, by)
    _weigh(stage, deed, by, targets)
    source = "fire" if deed["burnt"] else deed["type"] or deed["weapon"].removeprefix("aoe")
    is_harm = (source in FROM_WITHIN and not (by or deed["part"])) or (deed["verb"] == "hurt" and not by)
    is_harm |= bool(deed["hurt"]) and not (by or source)
    if is_harm and stage.is_page and any(map(totals.loses_hp_by_itself, targets)):
        stage.doubt("the ledger takes that off by itself as time passes")
    halved = targets if deed["half"] else stage.all_in(deed.names.get("half"))
    options = (
        *option("by", by and by.name),
        *option("card", deed["part"]),
        *option("with", source),
        *(word for each in halved for word in option("half", each.name)),
        *option("spend", deed["spend"]),
    )
    for amount in _amounts(stage, deed, targets):
        stage.do("hurt" if is_harm else "hit", *(each.name for each in targets), amount, *options)
    totals.check(stage, deed, stage.all_in(all_of(targets)))


def _targets(stage: Stage, deed: Deed, by: Creature | None) -> list[Creature]:
    if "to" in deed.names or not by:
        return stage.named(deed)
    opponents = stage.opponents(by)
    # `Kesh hit for 5` may as well mean that he was.
    if deed["aimless"] and not deed["verb"].partition(" ")[0].endswith("s"):
        opponents = [*opponents, by]
    if deed["stranger"] and deed["hp"] and deed["n"].isdecimal():
        opponents.sort(key=lambda each: each.hp - int(deed["n"]) != totals.levels(deed)[-1])
    return [stage.pick("the line does not say who was struck", opponents)]


def _weigh(stage: Stage, deed: Deed, by: Creature | None, targets: list[Creature]) -> None:
    """Whatever keeps the words from being surely a blow of that size."""
    is_sized = deed["measured"] or deed["for"] or deed["hp"] or deed["state"]
    is_between_sides = by and all(each in stage.opponents(by) for each in targets)
    if (deed["guess"] and not is_between_sides) or (
        by in targets and (deed["inferred"] or not deed["aimless"])
    ):
        raise Unclear("the line does not say who was struck")
    is_borne_out = deed["measured"] or deed["was"] or (deed["hp"] and deed["n"])
    # `Kesh backs away from the troll, 5 dmg` is no blow of Kesh's.
    is_their_doing = (by and by.sheet.kind == "monster") or deed["verb"] or deed["hp"] or deed["state"]
    if deed["loose"] and not (is_between_sides and is_borne_out and is_their_doing):
        stage.doubt("the line does not say who was struck")
    elif strange := deed["stranger"] or ("" if is_borne_out and stage.is_page else deed["guess"]):
        stage.doubt(f"the ledger does not know what to make of {quoted(strange)}")
    elif deed["attack"] and not is_sized:
        stage.doubt(f"{deed['n']} may be the attack roll")
    elif deed["terse"] and not is_between_sides:
        raise Unclear("the line does not say what was done")
    elif deed["terse"] and not (stage.is_page or deed["hp"] or deed["state"]):
        stage.doubt("the line does not say who struck whom")
    elif (deed["weak"] and by and not (is_between_sides or deed["measured"] or deed["type"])) or (
        deed["scenery"] and not (is_sized or is_between_sides)
    ):
        stage.doubt("the line does not say that the figure is damage")
    elif deed["victim"] and stage.is_page and not by and stage.opponents(targets[0]) and not deed["hp"]:
        stage.doubt("the line does not say whether that damage was dealt or taken")
    if not (deed["verb"] or deed["taken"] or is_sized or by or deed["weapon"] or stage.state.party.round):
        stage.doubt("the line does not say that the figure is damage")
    if deed["by_someone"] and not stage.is_page:
        stage.doubt("the line does not say who struck")
    if deed["times"] and int(deed["times"]) != 1 + len(deed.every("more") + deed.every("listed")):
        raise Unclear("the line does not give each blow its own figure")
    if deed["aimless"] and deed["inferred"] and not (deed["hp"] or deed["state"]):
        stage.doubt("the line does not say who was struck")
    if deed["sum"] and int(deed["sum"]) != int(deed["n"]) + int(deed["spend"]):
        raise Disagreement(f"{deed['n']} and {deed['spend']} do not make {deed['sum']}")


def _amounts(stage: Stage, deed: Deed, targets: list[Creature]) -> list[str]:
    first = targets[0]
    if deed["n"] and not (deed["hp"] and "d" in deed["n"]):
        totals.require_start(deed, first)
        amounts = [stage.figure(deed), *deed.every("listed"), *deed.every("more")]
        if len(amounts) > 1 and all(map(str.isdecimal, amounts)):
            *earlier, last = map(int, amounts)
            if deed["listed"] and last == first.hp - sum(earlier):
                stage.doubt(f"{last} may be what is left")
            elif (
                len(earlier) == 1
                and deed["listed"]
                and not deed["times"]
                and max(last, *earlier) >= LEAST_ATTACK_ROLL
            ):
                stage.doubt("one of those figures may be the attack roll")
        return amounts
    if not deed["hp"] and deed["state"] == "dead":
        raise Unclear("the line does not say how much damage was done")
    drops = [-each for each in totals.changes(stage, deed, first)]
    if not drops or min(drops) <= 0 or deed["half"] or deed["spend"]:
        raise Unclear("the line does not say how much damage was done")
    return list(map(str, drops))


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
    if not is_death or (stage.is_page and not are_foes):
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
    if deed["unsure"]:
        stage.doubt(f"the line does not say whether {who.name} has {deed['hp']} HP, or lost or gained them")
    for change in totals.changes(stage, deed, who):
        if change < 0:
            stage.do("hit", who.name, str(-change))
        elif change > 0:
            _heal_or_cure(stage, who, str(change), None, f"the line does not say what healed {who.name}")
    totals.check(stage, deed, stage.all_in(all_of([who])))


def bare(stage: Stage, deed: Deed) -> None:
    """A name and a figure: only what stands around them can say what the figure is."""
    who = stage.named(deed)
    if deed["hp"] or deed["state"]:
        deed["terse"] = ""
        blow(stage, deed)
    elif not (deed["in_a_list"] and all(str(each.hp) == deed["n"] for each in who)):
        if deed["in_a_list"] and stage.is_page:
            raise Disagreement(
                f"the line has {who[0].name} on {deed['n']} HP, and the ledger has {who[0].hp}"
            )
        verb = stage.pick("that may be damage or healing", ("hit", "heal"))
        stage.do(verb, *(each.name for each in who), deed["n"])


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
    from ledger.parsing import dice

    for name, record in stage.state.rules.all_cures().items():
        is_enough = not record.heals or dice.amount(amount).highest <= dice.amount(str(record.heals)).highest
        if is_of_class(healer.sheet, record.by) and is_enough and not record.all_but:
            return name
    return None


def _heal_or_cure(stage: Stage, who: Creature, amount: str, healer: Creature | None, reason: str) -> None:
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
    if deed["verb"].startswith("gain") and not deed["measured"] and stage.is_page:
        stage.doubt("the line does not say that the figure is HP")
    if "by" in deed.names and not deed["with"]:
        spell = by and len(who) == 1 and _cure_for(stage, by, amount)
        if by and spell == "light":
            stage.do("cure", who[0].name, spell, amount, "--by", by.name)
        else:
            _heal_or_cure(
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


def spend(stage: Stage, deed: Deed) -> None:
    who = stage.one(deed)
    drops = [] if deed["n"] else totals.changes(stage, deed, who)
    amount = deed["n"] or (str(-drops[0]) if len(drops) == 1 and drops[0] < 0 else "")
    if not (amount or deed["on"] == "save"):
        raise Unclear("the line does not say how much was spent")
    is_vague = not (deed["on"] or deed["lucky"])
    if is_vague and (deed["paid"] or deed["burnt"] or stage.is_page):
        stage.doubt("the line does not say that it was luck")
    if deed["paid"] and not deed["on"] and deed["lucky"] == "hp":
        stage.doubt("the line does not say that it was luck")
    totals.require_start(deed, who)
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
