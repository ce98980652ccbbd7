"""Each kind of step in words. A creature's steps are predicates: "takes 9", "falls".

The players' view leaves facts out, so every phrase reads well with only those that it is given.
"""

from collections.abc import Callable

from ledger.views.prose.wording import counted, face, listing, part, span, with_effect
from projections.engine.clock import DAY, moment
from projections.engine.trace import Step
from projections.queries.standing import as_typed
from projections.rulebook import LOCATIONS

CURE_NAMES = {
    "light": "Cure Light Wounds",
    "serious": "Cure Serious Wounds",
    "critical": "Cure Critical Wounds",
    "hands": "healing hands",
    "heal": "Heal",
}
DEATHS = {
    "blow": "is killed",
    "bleeding": "bleeds to death",
    "drain": "dies of the drain",
    "disembowelled": "dies, disembowelled",
    "disintegrated": "is disintegrated",
    "referee": "is dead, on the referee's word",
}
MENDING = {
    "rest": "resting",
    "no-rest": "without rest",
    "herbs": "from herbs",
    "convalescence": "as the first week ends",
}


def _fact(step: Step, key: str, template: str) -> str:
    value = step.facts.get(key)
    return "" if value is None or value is False or value == "" else template.format(value)


def _amount(step: Step, known: str, hidden: str) -> str:
    return hidden if step.change is None else known.format(abs(step.change))


def _after(step: Step, template: str) -> str:
    return template.format(span(step.facts["rounds"])) if step.facts.get("rounds") else ""


def _blow(step: Step) -> str:
    facts = step.facts
    missed = facts["band"] == "near miss"
    text = _amount(step, "takes {}", "is attacked" if missed else "is struck")
    text += _fact(step, "dice", " (rolled {})")
    if facts["location"]:
        text += f" in the {part(facts['location'])}"
    if facts.get("drawn_by") == "ledger":
        text += " (ledger's card)"
    text += _fact(step, "by", " by {}" if step.change is None else " from {}")
    if step.change == 0:
        return f"{text}: no harm"
    results = [facts["band"], facts["card"] and face(facts["card"], facts["penalty"])]
    return f"{text}: {', '.join(filter(None, results))}" if any(results) else text


def _saved(step: Step) -> str:
    facts = step.facts
    text = f"{'saves' if facts['passed'] else 'fails to save'} against {facts['against']}"
    if facts.get("roll") is None or facts.get("target") is None:
        return text
    roll, spent, penalty = facts["roll"], facts["spent"], facts["penalty"]
    text += f": {roll}" + _fact(step, "dice", " (rolled {})")
    if spent:
        text += f" + {spent} spent"
    if penalty:
        text += f" - {penalty}"
    if spent or penalty:
        text += f" = {roll + spent - penalty}"
    return f"{text}, needing {facts['target']}"


def _healing(step: Step, source: str) -> str:
    text = _amount(step, "regains {}", "is tended") + f" {'by' if step.change is None else 'from'} {source}"
    offered = step.facts.get("offered")
    notes = [_fact(step, "dice", "rolled {}")]
    if offered is not None and offered != step.change:
        notes.append(f"{offered} offered, but no more to heal")
    if step.facts.get("cure") == "heal" and step.facts.get("roll"):
        notes.append(f"all but {step.facts['roll']}")
    return text + (f" ({', '.join(filter(None, notes))})" if any(notes) else "")


def _self_cured(step: Step) -> str:
    text = f"uses {CURE_NAMES[step.facts['cure']]} on their own wounds"
    return (
        text
        + _fact(step, "healed", ": {} healed")
        + _fact(step, "drained", ", {} drained")
        + _after(step, " for {}")
    )


def _added(step: Step) -> str:
    text = {"pc": "joins the party", "npc": "joins as an NPC", "monster": "appears"}[step.facts["kind"]]
    bonus = step.facts.get("assumed_bonus")
    assumed = "" if bonus is None else f", CON bonus {bonus:+} assumed"
    rolls = (step.facts.get("dice") or "").split(",")
    best = f", best of {len(rolls)}" * (len(rolls) > 1)
    return text + f" (rolled {rolls[0]}{best})" * bool(rolls[0]) + assumed


