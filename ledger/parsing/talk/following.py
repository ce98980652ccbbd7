"""Following a line from clause to clause: who is meant by `he`, or by nobody."""

from collections.abc import Sequence
from itertools import pairwise

from ledger.parsing.talk.clauses import Clause
from ledger.parsing.talk.deeds import TIMES, UNTOLD, Deed, Thread
from ledger.parsing.talk.merging import TAKES, merged, place_figure
from ledger.parsing.talk.table import Cast, Named, all_of, one_of
from ledger.parsing.talk.vocabulary import kinds_of

# A monster may make several of these in a round.
NATURAL = ("claw", "bite", "sting", "tail", "beak", "horn", "talon", "tentacle", "pincer", "hoof")


class Follower:
    """Follows one way of parting a line."""

    def __init__(self, cast: Cast, speaker: Named | None, is_said: bool, before: Thread) -> None:
        self.cast, self.speaker, self.is_said, self.before = cast, speaker, is_said, before
        self.deeds: list[Deed] = []
        self.mentioned: list[Named] = []
        self.subject = speaker
        # A name that stands by itself, and has not been used yet.
        self._topic: Clause | None = None
        self._after_aside, self._is_first = False, True
        # Whom the last aside opened with.
        self._opener: str | Named | None = None

    def follow(self, clauses: Sequence[Clause]) -> list[Deed]:
        for clause in clauses:
            self._is_first = clause is clauses[0]
            if clause.kind in ("aside", "gap", "idle"):
                self._pass_over(clause)
            else:
                self._take(Deed.of(clause), clause)
        self._settle_topic()
        for deed in self.deeds if len(clauses) > 1 else ():
            if deed["alone"]:
                deed.kind = "topic" if deed.kind == "end" and not self.cast.state.party.fight else "gap"
        for deed, then in pairwise(self.deeds):
            if (deed.kind, then.kind) == ("flee", "end"):
                deed["for_good"] = "yes"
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
            # After a deed, a name by itself may be one more to whom it was done.
            is_one_more = self.deeds and self.deeds[-1].kind in (
                "blow",
                "heal",
                "cure",
                "kill",
                "flee",
                "afflict",
            )
            self.deeds.append(Deed("gap" if is_one_more else "topic", topic.start, topic.end))
        self._topic = None

    def _take(self, deed: Deed, clause: Clause) -> None:
        last, link = self.last, "and" if clause.link == "then" else clause.link
        if self._after_aside and link == "and" and isinstance(self._opener, Named):
            self.subject = self._opener
        if deed["lands"] and last and last.kind == "blow":
            # It was no mere attempt.
            last.slots.pop("weak", None)
            return None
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
        if last and deed.kind in ("figure", "roll", "gain") and not self._after_aside:
            place_figure(last, deed, link)
        if last and deed.kind == "afflict":
            deed["after"] = last["vs"] or last["type"]
        if not (last and last is self.last and merged(last, deed, link)):
            self._fill_target(deed)
            self._weigh_against(last, deed, link)
            self.deeds.append(deed)
        self._after_aside = False
        return None

    def _weigh_against(self, last: Deed | None, deed: Deed, link: str) -> None:
        """Two deeds that may be one, or that may undo each other."""
        if deed.kind == "span" and (self.is_said or not self._is_first):
            deed.doubt = "that may be how long something lasts"
        elif deed.kind in TIMES and not self._is_first and _only_measures(last, deed, link):
            deed.doubt = "that may be only how long it would take, or a part of the time before"
        elif deed.kind == "bind" and "to" not in deed.names and len(set(self.mentioned)) < 2:
            # `Kesh binds his wounds` may be his own.
            deed.doubt = UNTOLD
        elif deed.kind == "end" and self._after_aside and link != ".":
            deed.doubt = "that may be only one of them getting clear"
        if not last:
            return
        struck, who = last.names.get("to"), deed.names.get("to")
        is_of_them = not who or bool(struck and set(who.ids) & set(struck.ids))
        if (last.kind, deed.kind) == ("blow", "miss") and last["n"] and is_of_them:
            if not _is_another_attack(last, deed) and (
                deed["dodged"] or deed.names.get("by") in (None, last.names.get("by"))
            ):
                last.doubt = "the line has both a blow and a miss"
        elif (last.kind, deed.kind) == ("afflict", "save") and is_of_them and deed["result"] != "fail":
            last.doubt = "the line has both a condition and a save against it"
        elif (last.kind, deed.kind) == ("blow", "blow") and is_of_them and not (deed["verb"] or deed["weak"]):
            if deed["measured"] and not (last["measured"] or last["signed"]):
                last.doubt = f"{last['n']} may be the attack roll"
        elif deed.kind == "bare":
            self._explain_bare(last, deed, link)

    def _explain_bare(self, last: Deed, deed: Deed, link: str) -> None:
        """A name and a figure take their meaning from the deed before."""
        earlier, who = last.names.get("to"), deed.names.get("to")
        if last.kind == "spend" and last["on"] == "hit" and earlier and who:
            if all(map(self.cast.is_foe, who.ids)):
                deed.kind, deed["terse"], deed.names["by"] = "blow", "yes", earlier
        elif last.kind == "save" and (last["listed"] or not (earlier or last["roll"])):
            # `Saves vs fear: Bran 15, Oda 18`.
            last.slots.pop("save", None)
            deed.kind, deed.slots = "save", {"roll": [deed["n"]], "vs": [last["vs"]], "listed": ["yes"]}
        elif last["called"] or last.kind == "initiative":
            deed.kind = "initiative"
        elif last["hazard"] or (link == ":" and _is_a_hazard(last)):
            # `Rockfall: Kesh 6, Oda 4`.
            last.kind = "topic" if last.kind == "more" else last.kind
            deed.kind, deed["weapon"], deed["hazard"] = "blow", last["weapon"], "yes"
        elif last.kind == "cure" and link == "(" and who == last.names.get("by"):
            # `Ilse clw Oda 4 (Ilse 10)` is where the drain leaves her.
            deed.kind, deed.slots = "total", {"hp": [deed["n"]], "agrees": ["yes"]}
        elif last.kind in ("heal", "cure"):
            deed["after"] = "heal"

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
            deed["by_someone"] = "yes"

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
        is_far_back = not self.mentioned and (self.is_said or not self.before.deeds)
        if slot == "to" and (pronoun == "you" or is_far_back):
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
        if deed["was"] and last and last.kind == "cure" and last["was"] and "by" in last.names:
            patient = last.names["by"]
        if deed.kind == "flee" and link in ("which", "who") and patient:
            self.subject = patient
        if deed.kind == "total" and not self._topic:
            deed["inferred"] = "yes"
        if last and last.kind == "cure" and deed.kind == "heal" and last.is_unfinished and link != "and":
            return
        if not (patient or self.subject or last or self.mentioned) and (earlier := self.before.last):
            patient = earlier.names.get("to")
            deed.doubt = "" if deed.kind in ("save", "afflict", "total") and not self.is_said else UNTOLD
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
            if deed["sums_up"] and self.last:
                deed.doubt = f"{deed['n']} may be a total"
            if self.subject and not self.cast.side(foes=True) and deed["measured"]:
                deed.names.setdefault("to", self.subject)
        if deed.kind != "blow" or "to" in deed.names or deed["lacks"] == "to" or deed["weapon"] == "fall":
            return
        last = self.last or (self.before.last if deed["back"] else None)
        by = deed.names.get("by")
        if not last:
            return
        if last.kind == "spend" and "target" in last.names and by in (None, last.names.get("to")):
            deed.names |= {"to": last.names["target"], "by": last.names["to"]}
        elif last.kind not in ("blow", "miss") or not {"to", "by"} <= last.names.keys():
            return
        elif deed["back"] and by in (None, last.names["to"]):
            deed.names["to"] = last.names["by"]
        elif by in (None, last.names["by"]) and not (deed["back"] or self._after_aside):
            deed.names |= {"to": last.names["to"], "by": last.names["by"]}


def _only_measures(last: Deed | None, time: Deed, link: str) -> bool:
    """As in `Harn, 2 days by road`, `a ritual (takes 2 hours)` and `3 days travel: 1 day by boat`."""
    if link in ("(", "which"):
        return True
    if last:
        return last.kind in TIMES and (
            link in (":", "/") or (link == "," and last.kind == time.kind == "rest")
        )
    is_brief = time["vague"] or (time.kind == "travel" and not time["verb"])
    return bool(is_brief and link in (",", ":", "—", "-", "."))


def _is_another_attack(blow: Deed, miss: Deed) -> bool:
    """As in `claws Oda 6, bite misses`, or `the rest miss`."""
    first = blow["weapon"] or blow["verb"]
    are_both_named = miss["weapon"] in NATURAL and first.removesuffix("s") in NATURAL
    return bool(miss["others"] or (are_both_named and first.removesuffix("s") != miss["weapon"]))


def _is_a_hazard(deed: Deed) -> bool:
    return deed.kind == "more" and deed.told == {"weapon"} and "hazard" in kinds_of(deed["weapon"])
