"""From clauses to deeds: who is meant by `he` or by nobody, and which clauses tell of one thing."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ledger.parsing.talk import vocabulary
from ledger.parsing.talk.clauses import Clause
from ledger.parsing.talk.matcher import LISTS
from ledger.parsing.talk.table import Cast, Named, all_of, one_of

# What a deed of each kind lacks until it has been told in full.
CORE = {"blow": "n", "kill": "n", "heal": "n", "cure": "n", "spend": "n", "save": "roll", "rest": "span"}
# What a piece can tell of each kind of deed.
BLOW = {"n", "by", "weapon", "type", "part", "half", "spend", "sum", "stranger"}
STATS = {
    "hps",
    "count",
    "hd",
    "con",
    "con-bonus",
    "saves_on",
    "level",
    "class",
    "npc",
    "foe",
    "pc",
    "stats",
    "unmarked",
}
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
    "add": STATS | {"weapon"},
}
TOTALLED = ("blow", "kill", "heal", "cure", "spend", "bind", "salve", "total", "bare")
# These say how a clause was put, and not what happened.
MANNER = {
    "lacks",
    "finite",
    "verb",
    "weak",
    "attack",
    "aimless",
    "measured",
    "for",
    "scenery",
    "taken",
    "lucky",
    "save",
    "after",
    "vague",
    "elliptic",
}
UNTOLD = "the line does not say who is meant"


@dataclass
class Deed:
    """`start` and `end` are places of words. One with a `doubt` is only ever offered."""

    kind: str
    start: int
    end: int
    slots: dict[str, list[str]] = field(default_factory=dict)
    names: dict[str, Named] = field(default_factory=dict)
    doubt: str = ""

    def __getitem__(self, slot: str) -> str:
        return self.slots.get(slot, [""])[0]

    def __setitem__(self, slot: str, value: str) -> None:
        self.slots[slot] = [value]

    def every(self, slot: str) -> list[str]:
        return self.slots.get(slot, [])

    @property
    def told(self) -> set[str]:
        return (self.slots.keys() | self.names.keys()) - MANNER

    @property
    def is_unfinished(self) -> bool:
        return self.kind in CORE and not self[CORE[self.kind]]


@dataclass
class Thread:
    """Who has been spoken of. A page carries it from one line to the next."""

    mentioned: list[Named] = field(default_factory=list)
    deeds: list[Deed] = field(default_factory=list)
    is_said: bool = False

    @property
    def last(self) -> Deed | None:
        return self.deeds[-1] if self.deeds else None


class Nonsense(Exception):
    """The words fit the grammar in this way, but make no sense in it."""


def _deed(clause: Clause) -> Deed:
    deed = Deed(clause.kind, clause.start, clause.end)
    for slot, value in clause.slots:
        if isinstance(value, Named):
            deed.names[slot] = value
        elif slot != "kind":
            deed.slots.setdefault(slot, []).append(value)
    return deed


class Follower:
    """Follows one way of parting a line."""

    def __init__(self, cast: Cast, speaker: Named | None, is_said: bool, before: Thread) -> None:
        self.cast, self.speaker, self.is_said, self.before = cast, speaker, is_said, before
        self.deeds: list[Deed] = []
        self.mentioned: list[Named] = []
        self.subject = speaker
        # A name that stands by itself, and has not been used yet.
        self._topic: Clause | None = None
        self._after_aside = False
        # Whom the last aside opened with.
        self._opener: str | Named | None = None

    def follow(self, clauses: Sequence[Clause]) -> list[Deed]:
        for clause in clauses:
            if clause.kind in ("aside", "gap", "idle"):
                self._pass_over(clause)
            else:
                self._take(_deed(clause), clause)
        self._settle_topic()
        listed = [each for each in self.deeds if each.kind == "bare"]
        for deed in listed if len(listed) > 1 else ():
            deed["in_a_list"] = "yes"
        return self.deeds

    @property
    def last(self) -> Deed | None:
        return self.deeds[-1] if self.deeds else None

    def _pass_over(self, clause: Clause) -> None:
        mentions = [value for slot, value in clause.slots if slot == "mention" and isinstance(value, Named)]
        self.mentioned += mentions
        if self.last and self.last.kind == "roll" and clause.kind != "gap" and clause.link == "and":
            # It was rolled for that.
            self.last.kind, self.last.end = "miss", clause.end
        if mentions or clause.kind == "gap":
            self.subject = mentions[0] if len(mentions) == 1 and clause.kind != "gap" else None
            self._opener = next((value for slot, value in clause.slots if slot == "opener"), None)
            self._after_aside = True
        if clause.kind == "gap" or (
            clause.kind == "aside" and clause.link == "but" and self.last and self.last.kind != "miss"
        ):
            # What follows `but` may undo what went before.
            self.deeds.append(Deed("gap", clause.start, clause.end))

    def _settle_topic(self) -> None:
        if topic := self._topic:
            self.deeds.append(Deed("topic", topic.start, topic.end))
        self._topic = None

    def _take(self, deed: Deed, clause: Clause) -> None:
        last, link = self.last, clause.link
        if self._after_aside and link == "and" and isinstance(self._opener, Named):
            self.subject = self._opener
        if deed.kind == "more" and not deed.told:
            return None
        if deed.kind == "topic":
            return self._take_topic(deed, clause)
        opening = next((slot for slot, value in clause.slots if slot == "lacks" or slot in deed.names), "")
        self._fill_pronouns(deed)
        if deed["lacks"]:
            self._fill_subject(deed, link)
            self._topic = None
        self._settle_topic()
        if opening in ("by", "to") and deed.kind != "more" and deed.names.get(opening):
            self.subject = deed.names[opening]
        self.mentioned += [each for each in deed.names.values() if each.ids]
        if last and deed.kind in ("figure", "roll") and not self._after_aside:
            _place_figure(last, deed, link)
        if last and deed.kind == "afflict":
            deed["after"] = last["vs"] or last["type"]
        if not (last and last is self.last and _merged(last, deed, link)):
            self._fill_target(deed)
            self.deeds.append(deed)
        self._after_aside = False
        return None

    def _take_topic(self, deed: Deed, clause: Clause) -> None:
        """In `Kesh -5 (troll)` it says who struck. Otherwise it is the subject of what follows."""
        last, named = self.last, deed.names.get("to")
        self._settle_topic()
        if not (named and named.ids):
            return
        self.mentioned.append(named)
        is_inside = clause.link == "(" or (last and last.kind == "cure" and clause.link == ",")
        if is_inside and last and "by" in TAKES.get(last.kind, ()) and "by" not in last.names:
            last.names["by"], last.end = named, deed.end
        else:
            self.subject, self._topic, self._after_aside = named, clause, False

    def _fill_pronouns(self, deed: Deed) -> None:
        for slot, named in sorted(deed.names.items()):
            if named.pronoun:
                deed.names[slot] = self._meant(deed, slot, named.pronoun)
        if "by" in deed.names and not deed.names["by"].ids:
            del deed.names["by"]

    def _meant(self, deed: Deed, slot: str, pronoun: str) -> Named:
        last = self.last or self.before.last
        patient = last.names.get("to") if last else None
        if pronoun == "party":
            return all_of(self.cast.side(foes=False))
        if pronoun == "i":
            return self.speaker or Named(())
        doer = deed.names.get("by") or (self.subject if deed["lacks"] == "by" else None)
        if pronoun == "self":
            return doer or self.subject or Named(())
        mentioned = self.mentioned or self.before.mentioned
        if pronoun == "they":
            groups = [each for each in mentioned if len(each.ids) > 1 and not each.one_of]
            if deed.kind == "total" and deed["state"] == "dead":
                deed["inferred"] = "yes"
                return (
                    groups[-1] if groups else all_of(c for c in self.cast.present if self.cast.is_foe(c.id))
                )
            deed.doubt = UNTOLD if slot == "to" and not (groups and self.mentioned) else ""
            return groups[-1] if groups else Named(())
        if slot == "by" and deed["back"] and patient:
            return patient
        if (
            slot == "to"
            and patient
            and (deed.kind == "total" or (deed.kind in ("save", "afflict", "roll", "heal") and not doer))
        ):
            if pronoun == "you" or not self.last or self._after_aside:
                deed.doubt = UNTOLD if pronoun == "you" or len(set(mentioned)) > 1 else ""
            if not (self._after_aside or (last and deed["was"] and last["was"])):
                deed["inferred"] = "yes"
                return patient
        if slot == "to" and doer and doer.ids:
            mentioned = [each for each in self.mentioned if each != doer] or self.before.mentioned
        ids = [
            who for each in mentioned for who in each.ids if not (slot == "to" and doer and who in doer.ids)
        ]
        if slot == "to" and doer and doer.ids and deed.kind in ("blow", "kill"):
            ids = [who for who in ids if self.cast.is_foe(who) != self.cast.is_foe(doer.ids[0])]
        if slot == "to" and (pronoun == "you" or (self.is_said and not self.mentioned)):
            deed.doubt = UNTOLD
        return one_of(ids)

    def _fill_subject(self, deed: Deed, link: str) -> None:
        last = self.last
        if deed["elliptic"] and not (last and last.kind == "blow"):
            deed.doubt = "the line does not say what was done"
        if deed["lacks"] == "by":
            is_a_patient = last and last.kind in ("heal", "total") and self.subject == last.names.get("to")
            if self.subject and "by" not in deed.names and deed.kind != "total" and not is_a_patient:
                deed.names["by"] = self.subject
            return
        patient = last.names.get("to") if last and not (self._after_aside or self._topic) else None
        if deed.kind == "total" and not self._topic:
            deed["inferred"] = "yes"
        if last and last.kind == "cure" and deed.kind == "heal" and last.is_unfinished and link != "and":
            return
        if not (patient or self.subject or last or self.mentioned) and (earlier := self.before.last):
            if patient := earlier.names.get("to"):
                is_natural = deed.kind in ("save", "afflict", "total") and not self.is_said
                deed.doubt = "" if is_natural else UNTOLD
        if deed.kind == "spend" and last and not (last.kind == "save" or deed["on"] == "save"):
            patient = self.subject
        if patient and self.subject and patient != self.subject and deed["finite"]:
            if deed.kind == "blow" and link == "and" and last and not last.is_unfinished:
                patient = self.subject
            elif (link == "and" and deed.kind != "total") or deed.kind in ("blow", "flee", "heal"):
                patient = one_of((*patient.ids, *self.subject.ids))
        if self._after_aside and deed["taken"] and not deed["measured"]:
            deed.doubt = "the line does not say that the figure is damage"
        if who := patient or self.subject:
            deed.names["to"] = who

    def _fill_target(self, deed: Deed) -> None:
        if deed.kind == "more" and deed["n"] and (deed["measured"] or deed["for"]):
            deed.kind = "blow"
            if self.subject and not self.cast.side(foes=True) and deed["measured"]:
                deed.names.setdefault("to", self.subject)
        if deed.kind != "blow" or "to" in deed.names or deed["lacks"] == "to":
            return
        last = self.last or (self.before.last if deed["back"] else None)
        by = deed.names.get("by")
        if not last:
            return
        if last.kind == "spend" and "target" in last.names and by in (None, last.names.get("to")):
            deed.names |= {"to": last.names["target"], "by": last.names["to"]}
        elif deed["back"] and last.kind in ("blow", "miss") and "by" in last.names:
            if by in (None, last.names.get("to")):
                deed.names["to"] = last.names["by"]
        elif last.kind in ("blow", "miss") and "to" in last.names and not self._after_aside:
            if by in (None, last.names.get("by")) and "by" in last.names:
                deed.names |= {"to": last.names["to"], "by": last.names["by"]}


def _place_figure(last: Deed, deed: Deed, link: str) -> None:
    """A figure by itself is whatever the deed before it has room for."""
    figure, is_rolled = deed["n"] or deed["roll"], deed.kind == "roll"
    if is_rolled and deed.names.get("to") not in (None, *last.names.values()):
        return
    if last.kind == "save" and not last["roll"]:
        slot = "roll"
    elif figure[0] != "-" and (last.is_unfinished or (last.kind == "total" and not last["hp"])):
        slot = "n"
        if last.kind in ("blow", "kill") and (is_rolled or (link == "(" and int(figure) > 9)):
            deed.doubt = f"{figure} may be the attack roll, or what is left"
    elif not is_rolled and (link == "(" or (figure[0] == "-" and not link)) and last.kind in TOTALLED:
        slot = "hp"
    elif not is_rolled and last.kind == "blow" and figure[0] != "-":
        slot = "more" if link != "," else "listed"
    else:
        return
    deed.kind, deed.slots, deed.names = "placed", {slot: [figure]}, {}


def _kind_of_both(last: Deed, deed: Deed, link: str) -> str | None:
    """None unless the second goes on telling of the first."""
    kinds = last.kind, deed.kind
    if deed.kind == "placed":
        return last.kind
    if deed.kind == "more":
        if not deed.told <= TAKES.get(last.kind, set()):
            return None
        cause = "heal" if deed["with"] else "blow" if deed.told & BLOW else last.kind
        return cause if last.kind in ("total", "bare") else last.kind
    if kinds == ("more", "total") and not last["n"]:
        return "heal" if last["with"] else "blow"
    if kinds == ("more", "blow") and last.told <= {"weapon", "type"}:
        return "blow"
    if deed.kind == "total":
        return last.kind if last.kind in TOTALLED and not (last["hp"] and deed["hp"]) else None
    if (
        last.kind == "total"
        and deed.kind in ("blow", "heal", "cure", "spend")
        and (link == "(" or not deed["n"])
    ):
        return deed.kind
    if deed["back"] or (
        deed.kind == "blow" and link == "and" and last["verb"] and deed["verb"] and not last["weak"]
    ):
        return None
    if kinds in (("blow", "blow"), ("heal", "heal"), ("cure", "heal"), ("rest", "rest"), ("blow", "kill")):
        return last.kind if last.is_unfinished or (deed.kind == "kill" and not deed["n"]) else None
    if kinds in (("blow", "spend"), ("heal", "cure")) and not deed["n"] and link == "(":
        return deed.kind
    if kinds in (("blow", "miss"), ("roll", "miss"), ("roll", "blow"), ("roll", "save")):
        return deed.kind if not last["n"] else None
    if kinds == ("save", "save") and not (last["roll"] and deed["roll"]):
        return "save"
    if kinds == ("afflict", "afflict") and not deed["condition"] and not deed["verb"]:
        return "afflict"
    return None


def _merged(last: Deed, deed: Deed, link: str) -> bool:
    if deed.kind == "spend" and deed["n"]:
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
    repeating = {*MANNER, *LISTS, "more", "listed", "inferred", "state"}
    if any(
        last.every(slot)
        for slot in deed.slots
        if slot not in repeating and (slot == "n" or last[slot] != deed[slot])
    ):
        return False
    if deed.kind == "kill":
        deed["state"] = "down" if deed["felled"] else "dead"
    if deed.kind == "total" and "to" not in last.names:
        last["inferred"] = "yes"
    if deed.kind == "blow" and not deed["weak"]:
        last.slots.pop("weak", None)
        last.slots.pop("attack", None)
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