def _levelled(step: Step) -> str:
    if step.change is None:
        return "gains a level"
    text = f"reaches level {step.facts['level']}"
    gain = f"+{step.change} HP" if step.change else f"the reroll of {step.facts['roll']} is no better"
    return f"{text}: {gain}" + _fact(step, "save", ", saves on {}")


def _ruled(step: Step) -> str:
    changes = step.facts.get("changes", {})
    spelled = " ".join(f"{key}={_setting(value)}" for key, value in changes.items())
    return "is set by the referee" + (f" to {spelled}" if spelled else "") + _fact(step, "why", " ({})")


def _setting(value: object) -> str:
    if isinstance(value, dict):
        return ":".join(map(str, value.values()))
    if isinstance(value, list | tuple):
        return ",".join(f"d{each}" if isinstance(each, int) else _setting(each) for each in value) or "none"
    return as_typed(value)


def _no_healing(step: Step) -> str:
    if "because" in step.facts:
        return (
            "gains nothing from rest "
            + {"pool": "in a pool", "bleeding": "while bleeding"}[step.facts["because"]]
        )
    return f"heals nothing: day {step.facts['day']} of the first week after a fall"


def _attacked(step: Step) -> str:
    rolls = _fact(step, "attack", ", {} against ") + _fact(step, "defence", "{}")
    return f"is {'hit' if step.facts['hit'] else 'missed'} by {step.facts['by']}{rolls}"


def _clashed(step: Step) -> str:
    facts = step.facts
    tie = ", a tie" * ("attack" in facts and facts["attack"] == facts["defence"])
    return (
        f"clashes with {facts['by']}"
        + _fact(step, "attack", ", {} against ")
        + _fact(step, "defence", "{}")
        + tie
    )


def _rolled(step: Step) -> str:
    if not step.facts["dice"]:
        return ""
    return f"gets {step.facts['value']} for {step.facts['question']} (rolled {step.facts['dice']})"


def _time(step: Step) -> str:
    facts = step.facts
    length = counted(facts["rounds"], "round") if facts["how"] == "round" else span(facts["rounds"])
    if facts["how"] == "rest":
        length = f"{counted(facts['rounds'] // DAY, 'day')} of rest"
        length += f" for {listing(facts['only'])}" if facts["only"] else ""
        length += f", except for {listing(facts['excepted'])}" if facts["excepted"] else ""
    elif facts["how"] == "travel":
        length += " of travel"
    return f"{length}: it is now {moment(step.clock + facts['rounds'])}"


def _corrected(step: Step) -> str:
    text = f"Entry {step.entry} was {step.facts['action']}" + _fact(step, "why", " ({})")
    return text + _fact(step, "was", ". It read: {}")


def _titled(step: Step, kind: str, verb: str) -> str:
    return f"{kind} {step.facts['number']} {verb}" + _fact(step, "title", ": {}")


