"""Blows and harm, as strict lines."""

from ledger.commands.talk import totals
from ledger.commands.talk.stage import Disagreement, Stage, Unclear, option
from ledger.errors import quoted
from ledger.parsing.talk.deeds import Deed
from ledger.parsing.talk.table import all_of
from ledger.parsing.talk.vocabulary import kinds_of
from projections.engine.state import Creature

# Damage of these is harm. Any other is a blow.
FROM_WITHIN = ("poison", "disease", "hunger", "thirst")
# A figure below this is seldom an attack roll that hit.
LEAST_ATTACK_ROLL = 10


def blow(stage: Stage, deed: Deed) -> None:
    if not (deed["n"] or deed["hp"] or deed["state"]):
        if stage.is_page and _came_to_nothing(stage, deed):
            return
        raise Unclear("the line does not say how much damage was done")
    if deed["burnt"] and stage.pick("that may be fire or luck", ("luck", "fire")) == "luck":
        stage.do("spend", *stage.names(deed), deed["n"])
        return
    by = stage.doer(deed)
    targets = _targets(stage, deed, by)
    by = None if by in targets and deed["aimless"] else by
    if _is_where_they_stand(stage, deed, targets):
        return
    _weigh(stage, deed, by, targets)
    _weigh_shares(stage, deed, targets)
    source = "fire" if deed["burnt"] else deed["type"] or deed["weapon"].removeprefix("aoe")
    is_harm = (source in FROM_WITHIN and not (by or deed["part"])) or (deed["verb"] == "hurt" and not by)
    is_harm |= bool(deed["hurt"]) and not (by or source)
    if is_harm and stage.is_page and any(map(totals.loses_hp_by_itself, targets)):
        stage.doubt("the ledger takes that off by itself as time passes")
    if deed["part"] == "back" and deed.said.isdisjoint(("in", "to", "on", "card", "the")):
        raise Unclear("that may be a blow in the back, a blow in return, or healing")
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


def _is_where_they_stand(stage: Stage, deed: Deed, targets: list[Creature]) -> bool:
    """`Kesh -2` is his HP if the line has just brought him there."""
    if not deed["signed"] or deed["measured"] or any(str(-each.hp) != deed["n"] for each in targets):
        return False
    if deed.told <= {"to", "n", "state"} and all(map(stage.has_changed, targets)):
        totals.check(stage, deed, targets)
        return True
    if stage.is_page:
        stage.doubt(f"-{deed['n']} may be where {targets[0].name} stands")
    return False


def _came_to_nothing(stage: Stage, deed: Deed) -> bool:
    """Of a deed with no figure: `the ogre charges Kesh`, `Kesh circles the ogre`."""
    # In `Kesh sling at gnoll 3` the 3 may be both.
    is_numbered = any(each.name[-1].isdecimal() for each in stage.all_in(deed.names.get("to")))
    is_aimed = deed["weapon"] and "at" in deed.said and not is_numbered
    is_harmless = any(kinds_of(word) & {"harmless", "moving"} for word in deed.said)
    is_an_attempt = (
        deed["attack"]
        or is_aimed
        or (not (deed["weapon"] or deed["verb"]) and (is_harmless or not stage.state.party.round))
    )
    return bool(
        deed["weak"] and is_an_attempt and not (deed["attack_roll"] or deed["spend"] or deed["guess"])
    )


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
    is_sized = deed["measured"] or deed["signed"] or deed["for"] or deed["hp"] or deed["state"]
    is_between_sides = by and all(each in stage.opponents(by) for each in targets)
    if (deed["guess"] and not is_between_sides) or (
        by in targets and (deed["inferred"] or not deed["aimless"])
    ):
        raise Unclear("the line does not say who was struck")
    # `For 5` needs a weapon or a word of striking: `dazzles Kesh for 5` may be rounds.
    is_armed = deed["verb"] or deed["part"] or any("weapon" in kinds_of(word) for word in deed.said)
    is_dealt = deed["for"] and is_armed and is_between_sides and stage.state.party.round
    is_borne_out = deed["measured"] or deed["was"] or (deed["hp"] and deed["n"]) or is_dealt
    # `Kesh backs away from the troll, 5 dmg` is no blow of Kesh's.
    is_their_doing = any(
        (by and by.sheet.kind == "monster", *map(deed.every, ("verb", "weapon", "hp", "state")))
    )
    if deed["loose"] and not (is_between_sides and is_borne_out and is_their_doing):
        stage.doubt("the line does not say who was struck")
    elif strange := deed["stranger"] or ("" if is_borne_out and stage.is_page else deed["guess"]):
        stage.doubt(f"the ledger does not know what to make of {quoted(strange)}")
    elif (deed["attack"] and not is_sized) or _may_be_a_d20(deed):
        stage.doubt(f"{deed['n']} may be the attack roll")
    elif (deed["pushed"] and not is_sized) or (
        "back" in deed.said and deed["weapon"] == "fall" and not deed["measured"]
    ):
        stage.doubt(f"{deed['n']} may be how far")
    elif deed["back"] and by and not is_between_sides:
        stage.doubt("the line does not say that the figure is damage")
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
    if deed["loose"] and (deed.said & {"from", "by"} or not is_between_sides):
        raise Unclear("the line does not say what was done")
    if deed["signed"] and stage.is_page and any(each.hp < 0 for each in targets):
        stage.doubt(f"-{deed['n']} may be where {targets[0].name} stands")
    if deed["signed"] and deed["scenery"] and not deed["measured"]:
        stage.doubt("that may be a penalty")
    if deed["victim"] and {":", "hp"} <= deed.said and not (deed["type"] or deed["hp"] or by):
        stage.doubt(f"{deed['n']} may be what is left")
    if deed["victim"] and "d" in deed["n"] and targets[0].sheet.kind == "monster":
        stage.doubt("the line does not say whether that damage was dealt or taken")
    if deed["left"] and not deed["n"] and (deed["weapon"] or deed.kind == "kill") and "hp" not in deed.said:
        raise Unclear(f"the line does not say of what there are {deed['hp']} left")
    if deed["by_someone"] and not stage.is_page:
        stage.doubt("the line does not say who struck")
    if deed["times"] and int(deed["times"]) != deed.figures:
        raise Unclear("the line does not give each blow its own figure")
    if deed["aimless"] and deed["inferred"] and not (deed["hp"] or deed["state"]):
        stage.doubt("the line does not say who was struck")
    if deed["sum"] and int(deed["sum"]) != int(deed["n"]) + int(deed["spend"]):
        raise Disagreement(f"{deed['n']} and {deed['spend']} do not make {deed['sum']}")


