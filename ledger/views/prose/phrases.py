"""Each kind of step in words. A creature's steps are predicates: "takes 9", "falls".

The players' view leaves facts out, so every phrase reads well with only those that it is given.
"""

from typing import assert_never

from ledger.dates import date_text, moment
from ledger.views.prose.conditions import as_a_noun, with_effect
from ledger.views.prose.summary import so_many
from ledger.views.prose.wording import convalescence, counted, face, listing, part, span
from projections.engine import trace as tr
from projections.engine.calendar import Calendar
from projections.engine.clock import DAY
from projections.engine.trace import Step
from projections.queries.standing import as_typed

DEATHS = {
    "blow": "is killed",
    "bleeding": "bleeds to death",
    "level-drain": "is drained of life",
    "drain": "dies of the drain",
    "disembowelled": "dies, disembowelled",
    "disintegrated": "is disintegrated",
    "referee": "is dead, on the referee's word",
}
MENDING = {
    "rest": "resting",
    "no-rest": "without rest",
    "herbs": "from herbs",
}
TROUBLES = {
    "stranded": "No effect, since",
    "untrue": "This check no longer holds:",
    "undrawn": "Held back, since",
    "unsaved": "Since a correction,",
    "doubtful": "This is doubtful, since",
}


def phrase(step: Step, calendar: Calendar | None) -> str:
    told = _phrase(step, calendar)
    return told + _if(bool(told) and step.marked, " (secret)") + _if(step.cause_unseen, " (cause secret)")


