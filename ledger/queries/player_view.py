"""The players' view. Everything shown to players passes through here, and only what is listed passes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter
from typing import assert_never

from projections.engine import trace as tr
from projections.engine.state import State
from projections.engine.trace import Step
from projections.queries.standing import Standing
from projections.references import first_name_of
from projections.rulebook.records import ConditionRecord

STANDING = (
    *("id", "name", "kind", "party", "clock", "played_by", "follows"),
    *("state", "bleeding", "card", "exhaustion", "penalty"),
    *("conditions", "owes", "wound_system", "in_pool", "wearing_off", "initiative", "lateness"),
    "save_penalties",
)
OWN_STANDING = (
    *("level", "hit_dice", "hp", "max_hp", "drained", "dies_in", "death_floor"),
    *(
        "temp_hp",
        "regenerates",
        "burns",
        "worst_case",
        "convalescent_day",
        "convalescence_days",
        "countdowns",
        "save_needs",
    ),
)


RECORD = ("effect", "unconscious", "fatal", "bleeds", "maims", "injury", "ended_by", "penalty", "bonus")
OWN_RECORD = ("hurts", "heals", "every", "temp")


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
            frozenset(who for who, each in today.creatures.items() if today.rules.hides_hp(each.sheet)), only
        )

    def standings(self, standings: Iterable[Standing]) -> list[Standing]:
        shown = []
        for each in standings:
            if self.only in (None, each.id):
                secret = each.secret or each.id in self.hidden
                fields = STANDING if secret else STANDING + OWN_STANDING
                seen = Standing(secret=secret, **{field: getattr(each, field) for field in fields})
                seen.records = {name: _record(record, secret) for name, record in each.records.items()}
                if each.kind == "pc":
                    seen.stock, seen.daily = each.stock, each.daily
                shown.append(seen)
        return shown

    def steps(self, steps: Iterable[Step]) -> list[Step]:
        shown = (seen for step in steps if (seen := self._step(step)))
        entries = (_without_timing(list(entry)) for _, entry in groupby(shown, attrgetter("entry")))
        # A correction's mark with nothing beside it would tell of an entry that is void or hidden.
        return [
            step
            for entry in entries
            if not all(isinstance(each, tr.Corrected) for each in entry)
            for step in entry
        ]

    @property
    def widened(self) -> "PlayerView":
        """The whole table's view."""
        return PlayerView(self.hidden)

    def name_in(self, state: State) -> str | None:
        """The name of the one character that it is narrowed to."""
        if self.only is None:
            return None
        return found.name if (found := state.creatures.get(self.only)) else first_name_of(self.only)

    def _step(self, step: Step) -> Step | None:
        if self.only and step.who and self.only not in (step.who, step.by_id):
            return None
        secret = step.secret or step.who in self.hidden
        seen = (None if secret else _seen_by_its_keeper(step)) or _seen_by_anyone(step)
        if seen is None:
            return None
        seen.entry, seen.clock, seen.who, seen.name = step.entry, step.clock, step.who, step.name
        seen.by_id, seen.by, seen.secret = step.by_id, step.by, secret
        if not secret and self.only in (None, step.who):
            seen.change, seen.hp, seen.max_hp, seen.rule = step.change, step.hp, step.max_hp, step.rule
        return seen


def _record(record: ConditionRecord, secret: bool) -> ConditionRecord:
    shown = RECORD if secret else RECORD + OWN_RECORD
    return ConditionRecord(**{field: getattr(record, field) for field in shown})


