"""Deeds of conditions, comings and goings, and time, as strict lines."""

from ledger.commands.stock import thing_named
from ledger.commands.talk import totals
from ledger.commands.talk.blows import FROM_WITHIN
from ledger.commands.talk.stage import Stage, Unclear, option
from ledger.parsing import values
from ledger.parsing.talk import vocabulary
from ledger.parsing.talk.deeds import Deed, Nonsense
from ledger.parsing.talk.table import all_of
from projections.engine.clock import DAY, day_of

CAUSES = {"poison": "poisoned", "fire": "burning", "disease": "disease"}
# Outside a fight, any other may be a manner of speaking.
NEVER_FIGURATIVE = ("poisoned", "paralysed", "disease", "petrified")


def _condition(deed: Deed) -> str:
    by_cause = CAUSES.get(deed["type"] or deed["after"])
    return deed["condition"] or deed["inflicts"] or ("aided" if deed["temp"] else by_cause or "")


def afflict(stage: Stage, deed: Deed) -> None:
    who = stage.named(deed)
    if not (condition := _condition(deed)):
        raise Unclear("the line does not say what does the harm")
    if len({each.sheet.kind == "monster" for each in who}) > 1:
        raise Unclear("friends and foes need a line each")
    has_numbers = deed["span"] or deed["hurts"] or deed["temp"]
    if not has_numbers:
        who = [
            c
            for c in who
            if condition not in c.conditions and (condition != "knocked-out" or c.state == "up")
        ]
        if (
            who
            and stage.is_page
            and not (stage.state.party.round or deed["verb"] or condition in NEVER_FIGURATIVE)
        ):
            stage.doubt(f"{condition} may be only a manner of speaking")
    if deed["inflicts"] == "poisoned" and deed["lacks"] and not has_numbers:
        stage.doubt("that may be damage, a save or a condition")
    every = deed["every"] if " " in deed["every"] else deed["every"] and f"1 {deed['every']}"
    if deed["times"]:
        if not every.startswith("1 "):
            raise Unclear("the line does not say how long it lasts")
        deed["span"] = f"{deed['times']} {every[2:]}s"
    options = (
        *option("hurts", deed["hurts"]),
        *option("every", every),
        *option("with", None if deed["type"] in FROM_WITHIN else deed["type"]),
        *option("bonus", deed["bonus"]),
        *option("temp", stage.figure(deed, "temp")),
        *option("for", deed["span"]),
    )
    if who:
        stage.do("afflict", *(each.name for each in who), condition, *options)


def lift(stage: Stage, deed: Deed) -> None:
    condition = deed["condition"]
    holders = [each for each in stage.state.members() if condition in each.conditions]
    if "to" in deed.names:
        holders = [each for each in stage.named(deed) if each in holders or not stage.is_page]
    elif holders:
        holders = [stage.pick("the line does not say who is rid of it", holders)]
    if holders:
        stage.do("lift", *(each.name for each in holders), condition)


def bind(stage: Stage, deed: Deed) -> None:
    if deed.kind == "bind" and not stage.all_in(deed.names.get("to")):
        bleeding = [each for each in stage.state.members() if each.bleeding_out]
        deed.names["to"] = all_of([stage.pick("the line does not say who was bound", bleeding)])
    who = stage.named(deed)
    stage.do(deed.kind, *(each.name for each in who), *filter(None, [stage.figure(deed)]))
    totals.check(stage, deed, stage.all_in(all_of(who)))


def _is_right_away(deed: Deed) -> bool:
    """`Flees into the reeds` is. `Runs across the hall` and `hops off the table` are not."""
    if not deed["scenery"]:
        return deed["goes"] != "down"
    is_flight = (
        bool(deed.said & {"off", "away"})
        or " " in deed["goes"]
        or not deed["goes"].startswith(("run", "ran", "about"))
    )
    return is_flight and deed.said.isdisjoint(("to", "from", "on", "behind", "corner", "for"))


def come_or_go(stage: Stage, deed: Deed) -> None:
    who = stage.named(deed)
    are_foes = all(each.sheet.kind == "monster" for each in who)
    is_going = deed.kind in ("flee", "leave")
    if deed["goes"] == "about" and not are_foes:
        return
    if stage.is_page and not (are_foes and is_going) and deed.kind != "drain":
        stage.doubt("that may be only the story, or may change the roster")
    elif deed.kind == "flee" and not are_foes and (len(who) > 1 or deed["scenery"]):
        stage.doubt("that may be only the story, or may part them from the party")
    elif is_going and not (deed["for_good"] or _is_right_away(deed)):
        stage.doubt("the line does not say that they are gone")
    # At the table one who has fled may yet be caught. A write-up is of what is over.
    verb = (
        "retire"
        if is_going and are_foes and stage.is_page
        else {"flee": "leave", "drain": "level"}.get(deed.kind, deed.kind)
    )
    stage.do(verb, *(each.name for each in who), *["--lose"] * (deed.kind == "drain"))


