"""Which clauses tell of one deed, as in `troll hits Kesh, 5 dmg, down to 12`."""

from ledger.parsing.talk import vocabulary
from ledger.parsing.talk.deeds import MANNER, Deed
from ledger.parsing.talk.matcher import LISTS
from ledger.parsing.talk.table import Named

# What a piece can tell of each kind of deed.
BLOW = {"n", "by", "weapon", "type", "part", "half", "spend", "sum", "stranger"}
STATS = {"hps", "count", "hd", "con", "con-bonus", "saves_on", "level", "class", "npc", "foe", "pc", "stats"}
TAKES = {
    "blow": BLOW,
    "kill": BLOW,
    "miss": {"by", "weapon", "type"},
    "total": BLOW - {"half"} | {"with", "on"},
    "bare": BLOW | {"with"},
    "heal": {"n", "with", "by"},
    "cure": {"n", "by"},
    "salve": {"n"},
    "spend": {"on", "result"},
    "save": {"result", "need", "half", "on"},
    "afflict": {"span", "by", "bonus"},
    "add": STATS | {"unmarked", "weapon"},
}
TOTALLED = ("blow", "kill", "heal", "cure", "spend", "bind", "salve", "total", "bare")


def place_figure(last: Deed, deed: Deed, link: str) -> None:
    """A figure by itself is whatever the deed before it has room for."""
    figure, is_rolled = deed["n"] or deed["roll"], deed.kind == "roll"
    if is_rolled and deed.names.get("to") not in (None, *last.names.values()):
        return
    if deed.kind == "gain" and not (last.kind in ("heal", "cure", "save") and last.is_unfinished):
        return
    if last.kind == "save" and not last["roll"]:
        slot = "roll"
    elif figure[0] != "-" and (last.is_unfinished or (last.kind == "total" and not last["hp"])):
        slot = "n"
        if last.kind in ("blow", "kill") and (is_rolled or (link == "(" and int(figure) > 9)):
            deed.doubt = f"{figure} may be the attack roll, or what is left"
    elif (
        not is_rolled
        and (link == "(" or (figure[0] == "-" and (not link or last["state"] or last.kind == "bind")))
        and last.kind in TOTALLED
    ):
        slot = "hp"
    elif not is_rolled and last.kind == "blow" and figure[0] != "-":
        slot = "more" if link != "," else "listed"
    else:
        return
    total = {"hp": deed.every("hp")} if deed["hp"] else {}
    deed.kind, deed.slots, deed.names = "placed", total | {slot: [figure]}, {}


def _kind_of_both(last: Deed, deed: Deed, link: str) -> str | None:
    """None unless the second goes on telling of the first."""
    kinds = last.kind, deed.kind
    if deed.kind == "placed":
        return last.kind
    # `hit Kesh -5` has two minuses.
    if deed["signed"] and not link:
        return None
    if deed.kind == "more":
        # Words in between may have brought in someone else.
        if not deed.told <= TAKES.get(last.kind, set()) or (last.kind == "add" and deed.start > last.end + 2):
            return None
        cause = "heal" if deed["with"] else "blow" if deed.told & BLOW else last.kind
        return cause if last.kind in ("total", "bare") else last.kind
    if kinds == ("more", "total") and not last["n"] and (deed["was"] or not last["weapon"]):
        return "heal" if last["with"] else "blow"
    if kinds == ("more", "blow") and last.told <= {"weapon", "type"}:
        return "blow"
    if deed.kind == "total":
        return last.kind if last.kind in TOTALLED and not (last["hp"] and deed["hp"]) else None
    if (
        last.kind == "total"
        and deed.kind in ("blow", "kill", "heal", "cure", "spend")
        and (link == "(" or not deed["n"] or _is_the_change(last, deed))
    ):
        return deed.kind
    if (deed["back"] and deed.kind != "more") or (
        deed.kind == "blow" and link == "and" and last["verb"] and deed["verb"] and not last["weak"]
    ):
        return None
    if kinds in (("blow", "blow"), ("heal", "heal"), ("cure", "heal"), ("rest", "rest"), ("blow", "kill")):
        return last.kind if last.is_unfinished or (deed.kind == "kill" and not deed["n"]) else None
    if kinds in (("blow", "spend"), ("heal", "cure")) and not deed["n"] and link == "(":
        return deed.kind
    if kinds in (("blow", "miss"), ("roll", "miss"), ("roll", "blow"), ("roll", "save")):
        return deed.kind if not last["n"] else None
    if kinds == ("flee", "flee"):
        return "flee"
    if kinds == ("save", "save") and not (last["roll"] and deed["roll"]):
        return "save"
    if kinds == ("afflict", "afflict") and not (deed["condition"] or deed["inflicts"] or deed["temp"]):
        return "afflict"
    return None


