"""Results with their conditions as words, "injured left leg", for readers who will not type them back."""

import dataclasses
import re
from typing import Any

from msgspec.structs import replace

from ledger.queries.evening import Evening
from ledger.views.prose.conditions import as_a_noun
from ledger.views.prose.phrases import DEATHS
from projections.engine.trace import Bled, CheckHeld, Died, DieRolled, Step, Trouble
from projections.queries.standing import Standing
from projections.rulebook.options import OPTIONS

_JOINT = re.compile(r"(?<=[^\W\d])-(?=[^\W\d])")
_HYPHENATED = re.compile(r"(?<![-\w])[^\W\d]+(?:-[^\W\d]+)+(?![-\w=])")
_TYPED = frozenset(value for values in OPTIONS.values() for value in values)


def condition(name: str) -> str:
    return _JOINT.sub(" ", name)


def noun(name: str) -> str:
    return as_a_noun(condition(name))


def within(text: str) -> str:
    """For a sentence that is made already. Names have capitals, and options stay as they are typed."""
    return _HYPHENATED.sub(
        lambda found: condition(found[0]) if found[0].islower() and found[0] not in _TYPED else found[0], text
    )


def step(told: Step) -> Step:
    changes: dict[str, Any] = {}
    if name := getattr(told, "condition", None):
        changes["condition"] = condition(name)
    elif isinstance(told, Bled):
        # The neck has a phrase of its own.
        changes["conditions"] = [
            each if each == "bleeding-neck" else condition(each) for each in told.conditions
        ]
    elif isinstance(told, Died) and told.cause not in DEATHS:
        changes = {"cause": condition(told.cause), "source": told.source and condition(told.source)}
    elif isinstance(told, DieRolled):
        changes["question"] = condition(told.question)
    elif isinstance(told, Trouble):
        changes["reason"] = within(told.reason)
    elif isinstance(told, CheckHeld):
        changes["expected"] = {key: within(value) for key, value in told.expected.items()}
    return replace(told, **changes) if changes else told


def standing(who: Standing) -> Standing:
    if not who.conditions:
        return who
    return replace(
        who,
        conditions=list(map(condition, who.conditions)),
        records={condition(name): record for name, record in who.records.items()},
        secret_conditions=list(map(condition, who.secret_conditions)),
        wearing_off=list(map(condition, who.wearing_off)),
        countdowns=[
            replace(each, condition=each.condition and condition(each.condition)) for each in who.countdowns
        ],
    )


def evening(found: Evening) -> Evening:
    """Of the earlier samples only the HP are shown."""
    *earlier, last = found.samples
    samples = [*earlier, dataclasses.replace(last, standings=list(map(standing, last.standings)))]
    last_seen = {who: standing(each) for who, each in found.last_seen.items()}
    return dataclasses.replace(
        found, steps=list(map(step, found.steps)), samples=samples, last_seen=last_seen
    )