PHRASES: dict[str, Callable[[Step], str]] = {
    "rules": lambda s: (
        ("The campaign begins. Rules: " if s.facts["first"] else "The rules are now: ") + s.facts["rules"]
    ),
    "session": lambda s: _titled(s, "Session", "begins"),
    "fight": lambda s: _titled(s, "Fight", "begins"),
    "fight-over": lambda s: _titled(s, "Fight", "is over"),
    "note": lambda s: f"Note: {s.facts['text']}",
    "time": _time,
    "corrected": _corrected,
    "stranded": lambda s: f"No effect, since {s.facts['reason']}",
    "untrue": lambda s: f"This check no longer holds: {s.facts['reason']}",
    "undrawn": lambda s: f"Held back, since {s.facts['reason']}",
    "checked": lambda s: (
        "checks out: " + " ".join(f"{key}={value}" for key, value in s.facts["expected"].items())
    ),
    "added": _added,
    "retired": lambda s: "leaves the roster",
    "levelled": _levelled,
    "ruled": _ruled,
    "raised": lambda s: "lives again",
    "blow": _blow,
    "redrawn": lambda s: (
        f"was struck in the {part(LOCATIONS[s.facts['number']])} "
        f"in entry {s.facts['blow']}, by the table's card"
    ),
    "attacked": _attacked,
    "clashed": _clashed,
    "damage": lambda s: "faces {roll} damage + {margin} margin - {armour} armour".format(**s.facts),
    "rolled": _rolled,
    "card": lambda s: (
        f"now holds the {face(s.facts['card'], s.facts['penalty'])}"
        if s.facts["card"]
        else "gives back the wound card"
    ),
    "exhaustion": lambda s: (
        f"is exhausted: {face(s.facts['card'], s.facts['penalty'])}"
        if s.facts["card"]
        else "is no longer exhausted"
    ),
    "no-card": lambda s: "gets no further exhaustion card",
    "owed": lambda s: f"must save against {s.facts['against']}" + _fact(s, "needs", ": {} or more"),
    "saved": _saved,
    "spent": lambda s: _amount(s, "spends {} HP", "spends luck") + _fact(s, "on", " on a {} roll"),
    "fell": lambda s: "bleeds again" if s.facts["again"] else "falls, unconscious and bleeding",
    "lies-bound": lambda s: "lies unconscious, but bound",
    "got-up": lambda s: "gets up" if s.facts["awake"] else "has the HP to stand, but is still unconscious",
    "bled": lambda s: _amount(s, "bleeds {}", "bleeds") + _fact(s, "neck", ", with an open neck wound"),
    "bound": lambda s: "is bound and stops bleeding",
    "staunched": lambda s: "stops bleeding",
    "still-dying": lambda s: "is still dying: binding does not save the disembowelled",
    "died": lambda s: (
        DEATHS.get(s.facts["cause"], f"dies of the {s.facts['cause']}")
        + (f" (death floor {s.facts['floor']})" if s.facts.get("floor") else "")
    ),
    "convalescent": lambda s: (
        f"{'starts over on' if s.facts['again'] else 'faces'} a week before natural healing"
    ),
    "no-healing": _no_healing,
    "mended": lambda s: f"heals {s.change} {MENDING[s.rule]}",
    "afflicted": lambda s: f"suffers {with_effect(s.facts['condition'])}" + _after(s, " for {}"),
    "not-stacked": lambda s: f"has {s.facts['condition']} already, which does not stack",
    "already-healed": lambda s: f"is spared {s.facts['condition']}, the wounds having healed",
    "recovered": lambda s: f"is rid of {s.facts['condition']}",
    "potion": lambda s: _healing(s, s.facts.get("item") or "a potion"),
    "salve": lambda s: _healing(s, "a salve"),
    "herbs": lambda s: (
        f"begins {counted(s.facts['days'], 'day')} of herbs"
        + _fact(s, "replaces", ", in place of the last course")
    ),
    "cured": lambda s: _healing(s, f"{s.facts['by']}'s {CURE_NAMES[s.facts['cure']]}"),
    "self-cured": _self_cured,
    "drained": lambda s: _amount(s, "is drained of {}", "is drained") + _after(s, ", for {}"),
    "returned": lambda s: f"gets back {s.change} drained HP",
    "collapsed": lambda s: "collapses" + _after(s, " for {}, and the drain will then return at 1 a round"),
    "woke": lambda s: "wakes" if s.facts["awake"] else "is past the collapse, but still unconscious",
    "bonded": lambda s: "is bonded to the Blossom",
    "pool-entered": lambda s: "enters a healing pool" + _after(s, " for {}"),
    "pool-forfeited": lambda s: "is out of the pool too soon, and gains nothing from it",
    "pool-finished": lambda s: "rises from the pool " + ("alive and whole" if s.facts["raised"] else "whole"),
}
# These are whole sentences even when they concern a creature.
ASIDES = ("stranded", "untrue", "undrawn")


def phrase(step: Step) -> str:
    return PHRASES[step.what](step)