def _seen_by_anyone(step: Step) -> Step | None:
    """A new step with only what anyone at the table would see, so that a field added later stays hidden."""
    match step:
        case tr.CalendarChosen():
            return tr.CalendarChosen(step.calendar)
        case tr.RulesSet():
            return tr.RulesSet(step.rules, step.first)
        case tr.SessionBegan() | tr.FightBegan() | tr.FightOver():
            return type(step)(step.number, step.title)
        case tr.TimeWentBy():
            return tr.TimeWentBy(step.how, step.rounds, step.only, step.excepted)
        case tr.Seated():
            return tr.Seated(step.party, step.new)
        case tr.Moved():
            return tr.Moved(step.party)
        case tr.CaughtUp():
            return tr.CaughtUp(step.rounds, step.rest_days, step.travel)
        case tr.DowntimeTaken():
            return tr.DowntimeTaken(step.day, step.anyone_behind)
        case tr.PassedOver():
            return tr.PassedOver(step.group)
        case tr.Corrected():
            return tr.Corrected(step.action)
        case tr.Arrived():
            return tr.Arrived(step.role, party=step.party, follows=step.follows)
        case tr.Struck():
            return tr.Struck(step.location, step.band, step.card, step.penalty, step.fatal, nth=step.nth)
        case tr.Harmed():
            # A tick is as hidden as bleeding is, since its timing is a countdown.
            return None if step.condition else tr.Harmed()
        case tr.AttackRolled():
            return tr.AttackRolled(step.hit)
        case tr.CardChanged() | tr.Exhausted():
            return type(step)(step.card, step.penalty)
        case tr.SaveOwed():
            return tr.SaveOwed(step.against)
        case tr.SaveMade():
            return tr.SaveMade(step.against, step.passed, step.location, house=step.house)
        case tr.LuckSpent():
            return tr.LuckSpent(step.on)
        case tr.Fell():
            return tr.Fell(step.again, step.bleeds)
        case tr.GotUp() | tr.Woke():
            return type(step)(step.awake)
        case tr.Died():
            return tr.Died(step.cause)
        case tr.Suffered():
            return tr.Suffered(step.condition, _record(step.record, secret=True), step.wears_off, step.helps)
        case tr.Recovered():
            return tr.Recovered(step.condition)
        case tr.HerbsTaken():
            return tr.HerbsTaken(step.days)
        case tr.CureReceived() | tr.SelfCured():
            return type(step)(step.cure, step.title)
        case tr.Stocked():
            return (
                tr.Stocked(step.thing, step.left, step.added, step.daily, True) if step.is_a_players else None
            )
        case tr.TookPlace():
            return tr.TookPlace(step.score, step.modifier)
        case tr.PoolFinished():
            return tr.PoolFinished(step.raised)
        case (
            tr.Departed()
            | tr.LevelGained()
            | tr.LevelLost()
            | tr.ClashRolled()
            | tr.LiesBound()
            | tr.WasBound()
            | tr.Staunched()
            | tr.LivesAgain()
            | tr.RaisedFromDeath()
            | tr.Potion()
            | tr.Salve()
            | tr.Collapsed()
            | tr.BondMade()
            | tr.EnteredPool()
            | tr.PoolForfeited()
        ):
            return type(step)()
        case (
            tr.Note()
            | tr.BestiaryShelved()
            | tr.Trouble()
            | tr.CheckHeld()
            | tr.DieRolled()
            | tr.Overruled()
            | tr.Redrawn()
            | tr.NoFurtherCard()
            | tr.DamageRolled()
            | tr.NotStacked()
            | tr.Spared()
            | tr.Halved()
            | tr.Regenerated()
            | tr.Bought()
            | tr.AddedToBlow()
            | tr.Shielded()
            | tr.EffectHealed()
            | tr.Bled()
            | tr.StillDying()
            | tr.WeekBegun()
            | tr.NoHealing()
            | tr.Mended()
            | tr.Drained()
            | tr.DrainReturned()
        ):
            return None
        case _:
            assert_never(step)


def _seen_by_its_keeper(step: Step) -> Step | None:
    """More, for a character who keeps their own HP. None where that shows no more."""
    match step:
        case tr.LevelLost():
            return tr.LevelLost(step.level)
        case tr.LevelGained():
            return tr.LevelGained(step.level, step.roll)
        case tr.SaveOwed():
            return tr.SaveOwed(step.against, step.needs)
        case tr.SaveMade():
            return tr.SaveMade(
                step.against,
                step.passed,
                step.location,
                step.roll,
                step.target,
                step.spent,
                step.penalty,
                house=step.house,
            )
        case tr.Suffered():
            return tr.Suffered(
                step.condition,
                _record(step.record, secret=False),
                step.wears_off,
                step.helps,
                step.rounds,
                step.temp_hp,
            )
        case tr.SelfCured():
            return tr.SelfCured(step.cure, step.title, step.healed, step.drained, step.rounds)
        case tr.Collapsed() | tr.EnteredPool():
            return type(step)(step.rounds)
        case tr.Drained():
            return tr.Drained(step.rounds)
        case tr.Harmed() | tr.EffectHealed() if step.condition:
            return type(step)(step.condition)
        case tr.Halved():
            return tr.Halved(step.full, step.left, step.save)
        case tr.Shielded():
            return tr.Shielded(step.condition, step.absorbed, step.left)
        case tr.Bled():
            return tr.Bled(step.conditions)
        case tr.NoHealing():
            return tr.NoHealing(step.day, step.days, step.because)
        case tr.Mended():
            return tr.Mended(step.days)
        case tr.Regenerated() | tr.DrainReturned() | tr.Overruled():
            return type(step)()
    return None


# The order in which outcomes are told, since the true one would betray their timing.
OUTCOMES = (
    *(tr.CardChanged, tr.Exhausted, tr.Fell, tr.GotUp, tr.Staunched, tr.Died, tr.Suffered, tr.Recovered),
    *(tr.Woke, tr.PoolForfeited, tr.PoolFinished),
)


def _without_timing(steps: Sequence[Step]) -> list[Step]:
    """The day on which a card goes would betray the HP behind it, so only the outcome of time is told."""
    ends = {
        step.who: step.clock + step.rounds for step in steps if isinstance(step, tr.TimeWentBy | tr.CaughtUp)
    }
    if not ends:
        return list(steps)
    outcomes = {
        (step.who, OUTCOMES.index(type(step)), getattr(step, "condition", "")): step
        for step in steps
        if step.secret and isinstance(step, OUTCOMES)
    }
    for step in outcomes.values():
        step.clock = ends.get(step.who) or ends.get("") or step.clock
    in_order = [step for step in steps if not step.secret or isinstance(step, tr.CaughtUp | tr.Moved)]
    return in_order + [outcomes[key] for key in sorted(outcomes)]