def _is_the_change(total: Deed, deed: Deed) -> bool:
    """In `31 > 27, 4 luck` the 4 is the same loss over again."""
    if not (total.kind == "total" and total["was"] and len(total.every("hp")) == 1 and deed["n"].isdecimal()):
        return False
    change = int(total["hp"].partition("/")[0]) - int(total["was"])
    return int(deed["n"]) == {"blow": -change, "spend": -change, "heal": change, "cure": change}.get(
        deed.kind
    )


def merged(last: Deed, deed: Deed, link: str) -> bool:
    if deed.kind == "spend" and deed["n"] and not _is_the_change(last, deed):
        return _bought(last, deed)
    if (last.kind, deed.kind) == ("blow", "save") and _is_lessened_by_a_save(last, deed):
        return _halved(last, deed)
    if not (kind := _kind_of_both(last, deed, link)):
        return False
    if last.kind == "roll" and kind != "save":
        if last.names.get("to") != deed.names.get("by"):
            return False
        last.names, last.slots = {}, {"attack_roll": last.slots["roll"]}
    for slot, named in deed.names.items():
        own = last.names.get(slot, named)
        if own != named and not (
            named.one_of and slot == "to" and deed.kind == "total" and set(own.ids) <= set(named.ids)
        ):
            return False
    repeating = {*MANNER, *LISTS, "listed", "inferred", "state"}
    if any(
        last.every(slot)
        for slot in deed.slots
        if slot not in repeating and (slot == "n" or last[slot] != deed[slot])
    ):
        return False
    if deed["barely"] and not link and last.is_unfinished:
        deed.doubt = f"{deed['hp']} may be the roll"
    if _is_the_change(last, deed):
        deed["retold"] = "yes"
    if deed.kind == "kill":
        deed["state"] = "down" if deed["felled"] else "dead"
    if deed.kind == "total" and "to" not in last.names:
        last["inferred"] = "yes"
    if deed.kind == "blow" and not deed["weak"]:
        for slot in ("weak", "attack", "loose"):
            last.slots.pop(slot, None)
    for slot, values in deed.slots.items():
        if slot not in ("inferred", "lacks", "aimless"):
            last.slots[slot] = last.every(slot) + values if slot in ("more", "listed", "state") else values
    last.kind, last.names, last.end = kind, deed.names | last.names, deed.end
    last.doubt = last.doubt or deed.doubt
    return True


def _bought(last: Deed, spend: Deed) -> bool:
    """Luck goes with the save or the blow that it adds to."""
    who = spend.names.get("to")
    is_for_save = last.kind == "save" and spend["on"] in ("", "save") and who == last.names.get("to")
    is_for_blow = last.kind == "blow" and spend["on"] == "damage" and who == last.names.get("by")
    if last["spend"] or not (is_for_save or is_for_blow):
        return False
    last["spend"], last.end = spend["n"], spend.end
    if spend["paid"] and not spend["lucky"]:
        last.doubt = "the line does not say that it was luck"
    if is_for_save:
        last.slots.pop("result", None)
    return True


def _is_lessened_by_a_save(blow: Deed, save: Deed) -> bool:
    is_area = ("weapon", "area") in vocabulary.phrases().get(tuple(blow["weapon"].split()), [])
    is_elemental = blow["type"] in ("fire", "cold", "acid", "lightning") and save["vs"] in (
        "",
        "breath",
        "spells",
    )
    return bool(is_area or is_elemental or save["half"])


def _halved(blow: Deed, save: Deed) -> bool:
    who, struck = save.names.get("to"), blow.names.get("to")
    has_passed = save["result"] == "pass" or (save["save"] in ("saves", "saved") and not save["result"])
    if not (who and struck and set(who.ids) <= set(struck.ids)) or save["result"] == "fail":
        return False
    if save["roll"] or not has_passed or who.one_of or (save["lacks"] and len(struck.ids) > 1):
        blow.doubt = "the line does not say whether the damage is before the save or after"
    blow.names["half"] = Named((*blow.names.get("half", Named(())).ids, *who.ids))
    blow.end = save.end
    return True
