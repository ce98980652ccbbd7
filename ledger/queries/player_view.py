"""The players' view. Everything shown to players passes through here, and only what is listed passes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter

from projections.engine.state import State
from projections.engine.trace import Step
from projections.queries.standing import Standing
from projections.rules.cards import has_hidden_hp

STANDING = (
    *("id", "name", "kind", "state", "bleeding", "card", "exhaustion", "penalty"),
    *("conditions", "owes", "wound_system", "in_pool"),
)
OWN_STANDING = (
    *("level", "hit_dice", "hp", "max_hp", "drained", "dies_in", "floor"),
    *("convalescent_day", "countdowns", "save_needs"),
)

# The steps that anyone at the table would see, and the facts that each may carry.
STEPS: dict[str, tuple[str, ...]] = {
    "rules": ("rules", "first"),
    "session": ("number", "title"),
    "fight": ("number", "title"),
    "fight-over": ("number", "title"),
    "time": ("how", "rounds", "only", "excepted"),
    "corrected": ("action",),
    "added": ("kind",),
    "retired": (),
    "levelled": (),
    "blow": ("by", "by_id", "location", "band", "card", "penalty", "fatal"),
    "attacked": ("by", "by_id", "hit"),
    "clashed": ("by", "by_id"),
    "card": ("card", "penalty"),
    "exhaustion": ("card", "penalty"),
    "owed": ("against",),
    "saved": ("against", "passed", "location", "blow"),
    "spent": ("on",),
    "fell": ("again",),
    "lies-bound": (),
    "got-up": ("awake",),
    "bound": (),
    "staunched": (),
    "died": ("cause",),
    "raised": (),
    "afflicted": ("condition",),
    "recovered": ("condition",),
    "potion": (),
    "salve": (),
    "herbs": ("days",),
    "cured": ("cure", "by", "by_id"),
    "self-cured": ("cure",),
    "collapsed": (),
    "woke": ("awake",),
    "bonded": (),
    "pool-entered": (),
    "pool-forfeited": (),
    "pool-finished": ("raised",),
}
# More, for characters who keep their own HP. These steps also keep their amounts and balances.
OWN_STEPS: dict[str, tuple[str, ...]] = {
    "levelled": ("level", "roll"),
    "owed": ("needs",),
    "saved": ("roll", "spent", "penalty", "target"),
    "afflicted": ("rounds",),
    "self-cured": ("healed", "drained", "rounds"),
    "collapsed": ("rounds",),
    "pool-entered": ("rounds",),
    "bled": ("neck",),
    "mended": (),
    "no-healing": ("day", "because"),
    "drained": ("rounds",),
    "returned": (),
    "ruled": (),
}


@dataclass(frozen=True)
class PlayerView:
    """`hidden` are those whose HP are secret today, which an older number would give away.

    `only` narrows the view to one character.
    """

    hidden: frozenset[str]
    only: str | None = None

    @classmethod
    def over(cls, today: State, only: str | None) -> "PlayerView":
        return cls(
            frozenset(who for who, each in today.creatures.items() if has_hidden_hp(each, today.rules)), only
        )

    def standings(self, standings: Iterable[Standing]) -> list[Standing]:
        shown = []
        for each in standings:
            if self.only in (None, each.id):
                secret = each.secret or each.id in self.hidden
                fields = STANDING if secret else STANDING + OWN_STANDING
                shown.append(Standing(secret=secret, **{field: getattr(each, field) for field in fields}))
        return shown

    def steps(self, steps: Iterable[Step]) -> list[Step]:
        shown = (seen for step in steps if (seen := self._step(step)))
        return [
            step for _, entry in groupby(shown, attrgetter("entry")) for step in _without_timing(list(entry))
        ]

    def _step(self, step: Step) -> Step | None:
        if self.only and step.who and self.only not in (step.who, step.facts.get("by_id")):
            return None
        secret = step.secret or step.who in self.hidden
        lists = [STEPS] if secret else [STEPS, OWN_STEPS]
        if not any(step.what in each for each in lists):
            return None
        facts = {
            key: step.facts[key] for each in lists for key in each.get(step.what, ()) if key in step.facts
        }
        shown = Step(
            step.entry, step.clock, step.what, who=step.who, name=step.name, secret=secret, facts=facts
        )
        if not secret and self.only in (None, step.who):
            shown.change, shown.hp, shown.max_hp, shown.rule = step.change, step.hp, step.max_hp, step.rule
        return shown


def _without_timing(steps: Sequence[Step]) -> list[Step]:
    """The day on which a card goes would betray the HP behind it, so only the outcome of time is told."""
    spans = [step for step in steps if step.what == "time"]
    if not spans:
        return list(steps)
    outcomes = {(step.who, step.what, step.facts.get("condition", "")): step for step in steps if step.secret}
    for step in outcomes.values():
        step.clock = spans[-1].clock + spans[-1].facts["rounds"]
    ordered = sorted(outcomes, key=lambda key: (key[0], list(STEPS).index(key[1]), key[2]))
    return [step for step in steps if not step.secret] + [outcomes[key] for key in ordered]