def _phrase(step: Step, calendar: Calendar | None) -> str:
    match step:
        case tr.RulesSet():
            return ("The campaign begins. Rules: " if step.first else "The rules are now: ") + step.rules
        case tr.SessionBegan():
            return f"Session {step.number} begins" + _if(step.title, ": {}")
        case tr.FightBegan():
            fight = f"Fight {step.number}" if step.number else "A fight"
            return f"{fight} begins" + _if(step.title, ": {}")
        case tr.FightOver():
            fight = f"Fight {step.number}" if step.number else "The fight"
            return f"{fight} is over" + _if(step.title, ": {}")
        case tr.CalendarChosen():
            return (
                f"The calendar is {step.calendar.name}: day 1 is {date_text(1, step.calendar, weekday=True)}"
            )
        case tr.BestiaryShelved():
            return f"The bestiary {step.title} is kept, with {counted(step.creatures, 'creature')}"
        case tr.Note():
            return f"Note: {step.text}"
        case tr.TimeWentBy():
            return _time(step, calendar)
        case tr.Seated():
            return (
                f"{step.party}{_if(step.new, ', a new party,')} is at the "
                f"table: it is {moment(step.clock, calendar)}"
            )
        case tr.Moved():
            return f"joins {step.party}" if step.party else "leaves, to wait alone"
        case tr.CaughtUp():
            return _caught_up(step, calendar)
        case tr.DowntimeTaken():
            return f"Downtime until {date_text(step.day, calendar)}" + _if(
                not step.anyone_behind, ": nobody is behind"
            )
        case tr.PassedOver():
            return f"{step.group} is passed over" + _if(step.because, ", since {}")
        case tr.Corrected():
            return (
                f"Entry {step.entry} was {step.action}"
                + _if(step.why, " ({})")
                + _if(step.was, ". It read: {}")
            )
        case tr.Trouble():
            return f"{TROUBLES[step.finding]} {step.reason}"
        case tr.CheckHeld():
            return "checks out: " + " ".join(f"{key}={value}" for key, value in step.expected.items())
        case tr.DieRolled():
            return f"gets {step.value} for {step.question} (rolled {step.dice})" if step.dice else ""

        case tr.Arrived():
            return _arrived(step)
        case tr.Departed():
            return "leaves the roster"
        case tr.Overruled(why="revealed") if step.changes == {"hidden": False}:
            return "is revealed to the players"
        case tr.Overruled():
            changes = " ".join(f"{key}={_setting(value)}" for key, value in (step.changes or {}).items())
            return "is set by the referee" + _if(changes, " to {}") + _if(step.why, " ({})")
        case tr.LevelLost(change=None):
            return "loses a level"
        case tr.LevelLost():
            return f"is drained to level {step.level}: {step.change or 'no loss of'} HP" + _if(
                step.save, ", saves on {}"
            )
        case tr.LevelGained():
            return _level_gained(step)

        case tr.Struck():
            return _blow(step)
        case tr.Harmed():
            source = as_a_noun(step.condition or step.source or "")
            text = _amount(step, "loses {}", "is harmed") + _if(step.dice, " (rolled {})")
            return (
                text + _if(source, " to {}") + _if(step.by, " by {}" if step.change is None else ", from {}")
            )
        case tr.Halved():
            return f"faces {step.left} of {step.full}" + (
                f" for the save in entry {step.save}" if step.save else ", halved"
            )
        case tr.Shielded():
            return f"is spared {step.absorbed} by {as_a_noun(step.condition)}, which has {step.left} left"
        case tr.Redrawn(location=None):
            return f"draws no location card for entry {step.blow}, so this changes nothing"
        case tr.Redrawn():
            return f"was struck in the {part(step.location or '')} in entry {step.blow}, by the table's card"
        case tr.CardChanged():
            return (
                f"now holds the {face(step.card, step.penalty)}" if step.card else "gives back the wound card"
            )
        case tr.Exhausted():
            return f"is exhausted: {face(step.card, step.penalty)}" if step.card else "is no longer exhausted"
        case tr.NoFurtherCard():
            return "gets no further exhaustion card"
        case tr.TookPlace():
            made_of = [
                _if(step.dice, "rolled {}"),
                _if(step.modifier or None, f"{step.score}, and {{:+}} for exhaustion"),
            ]
            return f"acts on {step.score + step.modifier}" + _if(": ".join(filter(None, made_of)), " ({})")
        case tr.AttackRolled():
            return f"is {'hit' if step.hit else 'missed'} by {step.by}{_rolls(step)}"
        case tr.ClashRolled():
            tie = step.attack is not None and step.attack == step.defence
            return f"clashes with {step.by}{_rolls(step)}" + _if(tie, ", a tie")
        case tr.DamageRolled():
            return f"faces {step.roll} damage + {step.margin} margin - {step.armour} armour"

        case tr.SaveOwed():
            return f"must save against {step.against}" + _if(step.needs, ": {} or more")
        case tr.SaveMade():
            return _save(step)
        case tr.LuckSpent():
            return _amount(step, "spends {} HP", "spends luck") + _if(step.on, " on a {} roll")
        case tr.Bought():
            outcome = f"is still {step.lacking} short" if step.lacking else "now passes"
            return f"adds {step.amount} HP to the save of entry {step.save}, which {outcome}"
        case tr.AddedToBlow():
            return f"adds {step.amount} HP to the blow of entry {step.blow}"
        case tr.Suffered():
            return _suffered(step)
        case tr.Revealed():
            return f"has {step.condition} revealed to the players"
        case tr.NotStacked():
            return f"has {step.condition} already, which does not stack"
        case tr.Spared():
            return f"is spared {as_a_noun(step.condition)}, the wounds having healed"
        case tr.Recovered():
            is_adjective = as_a_noun(step.condition) != step.condition
            return f"is {'no longer' if is_adjective else 'rid of'} {step.condition}"

        case tr.Fell():
            return "bleeds again" if step.again else "falls, unconscious" + _if(step.bleeds, " and bleeding")
        case tr.LiesBound():
            return "lies unconscious, but bound"
        case tr.GotUp():
            return "gets up" if step.awake else "has the HP to stand, but is still unconscious"
        case tr.Bled():
            open_wounds = [
                as_a_noun(each).replace("bleeding-neck", "an open neck wound") for each in step.conditions
            ]
            return _amount(step, "bleeds {}", "bleeds") + _if(listing(open_wounds), ", with {}")
        case tr.WasBound():
            return "is bound and stops bleeding"
        case tr.Staunched():
            return "stops bleeding"
        case tr.StillDying():
            who = "the disembowelled" if step.condition == "disembowelled" else f"one with {step.condition}"
            return f"is still dying: binding does not save {who}"
        case tr.Died():
            return _death(step) + _if(step.floor or None, " (death floor {})")
        case tr.RaisedFromDeath():
            return "is raised from the dead" + _if(step.con_lost, f", losing {{}} CON (now {step.con})")
        case tr.LivesAgain():
            return "lives again"

        case tr.WeekBegun():
            wait = "a week" if step.days == 7 else counted(step.days, "day")
            return f"{'starts over on' if step.again else 'faces'} {wait} before natural healing"
        case tr.NoHealing():
            return _no_healing(step)
        case tr.Mended() if step.days:
            return f"heals {step.change} as the {convalescence(step.days)} end{'s' if step.days == 7 else ''}"
        case tr.Mended():
            return f"heals {step.change} {MENDING[step.rule]}"
        case tr.HerbsTaken():
            return f"begins {counted(step.days, 'day')} of herbs" + _if(
                step.replaces, ", in place of the last course"
            )

        case tr.Potion():
            return _healing(step, step.item or "a potion")
        case tr.EffectHealed():
            return (
                f"regains {step.change}"
                + _if(as_a_noun(step.condition), " from {}")
                + _if(step.dice, " (rolled {})")
            )
        case tr.Regenerated():
            return f"regenerates {step.change}"
        case tr.Salve():
            return _healing(step, "a salve")
        case tr.CureReceived():
            return _healing(step, f"{step.by}'s {step.title}")
        case tr.SelfCured():
            amounts = _if(step.healed, ": {} healed") + _if(step.drained, ", {} drained")
            return f"uses {step.title} on their own wounds{amounts}{_lasting(step.rounds)}"
        case tr.Drained():
            return _amount(step, "is drained of {}", "is drained") + f",{_lasting(step.rounds)}"
        case tr.DrainReturned():
            return f"gets back {step.change} drained HP"
        case tr.Collapsed():
            return "collapses" + _if(_lasting(step.rounds), "{}, and the drain will then return at 1 a round")
        case tr.Woke():
            return "wakes" if step.awake else "is past the collapse, but still unconscious"
        case tr.Stocked():
            return _stocked(step)
        case tr.BondMade():
            return "is bonded to the Blossom"
        case tr.EnteredPool():
            return "enters a healing pool" + _lasting(step.rounds)
        case tr.PoolForfeited():
            return "is out of the pool too soon, and gains nothing from it"
        case tr.PoolFinished():
            return "rises from the pool " + ("alive and whole" if step.raised else "whole")
        case _:
            assert_never(step)


