"""The players' view. Everything shown to players passes through here, and only what is listed passes."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby
from operator import attrgetter
from typing import TYPE_CHECKING, TypeVar, assert_never

from msgspec import structs

from projections.engine import trace as tr
from projections.engine.events import Added, CardDrawn, Grouped, Rolled, TicksRolled
from projections.engine.state import FIRST_PARTY, Creature, Fight, State, name_key
from projections.engine.timeline import Scene
from projections.engine.trace import Step
from projections.queries.standing import Standing
from projections.references import creature_id, first_name_of
from projections.rulebook.records import ConditionRecord
from projections.rules.secrets import as_believed

if TYPE_CHECKING:
    from ledger.queries.chapters import Chapter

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
UNSEEN_FOE, UNSEEN_FRIEND = "an unseen foe", "an unseen healer"


Numbered = TypeVar("Numbered", Fight, "Chapter")


@dataclass(frozen=True)
class PlayerView:
    """`hidden` are those whose HP are secret today, which an older number would give away.

    `only` narrows the view to one character. `known_as` holds today's false names by id, and they apply
    to the past too. An id holds a name, so theirs are changed as well, but for `keeps_id`'s, for a page that
    shows no ids. `strangers` were added hidden, and have never been seen.
    """

    hidden: frozenset[str]
    only: str | None = None
    known_as: Mapping[str, str] = field(default_factory=dict, hash=False)
    hidden_fights: tuple[int, ...] = ()
    strangers: frozenset[str] = frozenset()
    keeps_id: str | None = None

    @classmethod
    def over(cls, today: State, only: str | None) -> "PlayerView":
        return cls(
            frozenset(who for who, each in today.creatures.items() if today.rules.hides_hp(each.sheet)),
            only,
            dict(today.known_as),
            tuple(today.hidden_fights),
            frozenset(today.strangers),
        )

    @cached_property
    def _false_ids(self) -> dict[str, str]:
        found: dict[str, str] = {}
        taken: set[str] = set()
        for who, name in self.known_as.items():
            if who != self.keeps_id:
                # Two of one batch may go by one name.
                while (false := creature_id(name, int(who.rpartition("#")[2]))) in taken:
                    name += "+"
                taken.add(false)
                found[who] = false
        return found

    @cached_property
    def _true_ids(self) -> dict[str, str]:
        return {false: who for who, false in self._false_ids.items()}

    def id_of(self, who: str) -> str:
        return self._false_ids.get(who, who)

    def true_id(self, shown: str) -> str:
        return self._true_ids.get(shown, shown)

    def name_of(self, who: str, name: str) -> str:
        return self.known_as.get(who, name)

    def state(self, state: State) -> State:
        """As the players believe it to be, but with true ids and HP. It is not to be changed."""
        creatures = {who: self._creature(each) for who, each in state.creatures.items() if not each.is_hidden}
        at_table = state.known_at_table
        return structs.replace(
            state,
            creatures=creatures,
            ids_by_name={name_key(each.name): who for who, each in creatures.items()},
            gone={},
            parties={
                name: structs.replace(each, fight=None) if state.hides(each) else each
                for name, each in state.parties.items()
                if name in (FIRST_PARTY, at_table) or each.is_known
            },
            at_table=at_table,
        )

    def _creature(self, creature: Creature) -> Creature:
        believed, name = as_believed(creature), self.known_as.get(creature.id)
        return structs.replace(believed, name=name) if name else believed

    def standings(self, standings: Iterable[Standing]) -> list[Standing]:
        return [
            self._standing(each) for each in standings if self.only in (None, each.id) and not each.unseen
        ]

    def _standing(self, true: Standing) -> Standing:
        each, secret = true.believed or true, true.secret or true.id in self.hidden
        fields = STANDING if secret else STANDING + OWN_STANDING
        seen = Standing(secret=secret, **{field: getattr(each, field) for field in fields})
        seen.id, seen.name = self.id_of(each.id), self.name_of(each.id, each.name)
        seen.follows = each.leader and self.name_of(each.leader, each.follows or "")
        # Anyone can see who lies senseless, whatever the cause.
        seen.state = true.state
        seen.records = {name: _record(record, secret) for name, record in each.records.items()}
        if each.kind == "pc":
            seen.stock, seen.daily = each.stock, each.daily
        return seen

    def steps(self, steps: Iterable[Step]) -> list[Step]:
        shown = (seen for step in steps if (seen := self._step(step)))
        entries = (_without_timing(list(entry)) for _, entry in groupby(shown, attrgetter("entry")))
        return [step for entry in entries for step in entry]

    @property
    def widened(self) -> "PlayerView":
        """The whole table's view."""
        return replace(self, only=None)

    def name_in(self, state: State) -> str | None:
        """The name of the one character that it is narrowed to."""
        if self.only is None:
            return None
        found = state.creatures.get(self.only)
        return self.name_of(self.only, found.name if found else first_name_of(self.only))

    def fights(self, listed: Iterable[Numbered]) -> list[Numbered]:
        """Without those of a hidden party, and numbered as if they had never been."""
        hidden = set(self.hidden_fights)
        return [
            structs.replace(each, number=self.fight_number(each.number))
            for each in listed
            if each.number not in hidden
        ]

    def fight_number(self, true: int) -> int:
        return true - bisect_left(self.hidden_fights, true)

    def _step(self, step: Step) -> Step | None:
        if step.unseen or (self.only and step.who and self.only not in (step.who, step.by_id)):
            return None
        secret = step.secret or step.who in self.hidden
        told = self._without_secrets(step)
        seen = (None if secret else _seen_by_its_keeper(told)) or _seen_by_anyone(told)
        if seen is None or (secret and step.cause_unseen and isinstance(seen, tr.Harmed)):
            return None
        seen.entry, seen.clock, seen.secret = step.entry, step.clock, secret
        seen.who, seen.name = self.id_of(step.who), self.name_of(step.who, step.name)
        if step.by_unseen:
            seen.by = (
                UNSEEN_FRIEND if isinstance(step, tr.CureReceived | tr.Potion | tr.Salve) else UNSEEN_FOE
            )
        elif step.by_id:
            seen.by_id, seen.by = self.id_of(step.by_id), self.name_of(step.by_id, step.by or "")
        if not secret and self.only in (None, step.who):
            seen.change, seen.hp, seen.max_hp = step.change, step.hp, step.max_hp
            seen.rule = seen.RULE if step.cause_unseen else step.rule
        return seen

    def _without_secrets(self, step: Step) -> Step:
        """What it would have been without them. It has yet to pass the lists below."""
        if step.cause_unseen:
            return _without_cause(step)
        match step:
            case tr.Revealed():
                return step.news
            case tr.Overruled(appears_as=str(kind)):
                return tr.Arrived(kind)
            case tr.Arrived():
                follows = step.leader and self.name_of(step.leader, step.follows or "")
                return structs.replace(step, follows=follows)
            case tr.TimeWentBy() if step.only or step.excepted:
                only, excepted = (
                    [self.name_of(step.seen[name], name) for name in names if name in step.seen]
                    for names in (step.only, step.excepted)
                )
                return tr.TimeWentBy(
                    "wait" if step.only and not only else step.how, step.rounds, only, excepted
                )
            case tr.FightBegan() | tr.FightOver():
                return type(step)(self.fight_number(step.number), step.title)
            case tr.DowntimeTaken():
                return tr.DowntimeTaken(step.day, step.anyone_seen_behind)
            case tr.PassedOver(leader=str(who)):
                return tr.PassedOver(self.name_of(who, step.group))
            case tr.Bled() if step.secret_conditions:
                return tr.Bled([each for each in step.conditions if each not in step.secret_conditions])
            case tr.SaveOwed(needs=int(needs)):
                return tr.SaveOwed(step.against, needs - step.secret_penalty)
            case tr.SaveMade() if step.secret_penalty:
                return _without_secret_penalty(step)
        return step


