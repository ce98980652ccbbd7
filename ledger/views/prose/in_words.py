"""Results with their conditions as words, "injured left leg", for readers who will not type them back."""

import dataclasses
import re
from typing import Any

from msgspec.structs import replace

from ledger.queries.evening import Evening
from ledger.views.prose.phrases import DEATHS
from projections.engine.trace import Bled, Died, Step
from projections.queries.standing import Standing

_JOINT = re.compile(r"(?<=[^\W\d])-(?=[^\W\d])")


def condition(name: str) -> str:
    return _JOINT.sub(" ", name)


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
    return replace(told, **changes) if changes else told


def standing(who: Standing) -> Standing:
    if not who.conditions:
        return who
    return replace(
        who,
        conditions=list(map(condition, who.conditions)),
        records={condition(name): record for name, record in who.records.items()},
        wearing_off=list(map(condition, who.wearing_off)),
        countdowns=[
            replace(each, condition=each.condition and condition(each.condition)) for each in who.countdowns
        ],
    )


def evening(found: Evening) -> Evening:
    samples = [
        dataclasses.replace(each, standings=list(map(standing, each.standings))) for each in found.samples
    ]
    return dataclasses.replace(found, steps=list(map(step, found.steps)), samples=samples)