def _if(value: object, template: str) -> str:
    """Nothing where the fact is absent or hidden. A 0 is a fact."""
    return "" if value is None or value is False or value == "" else template.format(value)


def _lasting(rounds: int | None) -> str:
    return f" for {span(rounds)}" if rounds else ""


def _rolls(step: tr.AttackRolled | tr.ClashRolled) -> str:
    return "" if step.attack is None else f", {step.attack} against {step.defence}"


def _blow(step: tr.Struck) -> str:
    text = _amount(step, "takes {}", "is attacked" if step.band == "near miss" else "is struck")
    made_of = ", ".join(
        filter(None, [_if(step.dice, "rolled {}"), _if(step.luck or None, "with {} for luck")])
    )
    text += _if(made_of, " ({})") + _if(step.location and part(step.location), " in the {}")
    text += _if(step.drawn_by == "ledger", " (ledger's card)")
    text += _if(step.by, " by {}" if step.change is None else " from {}") + _if(step.source, " with {}")
    if step.change == 0:
        return f"{text}: no harm"
    return text + _if(
        ", ".join(filter(None, [step.band, step.card and face(step.card, step.penalty)])), ": {}"
    )


def _save(step: tr.SaveMade) -> str:
    text = f"{'saves' if step.passed else 'fails to save'} against {step.against}"
    if step.roll is None or step.target is None:
        return text
    text += f": {step.roll}" + _if(step.dice, " (rolled {})")
    if step.spent:
        text += f" + {step.spent} spent"
    if step.penalty:
        text += f" {'-' if step.penalty > 0 else '+'} {abs(step.penalty)}"
    if step.spent or step.penalty:
        text += f" = {step.roll + step.spent - step.penalty}"
    return f"{text}, needing {step.target}"


def _healing(step: tr.Potion | tr.Salve | tr.CureReceived, source: str) -> str:
    notes = [_if(step.dice, "rolled {}")]
    if step.offered is not None and step.offered != step.change:
        notes.append(f"{step.offered} offered, but no more to heal")
    if isinstance(step, tr.CureReceived) and step.all_but:
        notes.append(f"all but {step.all_but}")
    text = _amount(step, "regains {} from", "is tended by")
    return f"{text} {source}" + _if(", ".join(filter(None, notes)), " ({})")