def stock(stage: Stage, deed: Deed) -> None:
    who, thing = stage.one(deed), thing_named(stage.state, deed["thing"])
    is_healing = any(kind == "noun" for kind, _ in vocabulary.phrases().get(tuple(deed["thing"].split()), []))
    if deed["was"] and is_healing and int(deed.every("hp")[-1]) > int(deed["was"]):
        raise Nonsense
    if is_healing and "a" in deed.said:
        stage.doubt("that may be one that is drunk, or one that is carried")
    if thing in who.stock or is_healing or not stage.is_page:
        stage.do("stock", who.name, deed["n"] or deed.every("hp")[-1], "potion" if thing == "pot" else thing)


def initiative(stage: Stage, deed: Deed) -> None:
    if stage.state.party.round or not stage.is_page:
        stage.do("initiative", *stage.names(deed), deed["n"])


def next_round(stage: Stage, deed: Deed) -> None:
    count, _, unit = (deed["span"] or f"{deed['n'] or 1} round").partition(" ")
    if not unit.startswith("round"):
        raise Unclear("that is no number of rounds")
    if deed["alone"] and stage.is_page:
        stage.doubt("that may be only who is next")
    if not deed["nth"]:
        stage.do("round", *[f"+{count}"] * (count != "1"))
        return
    if not stage.state.party.round:
        stage.doubt(f"there is no fight to be in round {deed['nth']} of")
        stage.do("fight", "Fight")
    is_far_ahead = int(deed["nth"]) > (stage.state.party.round or 0) + 1
    if is_far_ahead and (deed["vague"] or deed.said & {"is", "by"}):
        stage.doubt(f"round {deed['nth']} may be yet to come")
    stage.do("round", deed["nth"])


def _is_travelling(word: str) -> bool:
    return word.endswith("ing") and ("verb", "travel") in vocabulary.phrases().get((word,), [])


def pass_time(stage: Stage, deed: Deed) -> None:
    if not deed["span"]:
        raise Unclear("the line does not say for how long")
    count, unit = stage.figure(deed, "span").split()
    kind, is_days = deed.kind, unit.startswith(("day", "week", "month"))
    if unit.startswith("round") and kind in ("span", "wait") and not deed["waits"].startswith("wait"):
        if (deed["scenery"] and kind == "span") or deed["vague"]:
            stage.doubt("the line does not say that they have passed")
        next_round(stage, deed)
        return
    kinds = {each for word in deed.said for each in vocabulary.phrases().get((word,), [])}
    is_so_far = any(each == "unspent" for each, _ in kinds) or (
        {"it", "'s"} <= deed.said and "was" not in deed.said
    )
    if stage.is_page and kind != "rest" and not deed["verb"] and is_so_far:
        stage.doubt("the line does not say that so much time went by in the game")
    # `An hour in the library` was spent there. `An hour in the candle` is yet to be.
    is_somewhere = deed.said & {"in", "at", "inside"} and "the" in deed.said
    if kind == "wait" and is_days and any(map(_is_travelling, deed.said)):
        kind = "travel"
    elif kind == "span" and not is_days and is_somewhere and ("goods", "gear") not in kinds:
        kind, deed["vague"] = "wait", "yes"
    if kind == "span" or (kind == "wait" and is_days and stage.is_page):
        stage.doubt("the line does not say how that time was spent")
        kind = stage.pick(
            "the line does not say how that time was spent", ("wait", "rest", "travel")[: 1 + 2 * is_days]
        )
    if kind == "wait" and deed["vague"] and stage.state.party.round:
        stage.doubt("that may be only how long it would take")
    named = stage.names(deed) if "to" in deed.names else ()
    if named and stage.is_page:
        stage.doubt("the line does not say what the others did meanwhile")
    excepted = stage.names(deed, "except") if "except" in deed.names else ()
    if kind == "downtime" and stage.state.is_open_table and is_days:
        # It is for every party, and not only the one at the table.
        days = values.duration_rounds(f"{count} {unit}") // DAY
        stage.do("downtime", "until", "day", str(day_of(stage.state.latest_clock) + days))
        return
    kind = "rest" if kind == "downtime" else kind
    if not is_days and not (named or excepted):
        kind = "wait"
    stage.do(kind, count, unit, *named, *(word for name in excepted for word in option("except", name)))


def fight(stage: Stage, deed: Deed) -> None:
    party = stage.state.party
    if deed.kind == "end":
        if deed["alone"]:
            stage.doubt("the line does not say what ends")
        if party.fight or not stage.is_page:
            stage.do("fight", "--end")
    elif not (party.round == 1 and not deed["title"]) and not (party.round and deed["called"]):
        if "encounter" in deed.said and not any(map(str.isdecimal, deed.said)):
            stage.doubt("an encounter need not be a fight")
        if party.round and (not deed["title"] or stage.is_page):
            stage.doubt("a fight is going on already")
        stage.do("fight", deed["title"] or "Fight")