def _may_be_a_d20(deed: Deed) -> bool:
    """As in `claws at Kesh 15`, `swings, that's 15` and `Trap: Kesh 15`."""
    is_high = deed["n"].isdecimal() and int(deed["n"]) >= LEAST_ATTACK_ROLL
    is_aimed = deed["verb"] and "at" in deed.said and not deed["for"]
    is_borne_out = deed["measured"] or deed["hp"] or deed["state"]
    return bool(is_high and (is_aimed or deed["sums_up"] or deed["hazard"]) and not is_borne_out)


def _weigh_shares(stage: Stage, deed: Deed, targets: list[Creature]) -> None:
    """With several on either side, a figure may be each one's or all theirs."""
    strikers = deed.names.get("by")
    are_several = strikers and len(strikers.ids) > 1 and not strikers.one_of
    if len(targets) == 1 and deed.said & {"each", "apiece", "ea", *["both"] * (deed.figures != 2)}:
        raise Unclear("the line does not give each blow its own figure")
    if len(targets) > 1 and (deed["more"] or deed["listed"] or "total" in deed.said):
        raise Unclear("the line does not say who takes how much")
    if are_several and "total" not in deed.said and not (strikers and deed.figures == len(strikers.ids)):
        stage.doubt("that may be from each of them, or from all together")


def _amounts(stage: Stage, deed: Deed, targets: list[Creature]) -> list[str]:
    first = targets[0]
    if deed["n"] and not (deed["hp"] and "d" in deed["n"]):
        totals.require_start(deed, first)
        stage.weigh_repeat(deed, first, deed["n"])
        amounts = [stage.figure(deed), *deed.every("listed"), *deed.every("more")]
        if len(amounts) > 1 and all(map(str.isdecimal, amounts)):
            *earlier, last = map(int, amounts)
            is_a_score = "/" in deed.said and last in (first.max_hp, first.hp - earlier[-1])
            if is_a_score or (deed["listed"] and last == first.hp - sum(earlier)):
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


def bare(stage: Stage, deed: Deed) -> None:
    """A name and a figure: only what stands around them can say what the figure is."""
    who = stage.named(deed)
    if deed["hp"] or deed["state"]:
        deed["terse"] = ""
        blow(stage, deed)
    elif not (
        (deed["in_a_list"] or (stage.is_page and stage.is_later))
        and all(str(each.hp) == deed["n"] for each in who)
    ):
        if deed["in_a_list"] and stage.is_page:
            raise Disagreement(
                f"the line has {who[0].name} on {deed['n']} HP, and the ledger has {who[0].hp}"
            )
        verb = stage.pick("that may be damage or healing", ("hit", "heal")[:: -1 if deed["after"] else 1])
        stage.do(verb, *(each.name for each in who), deed["n"])