def _stocked(step: tr.Stocked) -> str:
    renews = _if(step.daily, ", back to {} at midnight")
    if step.added is None:
        return f"has {so_many(step.left, step.thing)}" + (" a day" if step.daily == step.left else renews)
    if step.added > 0:
        return f"gains {so_many(step.added, step.thing)}, and has {step.left:,}{renews}"
    return f"uses {so_many(-step.added, step.thing)}, and has {step.left:,} left{renews}"


def _arrived(step: tr.Arrived) -> str:
    text = {"pc": "joins the party", "npc": "joins as an NPC", "monster": "appears"}[step.role]
    rolls = (step.dice or "").split(",")
    rolled = rolls[0] + _if(len(rolls) > 1, f", best of {len(rolls)}")
    if step.party:
        text = f"joins {step.party}" if step.role == "pc" else f"{text} with {step.party}"
    text += (
        _if(step.known_as, ", known as {}")
        + _if(step.follows, ", following {}")
        + _if(rolled, " (rolled {})")
    )
    if supplied := step.from_class:
        text += _if(supplied.hit_die, ", hit die d{}") + _if(supplied.save, ", saves on {}")
    by_table = any(each.startswith("con-bonus") for each in step.house)
    return text + _if(step.assumed_bonus, ", CON bonus {:+}" + ("" if by_table else " assumed"))


def _level_gained(step: tr.LevelGained) -> str:
    if step.change is None:
        return "gains a level"
    no_gain = f"the reroll of {step.roll} is no better" if step.roll else "no more HP"
    gain = f"+{step.change} HP" if step.change else no_gain
    return f"reaches level {step.level}: {gain}" + _if(step.save, ", saves on {}")


def _no_healing(step: tr.NoHealing) -> str:
    if step.because == "no-rest":
        return "heals nothing without rest"
    if step.because:
        return "gains nothing from rest " + {"pool": "in a pool", "bleeding": "while bleeding"}[step.because]
    return f"heals nothing: day {step.day} of the {convalescence(step.days)} after a fall"


def _time(step: tr.TimeWentBy, calendar: Calendar | None) -> str:
    length = counted(step.rounds, "round") if step.how == "round" else span(step.rounds)
    if step.how == "rest":
        length = f"{counted(step.rounds // DAY, 'day')} of rest"
        length += _if(listing(step.only), " for {}") + _if(listing(step.excepted), ", except for {}")
    elif step.how == "travel":
        length += " of travel" + _if(listing(step.excepted), ", and of rest for {}")
    return f"{length}: it is now {moment(step.clock + step.rounds, calendar)}"


def _amount(step: Step, known: str, hidden: str) -> str:
    return hidden if step.change is None else known.format(abs(step.change))


def _setting(value: object) -> str:
    if isinstance(value, dict):
        if "hp_per_tier" not in value:
            return ",".join(f"{kind}={as_typed(target)}" for kind, target in value.items()) or "none"
        return ":".join(map(str, value.values()))
    if isinstance(value, list | tuple):
        return ",".join(f"d{each}" if isinstance(each, int) else _setting(each) for each in value) or "none"
    return as_typed(value)


def _suffered(step: tr.Suffered) -> str:
    text = (
        f"{'gains' if step.helps else 'suffers'} {with_effect(step.condition, step.record, step.wears_off)}"
    )
    return text + _lasting(step.rounds) + _if(step.temp_hp, ", with {} temporary HP")


def _death(step: tr.Died) -> str:
    if step.by:
        return f"is {'killed' if step.cause == 'referee' else step.cause} by {step.by}"
    if step.cause == "harm":
        return "dies" + _if(as_a_noun(step.source or ""), " of {}")
    return DEATHS.get(
        step.cause, f"dies of {'the ' if step.cause.endswith(' wound') else ''}{as_a_noun(step.cause)}"
    )


def _caught_up(step: tr.CaughtUp, calendar: Calendar | None) -> str:
    left = step.rounds - step.rest_days * DAY
    parts = [f"rests {counted(step.rest_days, 'day')}"] if step.rest_days else []
    parts += [f"{'travels' if step.travel else 'waits'} {span(left)}"] if left > 0 else []
    return f"{listing(parts)}, to {moment(step.clock + step.rounds, calendar)}"