def is_unseen(state: State, scene: Scene) -> bool:
    """Whether an entry is wholly the referee's, so that to players it is no sign that a party played."""
    for event in scene.events:
        if isinstance(event, Added):
            party = state.party_named(event.party) if event.party else state.party
            is_unmet = event.sheet.kind == "monster" and not (party and party.is_known)
            return is_unmet if event.sheet.hidden is None else event.sheet.hidden
        if isinstance(event, CardDrawn | Rolled | TicksRolled | Grouped):
            continue
        about = state.creatures.get(getattr(event, "who", ""))
        if not (about.is_hidden or getattr(event, "secret", False) if about else state.hides(state.party)):
            return False
    return True


def _without_cause(step: Step) -> Step:
    match step:
        case tr.Died():
            return tr.Died("harm")
        case tr.LuckSpent():
            return tr.LuckSpent(None)
        case tr.EffectHealed():
            return tr.EffectHealed("")
    return tr.Harmed()


def _without_secret_penalty(save: tr.SaveMade) -> tr.SaveMade:
    """Where the secret turned it, no sum that they know of is true, so they get the outcome alone."""
    penalty = save.penalty - save.secret_penalty
    adds_up = save.roll and save.target and (save.roll + save.spent - penalty >= save.target) == save.passed
    return structs.replace(save, penalty=penalty, roll=save.roll if adds_up else None)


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
            | tr.Corrected()
            | tr.BestiaryShelved()
            | tr.Trouble()
            | tr.CheckHeld()
            | tr.DieRolled()
            | tr.Overruled()
            | tr.Redrawn()
            | tr.NoFurtherCard()
            | tr.DamageRolled()
            | tr.Revealed()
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
        case tr.Harmed() | tr.EffectHealed() if step.condition is not None:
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
